"""A Word file as a document."""

from gistline.errors import reading_as
from gistline.messages import Document
from gistline.reading.apart.libraries import convert_word
from gistline.reading.apart.parent import read_apart
from gistline.reading.html.fragments import body_of, text_of

_WORD = "a Word file (.docx, with no password)"


def word_document(data: bytes, name: str) -> Document:
    with reading_as(_WORD):
        body = body_of(read_apart(_WORD, convert_word, data))
        text = text_of(body.remove("a[href^='#footnote-ref-'], a[href^='#endnote-ref-']"))
    return Document(text, id=name)
