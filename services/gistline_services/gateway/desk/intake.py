"""What people paste or choose, as documents; and the readers' errors, as people would put them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from gistline.errors import InputError
from gistline.messages import Document, Kind
from gistline.pipeline.model import Model
from gistline.reading.content import other_format_of
from gistline.reading.intake import admit
from gistline_services.gateway.api import documents_in_file

_ADDRESS = re.compile(r"\s*(?:https?://|www\.)\S+\s*", re.I)
_OPENS_WITH_TAG = re.compile(r"\s*<(?:!doctype|!--|[a-z][a-z1-6]*[\s>])", re.I)
_MARKDOWN_LINK = re.compile(r"\]\((?:https?:|mailto:|[/#])")
_MARKDOWN_HEADING = re.compile(r"^(?:#{1,6} |===|---|\*\*)", re.M)
_READ_AS_MARKDOWN = "This is Markdown, so its marks and the targets of its links were left out."
_READ_AS_PAGE = "This is the source of a web page, so only its readable text was used."
_FOR_PROGRAMS = re.compile(r' Send it with the format "html"\.')
_REWORDINGS = {
    r"(needs a password|can't be read as [^:]+): .*": r"\1",  # What follows is a library's own.
    r": it is ": " is ",
    r"`text`": "the text",
    r"`(\w+)`": r"“\1”",
}


@contextmanager
def in_plain_words() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        cause = str(error)
        for pattern, plain in _REWORDINGS.items():
            cause = re.sub(pattern, plain, cause, flags=re.S)
        raise type(error)(cause) from None


def pasted(text: str, name: str, kind: Kind | None, model: Model) -> Document:
    """Return it as plain text. `name` is what an error calls it."""
    if not text.strip():
        raise InputError(f"{name} is empty")
    if _ADDRESS.fullmatch(text):
        raise InputError(
            f"{name} is only a web address, and this page fetches none: "
            "paste the words, or save that page and choose the file"
        )
    if other := other_format_of(text):
        raise InputError(f"{name} is {other}")
    document = admit(Document(text, kind=kind))
    has_tags = document.reading_notice is not None
    if has_tags and _OPENS_WITH_TAG.match(text):
        source, notice = Document(text, "html", kind=kind), _READ_AS_PAGE
    elif _MARKDOWN_LINK.search(text) and _MARKDOWN_HEADING.search(text):
        source, notice = Document(text, "markdown", kind=kind), _READ_AS_MARKDOWN
    else:
        return document
    document = admit(source, model.kinds)
    return replace(document, reading_notice=document.notice_with(notice))


def chosen(data: bytes, name: str, kind: Kind | None, model: Model) -> Document:
    try:
        documents = documents_in_file(data, name, kind, model)
    except InputError as error:  # The box still holds another text, so say which is meant.
        raise error if str(error).startswith(name) else type(error)(f"{name}: {error}") from None
    if len(documents) != 1:
        raise InputError(f"{name} holds {len(documents)} documents, and this page takes one")
    return documents[0]


def notices_in(*notices: str | None) -> list[str]:
    """The notice on tags in plain text also tells a program what to send, which no reader needs."""
    return list(dict.fromkeys(_FOR_PROGRAMS.sub("", each) for each in notices if each))
