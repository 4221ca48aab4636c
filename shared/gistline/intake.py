"""Checks a document, and turns it into plain text with an id and a revision."""

from typing import get_args

from gistline.errors import InputError, TooLargeError
from gistline.messages import Document, Kind, revision_of
from gistline.options import check_length
from gistline.reading.markup import plain_text
from gistline.text.characters import BLANKS

LONGEST_TEXT = 5_000_000
LONGEST_REFERENCE = 50_000
_KINDS = (None, *get_args(Kind))


def admit(document: Document) -> Document:
    """Return a checked copy, in the format `text`."""
    _check_text("text", document.text, LONGEST_TEXT)
    if document.reference is not None:
        _check_text("reference", document.reference, LONGEST_REFERENCE)
    if document.kind not in _KINDS:
        raise InputError(f"`kind` must be news or terms, not {document.kind!r}")
    check_length(document.sentences, document.words, InputError)

    admitted = Document(**vars(document))
    admitted.text, admitted.format = plain_text(document.text, document.format), "text"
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
