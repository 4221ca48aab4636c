"""Writes the demo's outlets and vendors as a web site, with the sources file that watches it."""

import html
import json
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from gistline.messages import Document
from gistline.reading.markdown import markdown_html
from gistline_services.store.times import as_text

_DATA = Path(__file__).with_name("data")
_HOUR, _DAY = 3600, 24 * 3600
_EVERY_S = {"feed": 600, "terms": 5}  # So that an edit of the terms shows at once.


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """Yield the folder's address."""
    handler = partial(_QuietHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class DemoSite:
    """It has each outlet's last article and each vendor's last terms. The rest is the past."""

    def __init__(self, folder: Path, url: str) -> None:
        self._folder, self._url, self._now = folder, url, time.time()
        self.past: list[tuple[float, Document]] = []
        self.sources = "pace_seconds = 0\n"
        contents = tomllib.loads((_DATA / "site.toml").read_text("utf-8"))
        for outlet in contents["outlet"]:
            self._add_outlet(outlet["name"], outlet.get("article", []))
        for terms in contents["terms"]:
            self._add_terms(terms)

    def _add_outlet(self, name: str, articles: list[dict[str, Any]]) -> None:
        """An outlet without articles has no feed, and so shows how a failing source looks."""
        place = name.lower().replace(" ", "-")
        self._watch("feed", url=f"{self._url}/{place}.json", name=name)
        for number, article in enumerate(articles, 1):
            title, when = article["title"], self._now - article["hours_ago"] * _HOUR
            path, page = f"{place}-{number}.html", _page(title, article["text"])
            url, published = self._publish(path, page), as_text(when)
            if number < len(articles):
                document = Document(page, "html", url, "news", url=url, source=name)
                self.past.append((when, replace(document, published_at=published)))
            else:
                item = {"id": url, "url": url, "title": title, "date_published": published}
                feed = {"version": "https://jsonfeed.org/version/1.1", "items": [item]}
                self._publish(f"{place}.json", json.dumps(feed))

    def _add_terms(self, terms: dict[str, Any]) -> None:
        text, name = (_DATA / terms["file"]).read_text("utf-8"), terms["name"]
        path = Path(terms["file"]).with_suffix(".html").name
        url = f"{self._url}/{path}"
        self._watch("terms", url=url, name=name, vendor=terms["vendor"])
        first = Document("", "html", url, "terms", title=name, url=url)
        for version in terms["version"]:
            for old, new in version.get("edits", []):
                text = text.replace(old, new)
            self._publish(path, page := _page(name, text))
            if days := version["days_ago"]:
                self.past.append((self._now - days * _DAY, replace(first, text=page)))

    def _publish(self, path: str, content: str) -> str:
        (self._folder / path).write_text(content, "utf-8")
        return f"{self._url}/{path}"

    def _watch(self, kind: str, **keys: str) -> None:
        lines = [f"{key} = {json.dumps(value)}" for key, value in keys.items()]
        self.sources += "\n".join([f"\n[[{kind}]]", *lines, f"every_seconds = {_EVERY_S[kind]}\n"])


def _page(title: str, markdown: str) -> str:
    head = f'<!doctype html>\n<meta charset="utf-8">\n<title>{html.escape(title)}</title>'
    return f"{head}\n<main>\n{markdown_html(markdown)}</main>\n"
