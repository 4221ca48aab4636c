"""Reduces a document in HTML or Markdown to plain text, with a blank line between blocks.

The readers are imported on first use: their libraries are slow to load, and text needs none.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from gistline.errors import InputError, TooLargeError, reading_as
from gistline.limits import LONGEST_TEXT
from gistline.messages import Document, Rereading
from gistline.reading.stand_ins import stand_in_for_article
from gistline.text.kind import KindDetector
lazy from gistline.reading.html.blocks import parse
lazy from gistline.reading.html.description import description_of
lazy from gistline.reading.html.fragments import body_of, text_of
lazy from gistline.reading.html.page import WebPage
lazy from gistline.reading.html.rereading import verbatim_text
lazy from gistline.reading.markdown import markdown_html

_TAGS = re.compile(
    r"<(?:/(?:p|div|a|span|li|h[1-6]|td|title|body|html|b|em|strong)>|br\b|p>"
    r"|(?:!doctype html|html|head)[\s>])",  # Scripts may fill all the rest of a glance.
    re.I,
)
_GLANCE = 20_000  # Characters.
_LEAST_TAGS = 2
_SENT_AS_TEXT = 'This looks like HTML, but was read as plain text. Send it with the format "html".'


def as_plain_text(
    document: Document,
    kinds: KindDetector | None,
    is_tracked: bool,
    selector: str | None,
    remove: Sequence[str],
) -> Document:
    """Return a copy in the format `text`. Tracked terms also get their `rereading`."""
    if document.format == "text":
        copy = Document(**vars(document))
        if "<" in copy.text and len(_TAGS.findall(copy.text, 0, _GLANCE)) >= _LEAST_TAGS:
            copy.reading_notice = _SENT_AS_TEXT
        return copy
    if document.format == "html":
        with reading_as("HTML"):
            return _from_html(document, kinds, is_tracked, selector, remove)
    if document.format == "markdown":
        with reading_as("Markdown"):
            return _from_markdown(document, is_tracked)
    raise InputError(f"`format` must be text, html or markdown, not {document.format!r}")


def described(document: Document) -> Document:
    """Fill in what a page declares about itself, and leave its text as it is."""
    if len(document.text) <= LONGEST_TEXT:
        with suppress(TooLargeError), reading_as("HTML"):
            return document.filled_from(description_of(parse(document.text)))
    return document  # It is refused when it is used, like any other that is too large.


def _from_html(
    document: Document,
    kinds: KindDetector | None,
    is_tracked: bool,
    selector: str | None,
    remove: Sequence[str],
) -> Document:
    page = WebPage(document.text, remove)
    plain = replace(document.filled_from(page.description), format="text")
    plain.text, plain.kind = page.main_text(document.kind, kinds, selector)
    if is_tracked and plain.kind != "news":
        plain.rereading = page.rereading(selector)
    if plain.kind != "terms" and (stand_in := stand_in_for_article(plain)):
        plain.reading_notice = f"This page looks like {stand_in}, not like an article."
    return plain


def _from_markdown(document: Document, is_tracked: bool) -> Document:
    body = body_of(markdown_html(document.text))
    rereading = Rereading(verbatim_text(body)) if is_tracked and document.kind != "news" else None
    return replace(document, text=text_of(body), format="text", rereading=rereading)
