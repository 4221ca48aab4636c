"""Text as it lies on a PDF's page: in points from the top left, with the writing upright."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

# In ems, which are multiples of the font size.
WORD_GAP = 0.15  # The least that parts two words.
WIDE_GAP = 0.7  # The least that parts two columns or cells.
_SAME_ROW = 0.4
_WIDEST_LEADING = 1.6  # Unless a sentence shows that it is wider.

BULLET = r"[•‣⁃◦▪▫■□●○►▶➢✓✔\ue000-\uf8ff]"  # Symbol fonts use the private codes.
ITEM_MARK = re.compile(
    rf"{BULLET}|(?:[-–*·]|\d+(?:\.\d+)+\.?|\(?(?:\d{{1,3}}|[A-Za-z]|[ivx]+|[IVX]+)[.)])(?= |$)"
)
_FINISHED = re.compile(r"[.!?:;…。！？][\"'’”)\]⁰¹²³⁴-⁹]*$")


class Span(NamedTuple):
    """Text on one baseline, without a wide gap."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    order: int  # In which the page draws its text.


type Row = list[Span]  # From left to right.


@dataclass(frozen=True)
class Sheet:
    width: float
    height: float
    rows: list[Row]
    # Text that is outside the flow of the body.
    above: list[Row] = field(default_factory=list)
    below: list[Row] = field(default_factory=list)
    sideways: list[Row] = field(default_factory=list)


class Frame(NamedTuple):
    """Rows that are read from top to bottom: a page's body, a column or a table's cell."""

    rows: list[Row]
    page: int
    right: float  # Where its lines wrap.
    is_aside: bool = False


class Style(NamedTuple):
    """How a document's body is set."""

    size: float
    leading: float  # From one baseline to the next within a paragraph, in ems.

    @classmethod
    def of(cls, pages: Sequence[Sheet]) -> Style:
        sizes: Counter[float] = Counter()
        steps, mid_sentence = [], []
        for page in pages:
            spans = sorted(spans_in(page.rows), key=lambda span: round(span.left))
            for span in spans:
                sizes[round(span.size, 1)] += len(span.text)
            for upper, lower in pairwise(spans):
                if 0.8 < (step := (lower.baseline - upper.baseline) / lower.size) < 3:
                    steps.append(step)
                    if runs_on(upper.text, lower.text):
                        mid_sentence.append(step)
        leading = median_low(mid_sentence or [min([*steps, _WIDEST_LEADING])])
        return cls(sizes.most_common(1)[0][0], leading)


def rows_of(spans: Iterable[Span]) -> list[Row]:
    rows: list[Row] = []
    for span in sorted(spans, key=lambda span: span.baseline):
        if rows and span.baseline - rows[-1][0].baseline < _SAME_ROW * span.size:
            rows[-1].append(span)
        else:
            rows.append([span])
    return [sorted(row, key=lambda span: span.left) for row in rows]


def spans_in(rows: Iterable[Row]) -> list[Span]:
    return [span for row in rows for span in row]


def text_of(row: Row) -> str:
    return row[0].text + "".join(
        " " * (abs(span.left - before.right) > WORD_GAP * span.size) + span.text
        for before, span in pairwise(row)
    )


def size_of(row: Row) -> float:
    return max(row, key=lambda span: len(span.text)).size


def is_smaller(size: float, other: float) -> bool:
    return size < 0.93 * other


def is_finished(text: str) -> bool:
    return bool(_FINISHED.search(text[-8:]))


def runs_on(text: str, following: str) -> bool:
    """Say whether the words alone show that a sentence goes on from one line to another."""
    return following[0].islower() and not is_finished(text) and not ITEM_MARK.match(following)
