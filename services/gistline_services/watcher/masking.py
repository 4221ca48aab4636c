"""Takes secrets out of a fetched document, which may repeat those in its source's URL anywhere."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gistline.messages import Document, Rereading, revision_of

type Hide = Callable[[str], str]

_DESCRIPTION = ("id", "url", "title", "reading_notice", "metadata")


def masked(document: Document, hide_any: Hide, hide_own: Hide) -> Document:
    """In the text, seek only its own source's: another's password may be an ordinary word."""
    description = {name: _within(getattr(document, name), hide_any) for name in _DESCRIPTION}
    rereading = document.rereading and _reread(document.rereading, hide_own)
    text = hide_own(document.text)
    return replace(
        document, text=text, revision=revision_of(text), rereading=rereading, **description
    )


def _within(value: Any, hide: Hide) -> Any:
    if isinstance(value, dict):
        return {name: _within(each, hide) for name, each in value.items()}
    if isinstance(value, list):
        return [_within(each, hide) for each in value]
    return hide(value) if isinstance(value, str) else value


def _reread(rereading: Rereading, hide: Hide) -> Rereading:
    """A mask is not as long as its secret, so the spans move."""
    text, edges = rereading.text, sorted({edge for span in rereading.doubtful for edge in span})
    moved, length = {}, 0
    for start, end in zip([0, *edges], edges, strict=False):
        moved[end] = length = length + len(hide(text[start:end]))
    spans = [(moved[start], moved[end]) for start, end in rereading.doubtful]
    return Rereading(hide(text), spans, _within(rereading.previous_text, hide))
