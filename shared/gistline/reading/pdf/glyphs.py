"""Asks PDFium where a page's words are, and gathers them into spans."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from ctypes import byref, c_double
from itertools import pairwise
from struct import Struct
from typing import Any

import pypdfium2.raw as pdfium

from gistline.reading.pdf.page import WIDE_GAP, WORD_GAP, Sheet, Span, rows_of
from gistline.reading.pdf.strikes import Box, strokes_on, struck

# Only the ends of a piece are measured. A digit is a piece by itself, because it may be raised.
# A line's last hyphen ends one too, because PDFium puts the next line right after it.
_PIECE = re.compile(r"\d|[^\s\d\ufffe]+\ufffe?|\ufffe")
_CHARACTER = re.compile(r"\S")
_UNPRINTED = re.compile(r"[\x00-\x1f\u200b\ufeff]")
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWEST_RISE, _HIGHEST_RISE = 0.2, 0.65  # In ems, like the next two.
_WIDEST_SPACE, _ALIKE = 3, 0.08
_EDGES = Struct("4f")  # Of an FS_RECTF, whose fields are slow to read one by one.
_TURNS = 8  # The directions of writing that are told apart.


def read_page(page: Any, text_page: Any) -> Sheet:
    text, bounds = _characters(text_page), page.get_bbox()
    pieces = _measure(text_page.raw, text, _PIECE, bounds)
    if not pieces:
        return Sheet(0, 0, [])
    turn = max(pieces, key=lambda turn: sum(len(piece.text) for piece in pieces[turn]))
    strokes = [_upright(box, turn) for box in strokes_on(page.raw)]
    if struck(pieces[turn], strokes):  # Perhaps only a part of a word is.
        letters = _measure(text_page.raw, text, _CHARACTER, bounds).get(turn, [])
        gone = struck(letters, strokes)
        # Struck letters keep their room, so that their lines still look full.
        pieces[turn] = [each._replace(text="") if each in gone else each for each in letters]

    left, top, right, bottom = _upright(bounds, turn)
    rows = rows_of(
        span._replace(left=span.left - left, right=span.right - left, baseline=span.baseline - top)
        for span in _spans(pieces.pop(turn), text)
    )
    sideways = [row for others in pieces.values() for row in rows_of(_spans(others, text))]
    return Sheet(right - left, bottom - top, rows, sideways=sideways)


def _characters(text_page: Any) -> str:
    """Return the text with each character at PDFium's index for it."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range()
    if len(text) != count:
        codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
        text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    return text.replace("\x02", "\ufffe")


def _measure(raw: Any, text: str, pattern: re.Pattern[str], bounds: Box) -> dict[int, list[Span]]:
    """Return the pieces that lie on the page, by the direction in which they are written."""
    pieces = defaultdict(list)
    box = pdfium.FS_RECTF()
    address = byref(box)
    level, turn, baseline, size = None, 0, 0.0, 0.0
    for match in pattern.finditer(text):
        start, stop = match.span()
        pdfium.FPDFText_GetLooseCharBox(raw, start, address)
        left, top, right, bottom = _EDGES.unpack(box)
        if turn or level != (bottom, top):
            level = bottom, top
            turn, baseline, size = _setting(raw, start)
        if stop - start > 1:
            pdfium.FPDFText_GetLooseCharBox(raw, stop - 1, address)
            last_left, last_top, last_right, last_bottom = _EDGES.unpack(box)
            if last_right > right and last_left > left and level == (last_bottom, last_top):
                right = last_right  # As nearly always, and much quicker.
            else:
                left, right = min(left, last_left), max(right, last_right)
                bottom, top = min(bottom, last_bottom), max(top, last_top)
        if left <= bounds[2] and right >= bounds[0] and bottom <= bounds[3] and top >= bounds[1]:
            if turn:
                left, _, right, _ = _upright((left, bottom, right, top), turn)
            if math.isfinite(left + right + baseline + size):
                pieces[turn].append(Span(match[0], left, right, baseline, size, start))
    return dict(pieces)


def _setting(raw: Any, index: int) -> tuple[int, float, float]:
    """Return a character's direction, baseline and size."""
    matrix, x, y = pdfium.FS_MATRIX(), c_double(), c_double()
    pdfium.FPDFText_GetMatrix(raw, index, matrix)
    pdfium.FPDFText_GetCharOrigin(raw, index, x, y)
    size = pdfium.FPDFText_GetFontSize(raw, index)
    angle = math.atan2(matrix.b * size, matrix.a * size)
    turn = round(angle / math.tau * _TURNS) % _TURNS if math.isfinite(angle) else 0
    baseline = _upright((x.value, y.value, x.value, y.value), turn)[1]
    return turn, baseline, max(1.0, abs(size) * math.hypot(matrix.c, matrix.d))


def _upright(box: Box, turn: int) -> Box:
    """Turn a box of PDF's, whose y grows upwards, into (left, top, right, bottom)."""
    x0, y0, x1, y1 = box
    if not turn:
        return x0, -y1, x1, -y0
    cos, sin = math.cos(turn * math.tau / _TURNS), math.sin(turn * math.tau / _TURNS)
    along = [x * cos + y * sin for x in (x0, x1) for y in (y0, y1)]
    down = [x * sin - y * cos for x in (x0, x1) for y in (y0, y1)]
    return min(along), min(down), max(along), max(down)


def _spans(pieces: list[Span], text: str) -> Iterator[Span]:
    for run in _runs(pieces):
        main = max(run, key=lambda piece: (round(piece.size), len(piece.text)))
        parts, before = [], run[0]
        for piece in run:
            if piece.order > before.order + len(before.text) and _is_spaced(before, piece, text):
                parts.append(" ")
            is_raised = main.baseline - piece.baseline > _LOWEST_RISE * main.size
            parts.append(piece.text.translate(_RAISED) if is_raised else piece.text)
            before = piece
        if words := _tidy("".join(parts)):
            left, right = min(run[0].left, run[-1].left), max(run[0].right, run[-1].right)
            yield Span(words, left, right, main.baseline, main.size, run[0].order)


def _runs(pieces: list[Span]) -> list[list[Span]]:
    gaps = [_gap(before, piece) for before, piece in pairwise(pieces)]
    spaces = [at for at, gap in enumerate(gaps) if gap > WORD_GAP]
    # A justified line's spaces may be as wide as a gutter, but they are all alike.
    stretched = {
        at
        for one, other in pairwise(spaces)
        if gaps[one] < _WIDEST_SPACE and abs(gaps[one] - gaps[other]) < _ALIKE
        for at in (one, other)
    }
    cuts = [at + 1 for at in spaces if gaps[at] >= WIDE_GAP and at not in stretched]
    return [pieces[start:stop] for start, stop in pairwise([0, *cuts, len(pieces)]) if pieces]


def _gap(before: Span, piece: Span) -> float:
    """Return the room between two pieces in ems, which is endless if they are on two lines."""
    size = before.size if before.size > piece.size else piece.size  # Quicker than `max`.
    if abs(piece.baseline - before.baseline) > _HIGHEST_RISE * size:
        return math.inf
    ahead, behind = piece.left - before.right, before.left - piece.right
    return (ahead if ahead > behind else behind) / size


def _is_spaced(before: Span, piece: Span, text: str) -> bool:
    """PDFium also breaks the line around raised text, which is no sign of a space."""
    between = text[before.order + 1 : piece.order]
    return between[-1:].strip("\r\n").isspace() or _gap(before, piece) > WORD_GAP


def _tidy(words: str) -> str:
    if not words.isascii():
        words = words.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        words = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), words)
        words = words[:-1].replace("\xad", "") + words[-1:]
    return " ".join(_UNPRINTED.sub("", words.replace("\ufffe", "-")).split())
