"""The text of a PDF."""

import re
from contextlib import closing

import pypdfium2

from gistline.errors import InputError, TooLargeError
from gistline.limits import LONGEST_TEXT
from gistline.reading.pdf.columns import frames_of
from gistline.reading.pdf.glyphs import read_page
from gistline.reading.pdf.margins import without_running_text
from gistline.reading.pdf.page import Sheet, Style
from gistline.reading.pdf.paragraphs import paragraphs_of

_LINE_END_HYPHENS = re.compile("[\x02\ufffe]")  # How PDFium marks a word that it has rejoined.


def paragraphs_and_verbatim_text(data: bytes) -> tuple[list[list[str]], str]:
    """Return the lines of each paragraph of the body, and the text that release 0.1 stored.

    That is the lines as they are drawn, headers and all.
    """
    pages, drawn = _read_pages(data)
    verbatim = _LINE_END_HYPHENS.sub("", "\n".join(drawn).replace("\r\n", "\n"))
    if not verbatim.strip():
        raise InputError("the PDF has no text, so it is probably a scan: run it through OCR first")
    if not any(page.rows for page in pages):
        raise InputError("all the text of the PDF is struck out or unreadable")
    style = Style.of(pages)
    pages = without_running_text(pages, style)
    frames = [frame for number, page in enumerate(pages) for frame in frames_of(page, number)]
    return paragraphs_of(frames, style), verbatim


def _read_pages(data: bytes) -> tuple[list[Sheet], list[str]]:
    pages, drawn, length = [], [], 0
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            for page in pdf:
                with closing(page):
                    text = page.get_textpage()
                    if (length := length + text.count_chars()) > LONGEST_TEXT:
                        raise TooLargeError(f"the PDF has more than {LONGEST_TEXT:,} characters")
                    pages.append(read_page(page, text))
                    drawn.append(text.get_text_bounded())
    except pypdfium2.PdfiumError as error:
        raise InputError(f"the PDF is damaged or needs a password: {error}") from None
    return pages, drawn
