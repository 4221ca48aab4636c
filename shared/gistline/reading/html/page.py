"""A web page, parsed once and read as news or as terms."""

import re
from collections.abc import Sequence

from turbohtml import Element

from gistline.errors import InputError
from gistline.messages import Kind, Rereading
from gistline.reading.html.article import article_blocks
from gistline.reading.html.blocks import joined, parse, shown_body
from gistline.reading.html.description import description_of
from gistline.reading.html.fragments import text_of
from gistline.reading.html.frame import unframed_blocks
from gistline.reading.html.rereading import reread_page, verbatim_text
from gistline.reading.html.visibility import striking_selector
from gistline.text.kind import KindDetector, is_title_of_terms

_ASKS_FOR_SCRIPTS = re.compile(
    r"(enable|requires?|need|turn on)\W+(\w+\W+){0,3}javascript|javascript\W+(is|must)|^loading",
    re.IGNORECASE,
)
_STUB = 400  # Characters: a page with fewer may be only a placeholder.


def _unscrambled(digits: str) -> str:
    """Cloudflare hides mail addresses from robots: the first byte is a key to the others."""
    if not re.fullmatch(r"(?:[0-9a-fA-F]{2})+", digits):
        return ""
    key, *codes = bytes.fromhex(digits)
    return bytes(code ^ key for code in codes).decode(errors="replace")


class WebPage:
    def __init__(self, html: str, remove: Sequence[str] = ()) -> None:
        self._tree = tree = parse(html)
        self.description = description_of(tree)
        self._has_scripts = tree.find("script") is not None
        self._struck = striking_selector(tree)
        for selector in remove:
            tree.remove(selector)
        self._body = shown_body(tree)
        for address in self._body.select("[data-cfemail]"):
            address.text = _unscrambled(address.attr("data-cfemail") or "") or address.text

    def main_text(
        self, kind: Kind | None, kinds: KindDetector | None = None, selector: str | None = None
    ) -> tuple[str, Kind | None]:
        """Return the article or the terms, and which of the two it is, if that shows."""
        if selector:
            return text_of(*self._select(selector), struck=self._struck), "terms"
        article, is_titled_terms = "", is_title_of_terms(self.description.title)
        if kind == "news" or (kind is None and not is_titled_terms):
            article = joined(article_blocks(self._body, self._struck))
        if article and (kind == "news" or (kinds and not kinds.reads_as_terms(article))):
            text, kind = article, "news"
        else:
            text = joined(unframed_blocks(self._body, self._struck))
            kind = kind or ("terms" if article or is_titled_terms else None)
        is_stub = not text or (len(text) < _STUB and _ASKS_FOR_SCRIPTS.search(text))
        if is_stub and self._has_scripts:
            raise InputError(
                "the page shows no text without JavaScript: save it from a browser instead"
            )
        return text, kind

    def rereading(self, selector: str | None) -> Rereading:
        if selector:
            return Rereading(verbatim_text(*self._select(selector)))
        return reread_page(self._body, article_blocks(self._body, self._struck))

    def former_articles(self) -> list[str]:
        """Return what release 0.1 may have read: the article, with or without its headline."""
        text, _ = self.main_text("news")
        return [
            text,
            *(f"{verbatim_text(h1)}\n\n{text}" for h1 in self._body.find_all("h1", limit=3)),
        ]

    def _select(self, selector: str) -> list[Element]:
        """Return the outermost elements that match a CSS selector."""
        matches = self._tree.select(selector)
        if not matches:
            raise InputError(f"nothing on the page matches the selector {selector!r}")
        matched = set(matches)
        return [part for part in matches if matched.isdisjoint(part.ancestors)]
