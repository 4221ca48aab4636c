"""What a page declares about itself: its title, address, site and date."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from turbohtml import Document

from gistline.messages import Described
from gistline.text.texts import collapse

_TITLES = ("og:title", "twitter:title")
_SITES = ("og:site_name", "application-name")
_DATE_NAMES = """article:published_time datepublished og:article:published_time parsely-pub-date
    pubdate publishdate publish-date sailthru.date dc.date.issued dcterms.issued dc.date date"""
_DATES = _DATE_NAMES.split()
_DATE_IN_JSON_LD = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')
_DATE_IN_BODY = "time[itemprop=datePublished], time[pubdate], article time[datetime]"
_SEPARATOR = re.compile(r"( (?:[|\-–—·•»/]|::) )")
_FIRST_YEAR = 1800  # Some sites give the year 1 for an unknown date.
_NOT_LETTERS = re.compile(r"[\W_]+")


def description_of(page: Document) -> Described:
    declared: dict[str, str] = {}
    for meta in page.iter_elements("meta"):
        name = meta.attr("property") or meta.attr("name") or meta.attr("itemprop")
        if name and (content := meta.attr("content")):
            declared.setdefault(name.lower(), content)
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


def utc_time(text: str) -> str | None:
    """Return an ISO 8601 or RFC 822 time in UTC, which is also assumed where it names no zone."""
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            time = parse(text.strip())
            if time.year < _FIRST_YEAR:
                return None
            time = time.astimezone(UTC) if time.tzinfo else time
            return f"{time.replace(tzinfo=None).isoformat(timespec='seconds')}Z"
    return None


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
        for rest in ("".join(parts[:cut]), "".join(parts[cut + 1 :])):
            if _letters(rest) in named and (longest in rest or len(rest.split()) > 1):
                return rest
    if _letters(parts[0]) in sites:
        return "".join(parts[2:])
    is_site = _letters(parts[-1]) in sites or (parts[-2] == " | " and parts[-1] != longest)
    return "".join(parts[:-2]) if is_site else title


def _published(page: Document, declared: dict[str, str]) -> str | None:
    if time := next(filter(None, map(utc_time, filter(None, map(declared.get, _DATES)))), None):
        return time
    for script in page.select("script[type='application/ld+json']"):
        if (match := _DATE_IN_JSON_LD.search(script.text)) and (time := utc_time(match[1])):
            return time
    shown = page.select_one(_DATE_IN_BODY)
    return utc_time(shown.attr("datetime") or "") if shown else None


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.casefold()).removeprefix("the")
