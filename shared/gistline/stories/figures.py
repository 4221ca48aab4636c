"""Finds the figures that a sentence gives: tolls, and counts of other things."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from gistline.compiled import Keys
from gistline.messages import Figure
from gistline.text.stop_words import STOP_WORDS
from gistline.text.vocabulary import flag_table

IS_NUMBER, IS_TOLL = 1, 2


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: value for value, word in enumerate(_UNITS.split(), 1)}
_SPELLED |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALES["trillion"] = 1e12

TOLLS = {
    "dead": "kill kills killed killing dead die dies died death deaths fatalities lives bodies",
    "hurt": "injure injures injured injuring injuries wounds wounded wounding hurt",
    "missing": "missing unaccounted",
    "displaced": "displaced evacuated homeless",
    "arrested": "arrested arrests detained",
}
_TOLL_OF = {word: toll for toll, words in TOLLS.items() for word in words.split()}
_TAKES_OBJECT = _set("kill kills killing injure injures injuring wounds wounding")
_ANYONE = _set("people person persons others other more residents victims")
_BEFORE_TOLL = _ANYONE | _set(
    """are is was were be been has have had now still also remain remained remains confirmed
    reported feared believed known thought found left listed as to so far already since seriously
    critically badly lost their"""
)
_AMOUNTS = _set("percent $ £ € dollars pounds euros points")
VAGUE = _ANYONE | _AMOUNTS  # What these count, only the words around them tell.
_MONTHS = _set(
    """january february march april may june july august september october november december jan
    feb aug sept oct nov dec"""
)
_NOT_AFTER = _MONTHS | _set("from previous initial among including aged age no")
_NOT_BEFORE = _MONTHS | _set(
    """second seconds minute minutes hour hours day days week weeks month months year years decades
    time times a p am pm of"""
)
_RECALLING = _set("earlier previously initially")
_EMPTY = STOP_WORDS | VAGUE | _set(", ; least nearly almost around said")
_REACH = 5  # Words.
_MOST = 16

_TOKEN = re.compile(r"\d[\w.,:]*\w(?:-\w+)*|\d(?:-\w+)+|\w+(?:-\d+)?|[$£€,;]")
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3}){1,4}|\d{1,15}(?:\.\d{1,6})?")
_HISTORY = re.compile(r"in (?:19|20)\d\d|last (?:year|month)|years ago")


def figures_in(lines: Iterable[tuple[int, str]]) -> list[Figure]:
    """Take each line with its number, and return the first few figures."""
    return list(islice((each for line in lines for each in _figures_of(*line)), _MOST))


@cache
def figure_cues() -> Keys:
    """By these, and by digits, a kernel can tell which lines are worth reading."""
    return flag_table({IS_NUMBER: " ".join(_SPELLED), IS_TOLL: " ".join([*_TOLL_OF, "toll"])})


def _figures_of(line: int, text: str) -> Iterator[Figure]:
    text = text.lower().replace("%", " percent").replace("per cent", "percent")
    if _HISTORY.search(text):
        return
    words = _TOKEN.findall(text)
    for at in [at for at, word in enumerate(words) if word in _SPELLED or word[0].isdigit()]:
        before, after = words[max(0, at - 3 * _REACH) : at], words[at + 1 : at + 2 * _REACH]
        last = before[-1] if before else ""
        if last in _NOT_AFTER or last in _SPELLED or not (value := _take_value(words[at], after)):
            continue
        if last in _AMOUNTS:
            after.insert(0, last)
        following = after[0] if after else ","
        if following in _NOT_BEFORE or not _RECALLING.isdisjoint(before):
            continue
        if value.is_integer() and following not in _AMOUNTS and (toll := _toll_of(before, after)):
            yield Figure(line, toll, value, [following] if _names_some(following) else [])
        elif (
            value != 1
            and not _is_year(words[at])
            and (following in VAGUE or following not in _EMPTY)
        ):
            subject = next(
                (each for each in after[:2] if each in VAGUE or _names_some(each)), following
            )
            near = before[-_REACH:] + after[:_REACH]
            yield Figure(
                line,
                subject,
                value,
                [each for each in near if each not in _EMPTY and each != subject],
            )


def _take_value(word: str, after: list[str]) -> float | None:
    """Read a number, and take the words that belong to it off those that follow."""
    if word in _SPELLED:
        value = float(_SPELLED[word])
        if value >= 20 and after and _SPELLED.get(after[0], 10) < 10:
            value += _SPELLED[after.pop(0)]
    elif _NUMBER.fullmatch(word):
        value = float(word.replace(",", ""))
    else:
        return None
    return value * _SCALES[after.pop(0)] if after and after[0] in _SCALES else value


def _is_year(word: str) -> bool:
    return len(word) == 4 and word.startswith(("19", "20"))


def _names_some(word: str) -> bool:
    """Say whether it is a plural, and more telling than "people"."""
    is_plural = word.endswith("s") or word in ("children", "men", "women")
    return is_plural and not (word in _BEFORE_TOLL or word in _TOLL_OF or word in STOP_WORDS)


def _toll_of(before: list[str], after: list[str]) -> str | None:
    """Read "12 people have died", else "killing at least 12", else "the toll has risen to 12"."""
    for place, word in enumerate(after[: _REACH + 1]):
        if word in _TOLL_OF and word not in _TAKES_OBJECT:
            follows = "".join(after[place + 1 : place + 2])  # "Two bombs killed 12".
            is_subject = word == "killed" and (follows.isdigit() or follows in _SPELLED)
            return None if is_subject else _TOLL_OF[word]
        if word not in _BEFORE_TOLL and not any(map(_names_some, after[place:2])):
            break
    is_counted = bool(after) and _names_some(after[0])  # "Killed 5 and razed 90 homes".
    has_risen = not is_counted and before[-1:] == ["to"]
    is_total = has_risen or (not is_counted and "toll" in before)
    for word in reversed(before if is_total else before[-4:]):
        if word in _TOLL_OF or word == "toll":
            return _TOLL_OF.get(word, "dead")
        is_another = word in _SPELLED or word.isdigit()
        if (is_another and not has_risen) or (word in ("and", ",") and not is_total):
            break
    return None
