"""Turns the bytes of one file or page into documents: text, Markdown, HTML, PDF, Word or a feed."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

lazy from w3lib.encoding import html_to_unicode

from gistline.errors import InputError, TooLargeError
from gistline.limits import LARGEST_FILE
from gistline.messages import Document
from gistline.text.texts import collapse
lazy from gistline.reading.feeds import feed_items
lazy from gistline.reading.pdf.document import pdf_document
lazy from gistline.reading.word import word_document

_MARKDOWN = {".md", ".markdown"}
_HTML = {".html", ".htm", ".xhtml"}
_FEEDS = {".rss", ".atom"}
SUFFIXES = {".txt", ".text", ".story", ".pdf", ".docx", ".xml", *_MARKDOWN, *_HTML, *_FEEDS}

_PROLOGUE = (
    r"\s*(?>(?:(?:<\?[^>]*>|<!--(?>.*?-->)|<!doctype(?! html)[^>\[]*(?:\[[^\]]*\])?\s*>)\s*)*)"
)
_STARTS_FEED = re.compile(_PROLOGUE + r"<(?:\w+:)?(?:rss|feed|rdf)\b", re.I | re.S)
_STARTS_HTML = re.compile(
    _PROLOGUE + r"<(!doctype html|html|head|body|meta|div|article|main|section|p|h1)\b", re.I | re.S
)
_STARTS_RTF = re.compile(r"\s*\{\\rtf")
_OTHER_MARKUP = {
    "a picture, and has no text to read": re.compile(_PROLOGUE + r"<svg\b", re.I | re.S),
    "XML: give a web page, Word, PDF or plain text": re.compile(r"\s*<\?xml"),
}
_JSON_FEED = re.compile(r'"version"\s*:\s*"https?:\\?/\\?/jsonfeed\.org')
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a]")
_HIGHLIGHT = re.compile(r"(?<=[\r\n])[^\S\r\n]*@highlight(?=\s|$)", re.I)
# A browser's guess at an undeclared encoding goes by the site's country. Without one, "£" is "Ł".
_WESTERN_SITE = "https://example.uk"


def documents_in(
    stream: BinaryIO, name: str, suffix: str, content_type: str | None = None
) -> list[Document]:
    """The content decides where it is plain to see, and otherwise the suffix."""
    data = stream.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise TooLargeError(f"it is larger than the limit of {LARGEST_FILE >> 20} MB")
    if data.startswith(b"%PDF-") or suffix == ".pdf":
        return [pdf_document(data, name)]
    if suffix == ".docx" or (data.startswith(b"PK\3\4") and b"word/document" in data):
        return [word_document(data, name)]
    text = decode(data, content_type)
    if suffix in _FEEDS or _STARTS_FEED.match(text) or is_json_feed(text):
        return feed_documents(text, name)
    is_page = suffix in _HTML or _STARTS_HTML.match(text) is not None
    if other := other_format_of(text, may_be_tags=is_page or suffix in {".xml", *_MARKDOWN}):
        raise InputError(f"it is {other}")
    if "\0" in text or len(_CONTROLS.findall(text, 0, 1000)) > 20:
        raise InputError(
            "it is a binary file; Gistline reads text, Markdown, HTML, PDF, Word (.docx) and feeds"
        )
    if suffix in _MARKDOWN:
        return [Document(text, "markdown", name)]
    if is_page:
        return [Document(text, "html", name)]
    if suffix == ".story":
        story, *highlights = _HIGHLIGHT.split(text)
        return [Document(story, id=name, reference="\n".join(map(collapse, highlights)) or None)]
    if suffix == ".xml" and text.lstrip().startswith("<"):
        return feed_documents(text, name)  # It may be one, after a server's stray warning.
    return [Document(text, id=name)]


def other_format_of(text: str, *, may_be_tags: bool = False) -> str | None:
    """Say what a text is, if it is the source of a format that would only pass for prose."""
    if _STARTS_RTF.match(text):
        return "in Rich Text Format: save it as Word, PDF or plain text"
    others = (what for what, opening in _OTHER_MARKUP.items() if opening.match(text))
    return None if may_be_tags else next(others, None)


def is_json_feed(text: str) -> bool:
    return text[:100].lstrip().startswith("{") and _JSON_FEED.search(text) is not None


def feed_documents(text: str, location: str) -> list[Document]:
    return [item.document for item in feed_items(text, location)]


def decode(data: bytes, content_type: str | None = None) -> str:
    """Decode as a browser does. `content_type` is the HTTP header."""
    return _encoding_and_text(data, content_type)[1]


def decode_in_pieces(stream: BinaryIO) -> tuple[str, Iterator[str] | None]:
    """Return the text, or a large file's start and the rest. The start tells the encoding."""
    start = stream.read(LARGEST_FILE)
    if len(start) < LARGEST_FILE:
        return decode(start), None
    encoding = "utf-8" if start.isascii() else _encoding_and_text(start, None)[0]
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    rest = filter(None, map(decoder.decode, iter(partial(stream.read, 1 << 20), b"")))
    return decoder.decode(start).removeprefix("\ufeff"), rest


def _encoding_and_text(data: bytes, content_type: str | None) -> tuple[str, str]:
    return html_to_unicode(content_type, data, url=_WESTERN_SITE)
