"""The items of an RSS, Atom or JSON feed, with the text that the feed itself gives."""

import html
import json
import re
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from gistline import wire
from gistline.errors import InputError, TooLargeError, reading_as
from gistline.limits import MOST_FEED_ITEMS, MOST_FEED_TAGS
from gistline.messages import Document, revision_of
from gistline.reading.apart.libraries import parse_feed
from gistline.reading.apart.parent import read_apart
from gistline.reading.html.fragments import body_of, text_of
from gistline.reading.html.rereading import verbatim_text
from gistline.reading.times import utc_time

_REFERENCES = re.compile(r"(?:&#(?:[0-9]{5,}|[xX][0-9a-fA-F]{4,});)+")
_CDATA = r"(<!\[CDATA\[(?s:.*?)(?:\]\]>|\Z))"
_BARE_AMPERSAND = re.compile(rf"{_CDATA}|&(?!#?\w+;)")
# feedparser compares each of an item's categories with all the others, and none is wanted.
_CATEGORY = re.compile(rf"{_CDATA}|</?(?:\w+:)?(?i:category|subject|keywords|tags)\b")
_CAPTION = re.compile(r"(</?media:)(description|title)\b")
_COMMENT = re.compile(r"<!--(?:(?!\]\]>)[^<])*")
_STILL_MARKUP = re.compile(
    r"\A<(?:p|div|a|img|span|h\d|ul|b|em|strong|figure)[ >]|</(?:p|div|a)>\Z"
)
_LONGEST_NAME = 1000  # Characters. Every item repeats its feed's name.
_TRACKER = re.compile(r"(?:utm_\w*|at_\w+|ns_\w+|fbclid|gclid|mc_[ce]id|cmp|cmpid|ito)=", re.I)


@dataclass
class Item:
    document: Document
    is_whole: bool = False  # Its link is not its own, so the feed's text is all that there is.
    markups: tuple[str, ...] = ()  # Each text that the feed gives for it, captions too.

    @property
    def link(self) -> str | None:
        """The address without what only tracks the reader."""
        if self.document.url is None:
            return None
        place, _, query = self.document.url.partition("#")[0].partition("?")
        kept = "&".join(part for part in query.split("&") if part and not _TRACKER.match(part))
        return f"{place}?{kept}" if kept else place

    def former_texts(self) -> list[str]:
        """Return what release 0.1 may have taken for its text."""
        return [self.document.text, *(verbatim_text(body_of(each)) for each in self.markups)]


def feed_items(text: str, location: str) -> list[Item]:
    """Each item's id is its guid, or else the first thing that tells it from the others."""
    is_json = text.lstrip().startswith("{")
    with reading_as("a feed"):
        items = (_json_items if is_json else _xml_items)(text, location)
    distinct = {(each.document.id, each.link, _content(each)): each for each in items}
    names = [(each, _names(each)) for each in distinct.values()]
    counts = Counter(name for _, own in names for name in set(own))
    for item, own in names:
        item.document.id = next((name for name in own if name and counts[name] == 1), own[-1])
        item.is_whole = item.link is None or counts[item.link] > 1
    return list(distinct.values())


def _content(item: Item) -> str:
    return revision_of(ascii((item.document.title, item.document.text, item.document.published_at)))


def _names(item: Item) -> list[str | None]:
    title = item.link and f"{item.link}#{revision_of(item.document.title or '')}"
    return [item.document.id, item.link, title, revision_of(item.document.text), _content(item)]


def _xml_items(text: str, location: str) -> list[Item]:
    if (tags := text.count("<") - text.count("</")) > MOST_FEED_TAGS:
        raise TooLargeError(f"it has {tags:,} elements, and the limit is {MOST_FEED_TAGS:,}")
    title, entries = read_apart("a feed", parse_feed, _mended(text).encode())
    source = _plain(_markup(title))[:_LONGEST_NAME] or location
    return [_xml_item(entry, location, source) for entry in _counted(entries)]


def _counted(entries: list[Any]) -> list[Any]:
    if len(entries) > MOST_FEED_ITEMS:
        raise TooLargeError(f"it has {len(entries):,} items, and the limit is {MOST_FEED_ITEMS:,}")
    return entries


def _mended(text: str) -> str:
    """Take out what would make feedparser fail, drop later items, or misread one."""
    closed, ending, rest = text.lstrip().replace("\0", "").rpartition("-->")
    text = _REFERENCES.sub(_whole_characters, closed + ending + _COMMENT.sub("", rest))
    text = _BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", text)
    text = _CATEGORY.sub(lambda match: match[1] or f"{match[0]}-unread", text)
    return _CAPTION.sub(r"\1own\2", text)


def _whole_characters(references: re.Match[str]) -> str:
    """Join the halves of an emoji, which some feeds write as two references."""
    names = references[0][2:-1].lower().split(";&#")
    codes = [int(name[1:], 16) if name[0] == "x" else int(name[:20]) for name in names]
    halves = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    return html.escape(_well_formed(halves))


def _well_formed(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _xml_item(entry: dict[str, Any], location: str, source: str) -> Item:
    title = _plain(_markup(entry.get("title_detail")))
    markups = list(map(_markup, [*entry.get("content", []), entry.get("summary_detail")]))
    caption = str(entry.get("media_owndescription") or "")  # All that a video's item has.
    date = entry.get("published_parsed") or entry.get("updated_parsed")
    document = Document(
        max(map(_plain, markups), key=len) or _plain(caption) or title,
        id=entry.get("id") or None,
        title=title or None,
        url=_absolute(entry.get("link"), location),
        source=source,
        published_at=time.strftime("%Y-%m-%dT%H:%M:%SZ", date) if date else None,
        metadata={"updated": entry["updated"]} if entry.get("updated") else None,
    )
    return Item(document, markups=(*markups, caption))


def _json_items(text: str, location: str) -> list[Item]:
    wire.check_values(text.encode())
    feed = json.loads(text, strict=False)
    if not isinstance(feed.get("items"), list):
        raise InputError("it is not an RSS, Atom or JSON feed")
    source = _well_formed(str(feed.get("title") or location)[:_LONGEST_NAME])
    entries = _counted(feed["items"])
    return [_json_item(each, location, source) for each in entries if isinstance(each, dict)]


def _json_item(entry: dict[str, object], location: str, source: str) -> Item:
    given = {
        name: _well_formed(str(value))
        for name, value in entry.items()
        if isinstance(value, str | int)
    }
    texts = [_plain(given.get("content_html", "")), given.get("content_text"), given.get("summary")]
    updated = given.get("date_modified")
    return Item(
        Document(
            max((text or "" for text in texts), key=len) or given.get("title", ""),
            id=given.get("id") or None,
            title=given.get("title") or None,
            url=_absolute(given.get("url") or given.get("external_url"), location),
            source=source,
            published_at=utc_time(given.get("date_published") or updated or ""),
            metadata={"updated": updated} if updated else None,
        )
    )


def _absolute(link: str | None, location: str) -> str | None:
    try:
        return urljoin(location, link) if link else None
    except ValueError:
        return None


def _markup(detail: Any) -> str:
    if not detail:
        return ""
    value = str(detail.get("value", ""))
    return value if "html" in detail.get("type", "html") else f"<pre>{html.escape(value)}"


def _plain(markup: str) -> str:
    text = text_of(body_of(markup).remove("figcaption"))
    return text_of(body_of(text)) if _STILL_MARKUP.search(text) else text  # It was escaped twice.
