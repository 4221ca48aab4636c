"""The calls that are made in a reading process. Only that process imports the libraries."""

from io import BytesIO
from typing import Any
from zipfile import ZipFile

lazy import feedparser
lazy import mammoth

from gistline.errors import InputError, TooLargeError
from gistline.limits import LARGEST_FILE
lazy from gistline.reading.pdf.text import paragraphs_and_verbatim_text

_TOO_LARGE = f"unpacked, it is larger than the limit of {LARGEST_FILE >> 20} MB"
_OF_AN_ENTRY = """id link title_detail content summary_detail media_owndescription published_parsed
    updated updated_parsed"""


def lay_out_pdf(data: bytes) -> tuple[list[list[str]], str]:
    return paragraphs_and_verbatim_text(data)


def convert_word(data: bytes) -> str:
    """Return HTML, with tracked changes accepted."""
    with ZipFile(BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
    if sum(part.file_size for part in parts) > LARGEST_FILE:
        raise TooLargeError(_TOO_LARGE)
    html: str = mammoth.convert_to_html(
        BytesIO(data),
        convert_image=mammoth.images.img_element(lambda _: {}),  # Only their alt text is wanted.
        include_embedded_style_map=False,
    ).value
    if len(html) > LARGEST_FILE:  # A footnote is written out for each use.
        raise TooLargeError(_TOO_LARGE)
    return html


def parse_feed(data: bytes) -> tuple[dict[str, str], list[dict[str, Any]]]:
    """Return a feed's title and its entries, as plain dictionaries."""
    # A stream, because feedparser would take a string for an address.
    feed = feedparser.parse(
        BytesIO(data),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not feed.get("version"):
        raise InputError("it is not an RSS, Atom or JSON feed")
    wanted = _OF_AN_ENTRY.split()
    entries = [
        {name: _plain(value) for name, value in entry.items() if name in wanted}
        for entry in feed.entries
    ]
    return _plain(feed.feed.get("title_detail", {})), entries


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_plain, value))
    return dict(value) if isinstance(value, dict) else value
