"""The figures that a sentence gives, and whether a later report has overtaken them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gistline.text.stop_words import STOP_WORDS

_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: value for value, word in enumerate(_UNITS.split(), 1)}
_SPELLED |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_SPELLED |= {"dozen": 12, "dozens": 24, "hundreds": 200, "thousands": 2000}
_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_TOLL_WORDS = {
    "dead": "kill kills killed killing dead die dies died death deaths fatalities lives bodies",
    "hurt": "injure injures injured injuring injuries wounds wounded wounding hurt",
    "missing": "missing unaccounted",
}
_TOLLS = {word: toll for toll, words in _TOLL_WORDS.items() for word in words.split()}


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ANYONE = _set("people person persons others other more residents victims")
_BETWEEN = _ANYONE | _set(
    """of are is was were be been has have had now still also remain remained remains confirmed
    reported feared believed known thought found left listed as to so far already since seriously
    critically badly lost their"""
)
_NO_COUNT = _set(
    """second seconds minute minutes hour hours day days week weeks month months year years decades
    time times a p am pm january february march april may june july august september october
    november december jan feb aug sept oct nov dec"""
)
_VAGUE = _ANYONE | _set("percent % $ £ € dollars pounds euros points")
_LOOKS_BACK = _set("from than earlier previous initial among including")
_REACH = 5  # Words.

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*[^\W_]*(?:-\w+)*|\w+|[$£€%,;]")
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3}){1,4}|\d{1,15}(?:\.\d{1,6})?")
_HISTORY = re.compile(
    r"\b(?:in (?:19|20)\d\d|(?:19|20)\d\d,? \w+ (?:that|which)|last (?:year|month)|years ago)\b"
)


class Figure(NamedTuple):
    subject: str  # A toll, or else the word for what is counted.
    value: float
    context: frozenset[str]  # Of a toll, whom it counts unless everyone; else the words around.

    def updates(self, old: "Figure") -> bool:
        """Say whether this counts the same thing, whatever its value."""
        if self.subject != old.subject:
            return False
        if self.subject in _TOLL_WORDS:  # "Two firemen died" says nothing of the other dead.
            return self.value >= old.value or self.context <= old.context
        return self.subject not in _VAGUE or not self.context.isdisjoint(old.context)


def figures_in(text: str) -> list[Figure]:
    text = text.lower()
    words = _TOKEN.findall(text)
    numbers = [at for at, word in enumerate(words) if word in _SPELLED or word[0].isdigit()]
    if not numbers or _HISTORY.search(text):
        return []
    return [figure for at in numbers if (figure := _figure_at(words, at))]


def is_overtaken(figures: Iterable[Figure], later: Sequence[Sequence[Figure]]) -> bool:
    """`later` has the figures of each later report, the newest first."""
    for figure in figures:
        for report in later:
            if values := [each.value for each in report if each.updates(figure)]:
                if figure.value not in values:
                    return True
                break
    return False


def is_toll(figure: Figure) -> bool:
    return figure.subject in _TOLL_WORDS


def _figure_at(words: list[str], at: int) -> Figure | None:
    word, before, after = words[at], words[max(0, at - 3 * _REACH) : at], words[at + 1 :]
    last = before[-1] if before else ""
    if word in _SPELLED:
        value = float(_SPELLED[word])
    elif _NUMBER.fullmatch(word):
        value = float(word.replace(",", ""))
    else:
        return None
    if after and value >= 20 and word in _SPELLED and _SPELLED.get(after[0], 10) < 10:
        value += _SPELLED[after.pop(0)]
    if after and after[0] in _SCALES:
        value *= _SCALES[after.pop(0)]
    is_recalled = last in _LOOKS_BACK - {"than"} or not _RECALLING.isdisjoint(before)
    if (
        is_recalled
        or last in _SPELLED
        or (not _NO_COUNT.isdisjoint([last, *after[:1]]) and last != "a")
    ):
        return None
    if last in _VAGUE - _ANYONE:
        after.insert(0, last)
    if value.is_integer() and (toll := _toll_of(before, after)):
        return Figure(toll, value, frozenset(each for each in after[:1] if _names_some(each)))
    if value == 1 or (len(word) == 4 and 1900 <= value <= 2100):
        return None
    nouns = [each for each in after[:2] if each not in STOP_WORDS and each not in ",;"]
    if not nouns or nouns[0] != after[0]:
        return None
    subject = next((each for each in nouns if each in _VAGUE or each.endswith("s")), nouns[0])
    around = frozenset(before[-_REACH:] + after[:_REACH]) - STOP_WORDS - _VAGUE - {",", ";"}
    return Figure("percent" if subject == "%" else subject, value, around)


_RECALLING = _set("earlier previously initially")


def _names_some(word: str) -> bool:
    is_plural = word.endswith("s") or word in ("children", "men", "women")
    return is_plural and word not in _BETWEEN and word not in _TOLLS and word not in STOP_WORDS


def _toll_of(before: list[str], after: list[str]) -> str | None:
    """Read "12 people have died", else "killing at least 12", else "the toll has risen to 12"."""
    for place, word in enumerate(after[: _REACH + 1]):
        if word in _TOLLS and (place == 0 or word not in _ACTS or after[place - 1] in _BETWEEN):
            return _TOLLS[word]
        if word not in _BETWEEN and not (place < 2 and any(map(_names_some, after[place:2]))):
            break
    if after and after[0] in _VAGUE - _ANYONE:
        return None
    is_total = before[-1:] in (["to"], ["at"]) or not {"toll", "number"}.isdisjoint(before)
    for word in reversed(before if is_total else before[-4:]):
        if word in _TOLLS or word == "toll":
            return _TOLLS.get(word, "dead")
        if word in _SPELLED or (word[0].isdigit() and not is_total):
            break
    return None


_ACTS = _set("kill kills killing injure injures injuring wounds wounding")
