"""Checks a document, and turns it into plain text with an id and a revision."""

from collections.abc import Sequence
from typing import get_args

from gistline.errors import InputError, TooLargeError
from gistline.limits import LONGEST_REFERENCE, LONGEST_TEXT
from gistline.messages import Document, Kind, revision_of
from gistline.options import check_length
from gistline.reading.markup import as_plain_text
from gistline.text.characters import BLANKS
from gistline.text.kind import KindDetector

_KINDS = (None, *get_args(Kind))


def admit(
    document: Document,
    kinds: KindDetector | None = None,
    *,
    is_tracked: bool = False,
    selector: str | None = None,
    remove: Sequence[str] = (),
) -> Document:
    """Return a checked copy, in the format `text`.

    `kinds` tells how to read a page that has no kind, `selector` picks its parts, and `remove`
    drops some. A tracked document will be compared with a stored version.
    """
    _check_text("text", document.text, LONGEST_TEXT)
    if document.reference is not None:
        _check_text("reference", document.reference, LONGEST_REFERENCE)
    if document.kind not in _KINDS:
        raise InputError(f"`kind` must be news or terms, not {document.kind!r}")
    check_length(document.sentences, document.words, InputError)

    admitted = as_plain_text(document, kinds, is_tracked, selector, remove)
    if not admitted.text.lstrip(BLANKS):
        raise InputError("the text is empty, or only white space")
    try:
        admitted.revision = revision_of(admitted.text)
    except UnicodeEncodeError as error:
        raise InputError(f"the text has half a surrogate pair at character {error.start}") from None
    own_id = "" if document.id is None else str(document.id)
    admitted.id = own_id or document.url or admitted.revision
    if document.reference is not None and not document.reference.strip():
        admitted.reference = None
    return admitted


def _check_text(name: str, text: object, limit: int) -> None:
    if not isinstance(text, str):
        raise InputError(f"`{name}` must be a string, not {type(text).__name__}")
    if len(text) > limit:
        raise TooLargeError(f"`{name}` has {len(text):,} characters, and the limit is {limit:,}")
