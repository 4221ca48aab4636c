"""Removes a PDF's running headers, footers and page numbers. In doubt, a row stays."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from gistline.reading.pdf.page import (
    Row,
    Sheet,
    Style,
    is_finished,
    is_smaller,
    runs_on,
    size_of,
    text_of,
)

_MOST_ROWS = 4
_LONGEST_TITLE = 100  # Characters.
_OUTER, _OUTERMOST = 0.2, 0.075  # Of the page's height.
_APART, _FAR = 1.3, 2.2  # In lines. A blank line between paragraphs makes 2.
_SAME_DEPTH = 3  # Points.

_NUMBER = r"(?P<number>\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))\b"
_TOTAL = r"(?: ?(?:/|of|von|de|sur|di|van) ?(?P<total>\d{1,4}))?"
_PAGE = r"(?P<word>\b(?:page|pg\.?|p\.|seite|p[aá]gina) ?:? ?)?"
# It stands by itself or beyond a separator, unless it is called a page.
_PAGE_NUMBER = re.compile(
    rf"{_PAGE}(?(word)|(?:^|(?<=\t)|(?<=[|•·–—-] ))[-–—(\[]? ?){_NUMBER}{_TOTAL}"
    r" ?[-–—)\]]?(?=$|\t| ?[|•·]|(?<=[–—-]) )(?: \| ?p ?a ?g ?e)?",
    re.IGNORECASE,
)
_OUTER_NUMBER = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}$")
_PRINTING_TIME = re.compile(r"\d{1,4}([/.-])\d\d?\1\d{1,4},? \d\d?:\d\d(?: [AP]M)?(?:\t|$)")
_AMOUNT = re.compile(r"[$€£¥]|\d ?%(?!\w)")
_ROMAN = {"i": 1, "v": 5, "x": 10}


@dataclass(frozen=True)
class _Candidate:
    """A row near the top or the bottom of a page, with a gap between it and the body."""

    page: int
    is_top: bool
    row: Row
    depth: float  # From the page's edge.
    is_outermost: bool
    is_far: bool
    is_small: bool

    @property
    def text(self) -> str:
        return "\t".join(span.text for span in self.row)

    @property
    def is_clear(self) -> bool:
        return self.is_far or self.is_small or (self.is_outermost and not is_finished(self.text))


def without_running_text(pages: Sequence[Sheet], style: Style) -> list[Sheet]:
    """Drop what runs from page to page, and set aside whatever else stands in the margins."""
    running: set[int] = set()
    aside: dict[int, bool] = {}
    for is_top in (True, False):
        edge = _Edge(pages, style, is_top)
        running.update(id(each.row) for each in edge.running())
        aside.update((id(each.row), is_top) for each in edge.in_margin())

    stamps = Counter(_stamp(page) for page in pages)
    trimmed = []
    for page in pages:
        rows = [row for row in page.rows if id(row) not in running]
        is_stamped = stamps[_stamp(page)] > 1 and len(_stamp(page)) < _LONGEST_TITLE
        trimmed.append(
            replace(
                page,
                above=[row for row in rows if aside.get(id(row)) is True],
                rows=[row for row in rows if id(row) not in aside],
                below=[row for row in rows if aside.get(id(row)) is False],
                sideways=[] if is_stamped else page.sideways,
            )
        )
    return trimmed if any(page.rows for page in trimmed) else list(pages)


def _stamp(page: Sheet) -> str:
    """Return what may be a watermark."""
    return " ".join(map(text_of, page.sideways))


class _Edge:
    """The tops, or the bottoms, of all pages."""

    def __init__(self, pages: Sequence[Sheet], style: Style, is_top: bool) -> None:
        self.pages, self.style, self.is_top = pages, style, is_top
        self.candidates: list[_Candidate] = []
        self.body_depths: list[float] = []
        for number in range(len(pages)):
            self._survey(number)
        self.body_depths.sort()

    def _survey(self, number: int) -> None:
        page, line = self.pages[number], self.style.size * self.style.leading
        rows = (page.rows if self.is_top else page.rows[::-1])[: _MOST_ROWS + 1]
        depths = [abs(row[0].baseline - (0 if self.is_top else page.height)) for row in rows]
        found: list[_Candidate] = []
        gap = 0.0
        inner_depths = depths[1:] or [page.height]
        for row, depth, inner in list(zip(rows, depths, inner_depths, strict=False))[::-1]:
            is_outermost = depth < _OUTERMOST * page.height
            # The blank that is left under a short page's text is no sign of a header.
            ends_page = self.is_top and inner > page.height / 2 and not is_outermost
            if depth < _OUTER * page.height and not ends_page:
                gap = inner - depth if inner - depth > _APART * line else gap
            is_small = is_smaller(size_of(row), self.style.size)
            if gap or (is_outermost and is_small and row is rows[0]):  # Browsers leave no gap.
                is_far = gap > _FAR * line
                found.append(
                    _Candidate(number, self.is_top, row, depth, is_outermost, is_far, is_small)
                )
        self.candidates += found
        self.body_depths += depths[len(found) : len(found) + 1]

    def _bodies_reaching(self, candidate: _Candidate) -> int:
        return bisect(self.body_depths, candidate.depth + _SAME_DEPTH)

    def in_margin(self) -> list[_Candidate]:
        return [
            each
            for each in self.candidates
            if each.is_outermost
            and (each.is_far or each.is_small)
            and not self._bodies_reaching(each)
        ]

    def running(self) -> list[_Candidate]:
        proven = self._repeated() + [each for each in self.candidates if self._is_numbered(each)]
        places = {(round(each.depth), round(size_of(each.row))) for each in proven}
        wordings = Counter(re.sub(r"\d+", "", each.text) for each in self.candidates)
        # A header may stand only once: on the second of two pages, or over a short chapter.
        return proven + [
            each
            for each in self.in_margin()
            if self.is_top
            and _could_be_title(each.text)
            and wordings[re.sub(r"\d+", "", each.text)] == 1
            and (
                (round(each.depth), round(size_of(each.row))) in places
                or (each.is_small and each.is_far and not re.search(r"\d", each.text))
                or self._interrupts(each)
            )
        ]

    def _repeated(self) -> list[_Candidate]:
        alike = defaultdict(list)
        for each in self.candidates:
            for wording in _wordings(each):
                alike[wording].append(each)
        repeated = []
        for group in alike.values():
            depths = sorted(each.depth for each in group)
            for each in group:
                low, high = each.depth - _SAME_DEPTH, each.depth + _SAME_DEPTH
                copies = bisect(depths, high) - bisect(depths, low)
                if copies > max(1, self._bodies_reaching(each)):
                    repeated.append(each)
        return repeated

    def _is_numbered(self, candidate: _Candidate) -> bool:
        """Say whether a row gives its page's number, or a browser's time of printing."""
        if not (match := _PAGE_NUMBER.search(candidate.text)):
            is_timed = bool(_PRINTING_TIME.match(candidate.text))
            return is_timed and candidate.is_outermost and self.is_top
        is_own = _value(match["number"]) == candidate.page + 1
        if match[0] == candidate.text:
            return bool(match["word"] or (is_own and not self._bodies_reaching(candidate)))
        is_explicit = match["word"] or match["total"] == str(len(self.pages))
        return bool(is_own and is_explicit and candidate.is_clear) and not _AMOUNT.search(
            candidate.text
        )

    def _interrupts(self, candidate: _Candidate) -> bool:
        """Say whether a header stands in the middle of a sentence."""
        rows = self.pages[candidate.page].rows
        if not candidate.page or len(rows) < 2 or rows[0] is not candidate.row:
            return False
        before = self.pages[candidate.page - 1]
        foot = (1 - _OUTERMOST) * before.height
        body = [text_of(row) for row in before.rows if row[0].baseline < foot]
        is_short = rows[0][-1].right < rows[1][-1].right or rows[0][0].left > rows[1][0].left
        is_foreign = not candidate.text[0].islower() and (is_short or candidate.is_far)
        return bool(body) and is_foreign and runs_on(body[-1], text_of(rows[1]))


def _wordings(candidate: _Candidate) -> set[tuple[str, int]]:
    """Return what stays the same from page to page, if the row is a running one.

    Only a page number may differ, and only by counting the pages.
    """
    text = candidate.text
    wordings = {(text, 0)} if candidate.is_clear else set()
    numbers = [(match, match["number"]) for match in _PAGE_NUMBER.finditer(text)]
    if candidate.is_small and candidate.is_far:
        numbers += [(match, match[0]) for match in _OUTER_NUMBER.finditer(text)]
    for match, number in numbers[:_MOST_ROWS]:
        rest = (text[: match.start()] + text[match.end() :]).strip()
        if candidate.is_clear or not rest:
            wordings.add((f"{rest}\n", _value(number) - candidate.page))
    return wordings


def _could_be_title(text: str) -> bool:
    return len(text) < _LONGEST_TITLE and not is_finished(text) and not _AMOUNT.search(text)


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    values = [_ROMAN.get(letter, 0) for letter in number.lower()]
    return sum(-value if value < after else value for value, after in pairwise([*values, 0]))
