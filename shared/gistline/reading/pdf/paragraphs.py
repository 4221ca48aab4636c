"""Gathers a PDF's lines into paragraphs, across columns and pages."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from gistline.reading.pdf.page import (
    BULLET,
    ITEM_MARK,
    Frame,
    Row,
    Style,
    is_finished,
    is_smaller,
    runs_on,
    size_of,
    text_of,
)

_PARAGRAPH_GAP = 1.2  # In lines.
_INDENT, _CELL_GAP, _WIDEST_SPACE = 0.8, 1.5, 6  # In ems.
_RAGGED = 0.15  # Of a frame's width: what a line may leave unused and still be full.
_LONGEST_ASIDE = 30  # Lines.
_DANGLING = re.compile(r"(?:,|\w[-‐\xad]| (?:an?|the|of|to|in|on|at|by|for|from|with|that))$")
_ABBREVIATED = re.compile(r"\b(?:[A-Z][a-z]{0,2}|\w\.\w)\.$")
_ENDS_ITEM = re.compile(r"[;,] (?:and|or)$")


class _Line(NamedTuple):
    text: str
    page: int
    frame: int
    baseline: float
    size: float
    indent: float
    width: float
    room: float  # That it leaves at the right.
    has_cells: bool
    is_aside: bool


def paragraphs_of(frames: list[Frame], style: Style) -> list[list[str]]:
    waiting = deque(line for number, frame in enumerate(frames) for line in _lines(frame, number))
    paragraphs = []
    while waiting:
        paragraph = [waiting.popleft()]
        while (at := _next_line(paragraph, waiting, style)) is not None:
            paragraph.append(waiting[at])
            del waiting[at]
        paragraphs.append([line.text for line in paragraph])
    return paragraphs


def _lines(frame: Frame, number: int) -> Iterator[_Line]:
    margin = min(row[0].left for row in frame.rows)
    for row in frame.rows:
        left, right = row[0].left, row[-1].right
        yield _Line(
            text=text_of(row),
            page=frame.page,
            frame=number,
            baseline=row[0].baseline,
            size=size_of(row),
            indent=left - margin,
            width=right - left,
            room=frame.right - right,
            has_cells=_has_cells(row, frame.right - right),
            is_aside=frame.is_aside,
        )


def _has_cells(row: Row, room: float) -> bool:
    gaps = [(span.left - before.right) / span.size for before, span in pairwise(row)]
    if max(gaps, default=0) < _CELL_GAP:
        return False
    is_justified = room < row[0].size and not any(" " in span.text for span in row)
    return not is_justified or max(gaps) > min(_WIDEST_SPACE, 1.5 * min(gaps))


def _next_line(paragraph: list[_Line], waiting: deque[_Line], style: Style) -> int | None:
    """Find the line that goes on with a paragraph. Footnotes and the like wait for its end."""
    last = paragraph[-1]
    for at, line in enumerate(islice(waiting, _LONGEST_ASIDE)):
        if line.is_aside <= last.is_aside and not is_smaller(line.size, last.size):
            is_cut = line.frame != last.frame and not is_finished(last.text)
            is_heading = is_smaller(style.size, last.size) and not runs_on(last.text, line.text)
            if at and is_cut and not is_heading and _goes_on(paragraph, line, style):
                return at
            break
    return 0 if waiting and _goes_on(paragraph, waiting[0], style) else None


def _goes_on(paragraph: list[_Line], line: _Line, style: Style) -> bool:
    first, last = paragraph[0], paragraph[-1]
    step = line.baseline - last.baseline
    is_below = line.page == last.page and step > 0
    usual_step = style.leading * max(line.size, last.size)
    if len(paragraph) > 1 and paragraph[-2].frame == last.frame:
        usual_step = last.baseline - paragraph[-2].baseline
    is_apart = is_below and step > _PARAGRAPH_GAP * usual_step
    is_resized = is_smaller(line.size, last.size) or is_smaller(last.size, line.size)
    is_full = _is_full(last, line, _RAGGED)

    if re.match(BULLET, line.text) or (line.has_cells and last.has_cells):
        return False
    if runs_on(last.text, line.text):
        if is_apart or is_resized:
            return is_full and step < 2.5 * usual_step
        # Short lines in small letters are the items of a list.
        return is_full or not is_below or len(paragraph) > 1 or not first.text[0].islower()
    if is_apart or is_resized or line.has_cells or line.is_aside != last.is_aside:
        return False
    if ITEM_MARK.match(line.text):
        return _only_looks_like_item(paragraph, line)
    if is_finished(last.text):
        return _adds_sentence(paragraph, line)
    is_row = last.has_cells and line.indent < last.indent + 1
    is_ragged_prose = len(paragraph) > 1 and last.room < last.width / 2
    return ((is_full or is_ragged_prose) and not is_row) or bool(_DANGLING.search(last.text))


def _only_looks_like_item(paragraph: list[_Line], line: _Line) -> bool:
    """A sentence may happen to wrap just before a mark such as (b)."""
    first, last = paragraph[0], paragraph[-1]
    is_full = _is_full(last, line, _RAGGED)
    if is_finished(last.text) or _ENDS_ITEM.search(last.text):
        is_inline = line.text[0] == "(" and first.text[0] != "("
        return is_inline and is_full and abs(line.indent - last.indent) < 1
    is_sibling = ITEM_MARK.match(first.text) and line.indent < first.indent + 1
    is_needed = ITEM_MARK.fullmatch(line.text) or _DANGLING.search(last.text)
    return is_full and bool(is_needed or not is_sibling)


def _adds_sentence(paragraph: list[_Line], line: _Line) -> bool:
    """Say whether a paragraph goes on, though its last line ends in a stop."""
    last = paragraph[-1]
    if line.text[0].islower() and last.text[-1] != ":":  # The stop is an abbreviation's.
        return _is_full(last, line, _RAGGED)
    is_shifted = len(paragraph) > 1 and abs(line.indent - last.indent) > _INDENT * line.size
    is_heading = line.room > line.width and not is_finished(line.text)
    tolerance = _RAGGED if _ABBREVIATED.search(last.text) else 0
    return _is_full(last, line, tolerance) and not is_shifted and not is_heading


def _is_full(line: _Line, following: _Line, tolerance: float) -> bool:
    """Say whether the following line's first word would not have fitted on a line."""
    letters = len(following.text.partition(" ")[0]) + 2
    word = max(following.width / len(following.text), following.size / 2) * letters
    return line.room < word + tolerance * (line.width + line.room)
