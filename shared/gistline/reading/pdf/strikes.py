"""Finds the text that a drawn line or an annotation strikes out."""

from bisect import bisect
from collections.abc import Iterator
from ctypes import c_float
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium

from gistline.reading.pdf.page import Span

type Box = tuple[float, float, float, float]

_THICKEST = 3  # Points.
_MOST_STROKES = 2000  # More are a drawing.
_LOWEST, _HIGHEST = 0.15, 0.55  # Above the baseline, in ems: through the small letters.
_LONGEST_BARE = 1.5  # Ems. A rule runs on where there is no text, and a strike doesn't.


def strokes_on(page: Any) -> list[Box]:
    """Return a page's thin lines and StrikeOut annotations, in PDF's coordinates."""
    lines = [box for box in _paths(page) if min(box[2] - box[0], box[3] - box[1]) <= _THICKEST]
    marks = list(_strike_outs(page))[:_MOST_STROKES]
    return marks + lines if len(lines) <= _MOST_STROKES else marks


def struck(pieces: list[Span], strokes: list[Box]) -> set[Span]:
    """Return the pieces that upright strokes run through."""
    if not strokes:
        return set()
    pieces = sorted(pieces, key=lambda piece: piece.baseline)
    baselines = [piece.baseline for piece in pieces]
    reach = _HIGHEST * max((piece.size for piece in pieces), default=0)
    found: set[Span] = set()
    for left, top, right, bottom in strokes:
        level = (top + bottom) / 2
        crossed = [
            piece
            for piece in pieces[bisect(baselines, level) : bisect(baselines, level + reach)]
            if _LOWEST < (piece.baseline - level) / piece.size < _HIGHEST
            and bottom - top < min(2 * piece.size, 4 * (right - left))
            and _is_covered(piece, left, right)
        ]
        if crossed and _longest_bare(crossed, left, right) < _LONGEST_BARE * crossed[0].size:
            found.update(crossed)
    return found


def _is_covered(piece: Span, left: float, right: float) -> bool:
    """Say whether a stroke covers most of one of a piece's letters."""
    letter = (piece.right - piece.left) / len(piece.text)
    return min(right, piece.right) - max(left, piece.left) > 0.6 * letter


def _longest_bare(crossed: list[Span], left: float, right: float) -> float:
    covered = [
        (left, left),
        *sorted((piece.left, piece.right) for piece in crossed),
        (right, right),
    ]
    return max(start - end for (_, end), (start, _) in pairwise(covered))


def _paths(page: Any) -> Iterator[Box]:
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    for index in range(pdfium.FPDFPage_CountObjects(page)):
        item = pdfium.FPDFPage_GetObject(page, index)
        is_path = pdfium.FPDFPageObj_GetType(item) == pdfium.FPDF_PAGEOBJ_PATH
        if is_path and pdfium.FPDFPageObj_GetBounds(item, left, bottom, right, top):
            yield left.value, bottom.value, right.value, top.value


def _strike_outs(page: Any) -> Iterator[Box]:
    quad, box = pdfium.FS_QUADPOINTSF(), pdfium.FS_RECTF()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        note = pdfium.FPDFPage_GetAnnot(page, index)
        is_shown = not pdfium.FPDFAnnot_GetFlags(note) & pdfium.FPDF_ANNOT_FLAG_HIDDEN
        if is_shown and pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT:
            lines = pdfium.FPDFAnnot_CountAttachmentPoints(note)
            for line in range(lines):
                pdfium.FPDFAnnot_GetAttachmentPoints(note, line, quad)
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                yield min(xs), min(ys), max(xs), max(ys)
            if not lines and pdfium.FPDFAnnot_GetRect(note, box):
                yield box.left, box.bottom, box.right, box.top
        pdfium.FPDFPage_CloseAnnot(note)
