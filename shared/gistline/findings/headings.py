"""Tells headings from clauses in plain text, and finds the heading that each sentence is under."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gistline.findings.lead_ins import MARKER
from gistline.text.texts import Span

_LONGEST = 110  # Characters.
_MOST_WORDS = 12
_MOST_WORDS_IN_LOWER_CASE = 4  # Of a numbered heading that ends in a stop.
_AROUND = "#*_ \t\\"
_PART = re.compile(r"(?i)(?:section|article|part|schedule|annex|§) ?\w{1,4}[.:]? ")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_SAYS_SOMETHING = re.compile(
    r"^(?:we|you|it|they|there|do not|don['’]t|never|no)\b|\d{4}|\d[/%]|[$£€@|]|: \w"
    r"|\b(?:may|will|shall|must|can|cannot|is|are|does|not|\d+ (?:day|month|year)s?)\b",
    re.IGNORECASE,
)
_ASKS = re.compile(r"(?i)(?:how|what|why|when|where|who|with whom)\b|.*\?\Z")


class Place(NamedTuple):
    is_heading: bool
    heading: int | None  # The sentence that it stands under.


def find_places(text: str, spans: Sequence[Span], is_item: Sequence[bool]) -> Iterator[Place]:
    """A heading on a line of its own lasts until the next. A run-in one ends with its clause."""
    breaks = ["\n" in text[before[1] : after[0]] for before, after in pairwise(spans)]
    headings = _headings(text, spans, breaks, is_item)
    over_lines: int | None = None
    run_in: int | None = None
    for number, span in enumerate(spans):
        if run_in is not None and breaks[number - 1] and not is_item[number]:
            goes_on = _is_numbered(text, spans[run_in]) and not _is_numbered(text, span)
            run_in = run_in if goes_on else None
        if number in headings:
            over_lines, run_in = (number, None) if breaks[number] else (over_lines, number)
        yield Place(number in headings, over_lines if run_in is None else run_in)


def title_of(heading: str) -> str:
    return " ".join(heading.replace("\\", "").replace("*", "").split()).strip(_AROUND + ".:")


def _headings(
    text: str, spans: Sequence[Span], breaks: Sequence[bool], is_item: Sequence[bool]
) -> set[int]:
    titles = {
        number: "".join(_WORD.findall(text, *spans[number])).lower()
        for number, ends_line in enumerate(breaks)
        if (number == 0 or breaks[number - 1]) and _reads_as_heading(text, spans[number], ends_line)
    }
    counts = Counter(titles.values())

    def is_heading(number: int) -> bool:
        if counts[titles[number]] > 1 and not is_item[number]:  # As in a table of contents.
            return True
        if number + 1 in titles and number + 2 in titles:  # A list that has lost its bullets.
            return _is_numbered(text, spans[number]) and not is_item[number]
        # "Cookies" may be an item, or end a list of sentences.
        endings = text[spans[number - 1][1] - 1], text[spans[number][1] - 1]
        opens_section = _is_numbered(text, spans[number]) and not MARKER.match(
            text, *spans[number + 1]
        )
        return not is_item[number] or (endings[1] != "." and (endings[0] == "." or opens_section))

    return set(filter(is_heading, titles))


def _is_numbered(text: str, span: Span) -> bool:
    marker = MARKER.match(text, *span)
    return bool(marker and marker["number"])


def _reads_as_heading(text: str, span: Span, ends_line: bool) -> bool:
    if span[1] - span[0] > _LONGEST:
        return False
    line = text[slice(*span)].strip(_AROUND)
    marker = MARKER.match(line) or _PART.match(line)
    own = line[marker.end() :] if marker else line
    words = _WORD.findall(own)
    if not 0 < len(words) <= _MOST_WORDS or not words[0][0].isupper() or own[-1] in ",;!":
        return False
    if ends_line and marker and marker.lastgroup == "bullet":
        return False
    if _ASKS.match(own) and own[-1] not in ".:":
        return True
    is_title_case = own != own.upper() and all(word[0].isupper() for word in words if len(word) > 4)
    if _SAYS_SOMETHING.search(own):  # "No Refunds" is a heading, and "No refunds" may be all.
        is_title = own.istitle() or (bool(marker) and is_title_case and own[-1] != ".")
        return len(words) > 1 and is_title and not re.search(r"\d", own)
    if own[-1] not in ".:":
        return True
    return is_title_case or len(words) <= (_MOST_WORDS_IN_LOWER_CASE if marker else 2)
