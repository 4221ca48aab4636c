"""A PDF as a document."""

from gistline.messages import Document, Rereading
from gistline.reading.apart.libraries import lay_out_pdf
from gistline.reading.apart.parent import read_apart
from gistline.reading.pdf.hyphens import join_lines


def pdf_document(data: bytes, name: str) -> Document:
    """Its text is the body in reading order: a paragraph to a line, with blank lines between."""
    paragraphs, verbatim = read_apart("a PDF", lay_out_pdf, data)
    return Document("\n\n".join(join_lines(paragraphs)), id=name, rereading=Rereading(verbatim))
