"""Tells the numbers of sections and items from figures: a label stands in a sequence."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from gistline.errors import TooLargeError
from gistline.limits import MOST_NUMBERS
from gistline.text.texts import Span

type Place = tuple[int, ...]  # "4.2" is (4, 2), and "c" is (3,).

_NUMBER = re.compile(
    r"[\s*_\[|](?P<label>\(?(?:"
    r"(?P<digits>\d{1,3}(?>(?:\\?\.\d{1,2}){0,9}))(?:\\?[.)]|(?=[\s*_:\]]))(?![\d%])"
    r"|(?P<letters>[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})(?:\\?\)|\\?\.(?![^\s*_\]]))))"
)
_HEADING_WORD = r"(?P<word>(?:section|article|clause|part|§)\s+)?"
_OPENS_LINE = re.compile(rf"\n[\s*_#>•\[|+-]*{_HEADING_WORD}\Z", re.IGNORECASE)
_OPENS_PHRASE = re.compile(r"[.:;,|][\s*_\[\"”’)]*(?:(?:and|or)\s+)?\Z")
_UNIT = re.compile(
    r"\s*(?:[%€$£|]|(?:per|percent|usd|eur|gbp|[kmgt]b|million|(?:hour|day|week|month|year)s?)\b)",
    re.IGNORECASE,
)
_ROMAN = {
    "x" * tens + units: 10 * tens + value
    for tens in range(4)
    for value, units in enumerate(["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"])
}
_LOOK_BACK, _LOOK_AHEAD, _CONTEXT = 30, 100, 16  # Characters.


@dataclass(eq=False)
class Number:
    """Something shaped like a label."""

    match: re.Match[str]
    is_label: bool = False

    @property
    def span(self) -> Span:
        return self.match.start("label") - 1, self.match.end() - 1  # Less the padding.

    @cached_property
    def name(self) -> str:
        return (self.match["digits"] or self.match["letters"]).replace("\\", "").lower()

    @cached_property
    def context(self) -> str:
        following = self.match.string[self.match.end() : self.match.end() + _LOOK_AHEAD]
        return "".join(filter(str.isalpha, following))[:_CONTEXT].lower()

    def readings(self) -> list[tuple[str, Place]]:
        """Return each sequence that it could be in, and its place there. An "i" has two."""
        if self.match["digits"]:
            return [("digits", tuple(map(int, self.name.removesuffix(".0").split("."))))]
        case = "upper" if self.match["letters"].isupper() else "lower"
        letter = ascii_lowercase.find(self.name) + 1 if len(self.name) == 1 else None
        counts = {case: letter, f"{case} roman": _ROMAN.get(self.name)}
        return [(sequence, (count,)) for sequence, count in counts.items() if count]


def numbers_in(text: str) -> list[Number]:
    """Return all that is shaped like a label, and say of each whether it is one."""
    padded = f"\n{text}\n"
    numbers = []
    awaited: dict[tuple[str, Place], list[Number | None]] = defaultdict(list)
    for match in _NUMBER.finditer(padded):
        start, label = match.start("label"), match["label"]
        line = _OPENS_LINE.search(padded, max(0, start - _LOOK_BACK), start)
        if label.isdecimal() and not (line and line["word"]):
            continue
        numbers.append(number := Number(match))
        if len(numbers) > MOST_NUMBERS:
            raise TooLargeError(f"it has over {MOST_NUMBERS:,} numbered items, the limit")
        is_bracketed = label[-1] == ")" and not label[0].isdigit()
        is_set_off = line or is_bracketed or _OPENS_PHRASE.search(padded, max(0, start - 12), start)
        if not is_set_off or (label[-1].isdigit() and _UNIT.match(padded, match.end())):
            continue
        for sequence, place in number.readings():
            is_first = place == (1,)
            if waiting := awaited[sequence, place]:
                number.is_label = True
                if earlier := waiting.pop():
                    earlier.is_label = True
            number.is_label |= is_first and line is not None
            # Inside a line a sequence must start at the start, or any two figures could make one.
            if line or is_first or number.is_label:
                for following in _successors(place):
                    is_proof = len(following) >= len(place)  # A "10." proves nothing of "9.99".
                    awaited[sequence, following].append(number if is_proof else None)
    return numbers


def _successors(place: Place) -> Iterator[Place]:
    yield (*place, 1)
    for depth, number in enumerate(place):
        yield (*place[:depth], number + 1)
        if depth < len(place) - 1:
            yield (*place[:depth], number + 1, 1)
