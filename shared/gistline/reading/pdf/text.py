"""The text of a PDF."""

from collections.abc import Callable
from contextlib import closing
from threading import Lock
from typing import Any, TypeVar

import pypdfium2

from gistline.errors import InputError
from gistline.limits import LONGEST_TEXT
from gistline.reading.pdf.columns import frames_of
from gistline.reading.pdf.glyphs import read_page
from gistline.reading.pdf.hyphens import join_lines
from gistline.reading.pdf.margins import without_running_text
from gistline.reading.pdf.page import Style
from gistline.reading.pdf.paragraphs import paragraphs_of

T = TypeVar("T")

_pdfium = Lock()  # PDFium may be used by only one thread at a time.
_LINE_END_HYPHENS = {0x02: None, 0xFFFE: None}  # How PDFium marks a word that it has rejoined.


def pdf_text(data: bytes) -> str:
    """Return the body in reading order: a paragraph to a line, with blank lines between."""
    pages = _read_pages(data, read_page)
    if not any(page.rows for page in pages):
        verbatim_pdf_text(data)  # Refuses a scan.
        raise InputError("all the text of the PDF is struck out or unreadable")
    style = Style.of(pages)
    pages = without_running_text(pages, style)
    frames = [frame for number, page in enumerate(pages) for frame in frames_of(page, number)]
    return "\n\n".join(join_lines(paragraphs_of(frames, style)))


def verbatim_pdf_text(data: bytes) -> str:
    """Return the lines as they are drawn, headers and all, which is what release 0.1 stored."""
    pages = _read_pages(data, lambda _, text: text.get_text_bounded())
    text = "\n".join(pages).replace("\r\n", "\n").translate(_LINE_END_HYPHENS)
    if not text.strip():
        raise InputError("the PDF has no text, so it is probably a scan: run it through OCR first")
    return text


def _read_pages(data: bytes, read: Callable[[Any, Any], T]) -> list[T]:
    """Call `read` with each of PDFium's pages and its text page."""
    pages, length = [], 0
    try:
        with _pdfium, pypdfium2.PdfDocument(data) as pdf:
            for page in pdf:
                with closing(page):
                    text = page.get_textpage()
                    if (length := length + text.count_chars()) > LONGEST_TEXT:
                        raise InputError(f"the PDF has more than {LONGEST_TEXT:,} characters")
                    pages.append(read(page, text))
    except pypdfium2.PdfiumError as error:
        raise InputError(f"the PDF is damaged or needs a password: {error}") from None
    return pages
