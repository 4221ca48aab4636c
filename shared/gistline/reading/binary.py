"""PDF and Word files as documents."""

from gistline.errors import reading_as
from gistline.messages import Document, Rereading
from gistline.reading.apart.libraries import convert_word, lay_out_pdf
from gistline.reading.apart.parent import read_apart
from gistline.reading.html.fragments import body_of, text_of
from gistline.reading.pdf.hyphens import join_lines

_WORD = "a Word file (.docx, with no password)"


def pdf_document(data: bytes, name: str) -> Document:
    """Its text is the body in reading order: a paragraph to a line, with blank lines between."""
    paragraphs, verbatim = read_apart("a PDF", lay_out_pdf, data)
    return Document("\n\n".join(join_lines(paragraphs)), id=name, rereading=Rereading(verbatim))


def word_document(data: bytes, name: str) -> Document:
    with reading_as(_WORD):
        body = body_of(read_apart(_WORD, convert_word, data))
        text = text_of(body.remove("a[href^='#footnote-ref-'], a[href^='#endnote-ref-']"))
    return Document(text, id=name)
