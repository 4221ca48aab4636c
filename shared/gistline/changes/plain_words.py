"""Puts words in one form, so that "don't" is "do not" and "thirty (30)" is "30"."""

import re
from collections.abc import Iterable
from pathlib import Path

_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {
    **{word: str(number) for number, word in enumerate(_SMALL.split(), 1)},
    **{word: str(10 * number) for number, word in enumerate(_TENS.split(), 2)},
}
_MAGNITUDES = {"hundred": "00", "thousand": "000"}
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)|(?<=\d)\.00\b")
_VERBS = "do does did is are was were has have had could should would must"
_LINES = Path(__file__).with_name("synonyms.txt").read_text("utf-8").splitlines()
_GROUPS = [line.split(", ") for line in _LINES if not line.startswith("#")]
_SYNONYMS: dict[tuple[str, ...], list[str]] = {
    **{(f"{verb}nt",): [verb, "not"] for verb in _VERBS.split()},
    **{tuple(other.split()): first.split() for first, *others in _GROUPS for other in others},
}
_OPENERS = {phrase[0] for phrase in _SYNONYMS}
_LONGEST = max(map(len, _SYNONYMS))


def plain_words(folded: Iterable[str]) -> list[str]:
    """`folded` are a version's words, in which a semicolon ends each run of digits."""
    words, at = _with_digits(folded), 0
    plain: list[str] = []
    while at < len(words):
        lengths = range(_LONGEST, 0, -1) if words[at] in _OPENERS else ()
        phrases = (tuple(words[at : at + length]) for length in lengths)
        phrase = next((each for each in phrases if each in _SYNONYMS), (words[at],))
        plain += _SYNONYMS.get(phrase, phrase)
        at += len(phrase)
    return plain


def _with_digits(folded: Iterable[str]) -> list[str]:
    words = [""]
    for word in folded:
        last = words[-1]
        if ";" in word:
            figure = _THOUSANDS.sub("", word.replace(";", ""))
            words += [figure] * (figure != last)
        elif word in _MAGNITUDES and len(last) < 5 and last.isdecimal():
            words[-1] += _MAGNITUDES[word]
        elif not (digits := _NUMBERS.get(word)):
            words.append(word)
        elif last.isdecimal() and last.endswith("0" * len(digits)):  # As in "twenty-four".
            words[-1] = last[: -len(digits)] + digits
        else:
            words += [digits] * (digits != last)
    return words[1:]
