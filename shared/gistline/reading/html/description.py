"""What a page declares about itself: its title, address, site and date."""

import html
import json
import re
from contextlib import suppress
from urllib.parse import urlsplit

from turbohtml import Document

from gistline.messages import Described
from gistline.reading.times import utc_time
from gistline.text.texts import collapse

_TITLES = ("og:title", "twitter:title")
_SITES = ("og:site_name", "application-name")
_DATE_NAMES = """article:published_time datepublished og:article:published_time parsely-pub-date
    pubdate publishdate publish-date sailthru.date dc.date.issued dcterms.issued dc.date date"""
_DATES = _DATE_NAMES.split()
_IS_ARTICLE = re.compile(r"Article|BlogPosting")
_DATE_IN_BODY = "time[itemprop=datePublished], time[pubdate], article time[datetime]"
_SEPARATOR = re.compile(r"( (?:[|\-–—·•»/]|::) )")
_NOT_LETTERS = re.compile(r"[\W_]+")


def description_of(page: Document) -> Described:
    declared: dict[str, str] = {}
    for meta in page.iter_elements("meta"):
        name = meta.attr("property") or meta.attr("name") or meta.attr("itemprop")
        if name and (content := meta.attr("content")):
            declared.setdefault(name.lower(), content)
    declared = _in_json_ld(page) | declared
    canonical = page.select_one("link[rel=canonical i]")
    urls = (canonical and canonical.attr("href"), declared.get("og:url"))
    url = next((url.strip() for url in urls if url and _host(url)), None)
    host = _host(url or "")
    site = collapse(next(filter(None, map(declared.get, _SITES)), ""))
    return Described(
        title=_title(page, declared, [site, *(host or "").split("."), host or ""]) or None,
        url=url,
        source=site or host,
        published_at=_published(page, declared),
    )


def _in_json_ld(page: Document) -> dict[str, str]:
    """Return what schema.org's data says of the article, under the names of the meta tags."""
    nodes = []
    for script in page.select("script[type='application/ld+json']"):
        with suppress(ValueError, RecursionError):
            data = json.loads(script.text, strict=False)  # Sites leave line breaks in strings.
            data = data.get("@graph", [data]) if isinstance(data, dict) else data
            nodes += [each for each in data if isinstance(each, dict)] if type(data) is list else []
    article = next((each for each in nodes if _IS_ARTICLE.search(str(each.get("@type")))), None)
    article = article or next((each for each in nodes if "datePublished" in each), {})
    publisher = article.get("publisher")
    if isinstance(publisher, dict):
        named = (each for each in nodes if each.get("@id", 0) == publisher.get("@id"))
        publisher = next(named, publisher).get("name")
    found = {
        "twitter:title": article.get("headline"),
        "og:url": article.get("url") or article.get("mainEntityOfPage"),
        "application-name": publisher,
        "datepublished": article.get("datePublished"),
    }
    return {
        name: html.unescape(value).encode(errors="replace").decode()
        for name, value in found.items()
        if isinstance(value, str)
    }


def _host(url: str) -> str | None:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        return parts.hostname if parts.scheme in ("http", "https") else None
    return None


def _title(page: Document, declared: dict[str, str], site_names: list[str]) -> str:
    """Return the title without the site's name, which the headline or the site's names show up."""
    tag = page.select_one("title:not(svg *)")
    headlines = [collapse(each.text) for each in page.find_all("h1", limit=3)]
    sites = set(map(_letters, site_names))
    titles = [*map(declared.get, _TITLES), tag and tag.text, *headlines]
    title = collapse(next((each for each in titles if each and _letters(each) not in sites), ""))
    parts = _SEPARATOR.split(title)
    named = set(map(_letters, headlines)) - sites
    if len(parts) == 1 or _letters(title) in named:
        return title
    longest = max(parts, key=len)
    for cut in range(1, min(len(parts), 9), 2):
        start, end = "".join(parts[:cut]), "".join(parts[cut + 1 :])
        if _letters(start) in named and (longest in start or " " in start):
            return start
        if _letters(end) in named:  # The headline, or a logo that is set as one.
            return end if longest in end else start
    if _letters(parts[0]) in sites:
        return "".join(parts[2:])
    is_site = _letters(parts[-1]) in sites or (parts[-2] == " | " and parts[-1] != longest)
    return "".join(parts[:-2]) if is_site else title


def _published(page: Document, declared: dict[str, str]) -> str | None:
    if time := next(filter(None, map(utc_time, filter(None, map(declared.get, _DATES)))), None):
        return time
    shown = page.select_one(_DATE_IN_BODY)
    return utc_time(shown.attr("datetime") or "") if shown else None


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.casefold()).removeprefix("the")
