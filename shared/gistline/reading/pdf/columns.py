"""Puts a page's rows in reading order: column after column, but a table row by row.

Most programs draw a column or a cell at a time, and then the order of drawing shows where each
ends. For the others, there is only the shape of the text to go by.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, groupby, pairwise

from gistline.reading.pdf.page import (
    ITEM_MARK,
    WIDE_GAP,
    Frame,
    Row,
    Sheet,
    is_finished,
    rows_of,
    runs_on,
    spans_in,
    text_of,
)

type Rows = list[Row]

_MOST_TRIES = 12  # To divide some rows. With _DEEPEST, it keeps the work linear.
_DEEPEST = 8
_NARROWEST_COLUMN = 8  # Ems.
_TERSE = 6  # Words in a line.


def frames_of(page: Sheet, number: int) -> list[Frame]:
    frames = [Frame(rows, number, _right_edge(rows)) for rows in _divide(page.rows, _DEEPEST)]
    if len(frames) == 1 and not _wraps(page.rows):  # The longest of some short lines isn't full.
        frames = [Frame(page.rows, number, max(frames[0].right, 0.6 * page.width))]
    above, below, sideways = (
        [Frame(rows, number, page.width, is_aside=True)] if rows else []
        for rows in (page.above, page.below, page.sideways)
    )
    return above + frames + below + sideways


def _divide(rows: Rows, depth: int) -> list[Rows]:
    if depth and len(rows) > 1:
        bands = list(_drawn_together(rows))
        parts = _at_gutter(bands, only_drawn_across=True) or _as_drawn(bands)
        if len(parts) > 1:
            return [piece for part in parts for piece in _divide(part, depth - 1)]
    return [rows] if rows else []


def _as_drawn(bands: list[Rows]) -> list[Rows]:
    parts: list[Rows] = [[]]
    indent = 0.0  # Of the last column or cell, while it may go on below its neighbours.
    for band in bands:
        blocks = len(band) > 1 and (
            _at_climb(band) or _at_gutter([[row] for row in band], only_drawn_across=False)
        )
        if blocks:
            parts += blocks
            indent = _left_edge(blocks[-1])
        elif _left_edge(band) < indent - 3 * band[0][0].size:
            parts.append(band)
            indent = 0.0
        else:
            parts[-1] += band
    return [part for part in parts if part]


def _drawn_together(rows: Rows) -> Iterator[Rows]:
    """Cut wherever all that is above was drawn before all that is below."""
    latest = accumulate((max(span.order for span in row) for row in rows), max)
    earliest = list(accumulate((min(span.order for span in row) for row in rows[::-1]), min))[::-1]
    pairs = zip(latest, earliest[1:], strict=False)
    cuts = [at for at, (above, below) in enumerate(pairs, 1) if above < below]
    return (rows[start:stop] for start, stop in pairwise([0, *cuts, len(rows)]))


def _at_climb(rows: Rows) -> list[Rows]:
    """Cut in two where the drawing goes up and to the right, to another column or cell."""
    drawn = sorted(spans_in(rows), key=lambda span: span.order)
    climbs = [
        (after.baseline - before.baseline, at)
        for at, (before, after) in enumerate(pairwise(drawn), 1)
        if after.left > before.left and after.baseline < before.baseline - after.size / 4
    ]
    for _, at in sorted(climbs)[:_MOST_TRIES]:
        left, right = rows_of(drawn[:at]), rows_of(drawn[at:])
        edge = _left_edge(right)
        # A long address or a wide table may stick out of its column.
        is_beside = sum(row[0].right > edge + 1 for row in left) < len(left) / 2
        if is_beside and _left_edge(left) < edge and not _is_grid(left, right):
            return [left, right]
    return []


def _is_grid(left: Rows, right: Rows) -> bool:
    """Say whether two sides are to be read across, though they were drawn one after the other."""
    if all(ITEM_MARK.fullmatch(text_of(row)) for row in left):
        return True
    levels = [[round(row[0].baseline) for row in side] for side in (left, right)]
    if levels[0] != levels[1] or len(left) < 3:
        return False
    words = min(sum(len(text_of(row).split()) for row in side) for side in (left, right))
    return words < _TERSE * len(left) and not (_is_prose(left) or _is_prose(right))


def _is_prose(rows: Rows) -> bool:
    opening = text_of(rows[0])
    opens_sentence = opening[0].isupper() and opening.count(" ") > 1
    return _wraps(rows) and (opens_sentence or _has_stop(rows))


def _at_gutter(bands: list[Rows], only_drawn_across: bool) -> list[Rows]:
    """Cut at the longest blank strip that has running text on both sides. No band is cut across."""
    best: list[Rows] = []
    longest = 0
    for gutter in _gutters([row for band in bands for row in band]):
        parts: list[Rows] = [[]]
        length = 0
        for is_crossed, group in groupby(bands, partial(_crosses, gutter)):
            zone = [row for band in group for row in band]
            is_tried = not is_crossed and (not only_drawn_across or _is_drawn_across(zone, gutter))
            if is_tried and _are_columns(*_sides(zone, gutter)):
                is_last = zone[-1] is bands[-1][-1]
                heading = [zone.pop()] if not is_last and _heads(zone, gutter) else []
                parts += [*_sides(zone, gutter), heading]
                length += len(zone)
            else:
                parts[-1] += zone
        if length > 1.2 * longest:  # Of two that are nearly as long, the left one.
            best, longest = [part for part in parts if part], length
    return best


def _gutters(rows: Rows) -> list[float]:
    """Return where gutters may be, from left to right: just before the places where spans start."""
    spans = spans_in(rows)
    least = _left_edge(rows) + _NARROWEST_COLUMN * spans[0].size / 2
    starts = Counter(
        round(span.left - WIDE_GAP / 2 * span.size) for span in spans if span.left > least
    )
    return sorted(start for start, _ in starts.most_common(_MOST_TRIES))


def _crosses(gutter: float, rows: Rows) -> bool:
    return any(span.left < gutter < span.right for row in rows for span in row)


def _sides(rows: Rows, gutter: float) -> tuple[Rows, Rows]:
    spans = spans_in(rows)
    return (
        rows_of(span for span in spans if span.left < gutter),
        rows_of(span for span in spans if span.left >= gutter),
    )


def _is_drawn_across(rows: Rows, gutter: float) -> bool:
    """Say whether the page draws a line on one side, then a line on the other, and so on."""
    drawn = sorted(spans_in(rows), key=lambda span: span.order)
    crossings = sum((a.left < gutter) != (b.left < gutter) for a, b in pairwise(drawn))
    if not crossings:
        return False
    left, right = _sides(rows, gutter)
    shared = sum(row[0].left < gutter <= row[-1].left for row in rows)
    beside = sum(row[0].baseline <= right[-1][0].baseline + 1 for row in left)
    return crossings + 1 >= max(1.6 * shared, min(beside, len(right)))


def _are_columns(left: Rows, right: Rows) -> bool:
    """Tell columns from a table, a list or chance gaps, by their text and shape alone."""
    if len(left) < 2 or not right:
        return False
    em, edge = left[-1][0].size, _right_edge(left)
    width, right_width = edge - _left_edge(left), _right_edge(right) - _left_edge(right)
    wrapped = sum(
        _flows(upper, lower) and edge - upper[-1].right < 0.35 * width
        for upper, lower in pairwise(left)
    )
    shortest = min(row[-1].right for row in left)
    is_remnant = len(right) <= 2 < len(left) and is_finished(text_of(right[-1]))
    flows_over = _has_stop(right) and _flows(left[-1], right[0])
    is_long_sentence = wrapped >= max(4, len(left) / 2) and edge - shortest < 0.4 * width
    return (
        width > _NARROWEST_COLUMN * em
        and _left_edge(right) - edge > WIDE_GAP * em
        and wrapped >= min(3, len(left) / 6)
        and (_has_stop(left) or flows_over or is_long_sentence)
        and (is_remnant or (right_width > 0.6 * width and _wraps(right)))
    )


def _heads(rows: Rows, gutter: float) -> bool:
    """Say whether the last row heads what follows the columns, though too short to cross them."""
    last = rows[-1][-1]
    is_apart = last.baseline - rows[-2][0].baseline > 1.8 * last.size
    return is_apart and last.left < gutter and not is_finished(last.text)


def _wraps(rows: Rows) -> bool:
    return any(_flows(upper, lower) for upper, lower in pairwise(rows))


def _flows(upper: Row, lower: Row) -> bool:
    text, following = text_of(upper), text_of(lower)
    in_capitals = (text + following).isupper() and text.count(" ") > 2 and not is_finished(text)
    return in_capitals or runs_on(text, following)


def _has_stop(rows: Rows) -> bool:
    return any(is_finished(span.text) or ". " in span.text for span in spans_in(rows))


def _left_edge(rows: Rows) -> float:
    return min(row[0].left for row in rows)


def _right_edge(rows: Rows) -> float:
    return max(row[-1].right for row in rows)
