"""What is left of an edit once order, inflection and spelling are set aside."""

import re
from collections import Counter
from typing import Literal

from rapidfuzz.distance import OSA

from gistline.changes.plain_words import plain_words
from gistline.changes.stakes import with_currency_signs
from gistline.text.stop_words import STOP_WORDS

WordClass = Literal["address", "number", "force", "grammar", "name", "content"]

_FORCE = """may will must can should only always all any some solely except unless or before after
    not no we us you least most less over within"""
_FORCEFUL = frozenset(_FORCE.split())
_FILLERS = frozenset(["a", "an", "the", "that", "which", "hereby", "please"])
_ADDRESS = re.compile(r"@|\w\.[^\W\d]{2}|//|\A(?:www|com|org|https?)\b")
_BRAND = re.compile(r"\d+[a-z]{7,}|[a-z]{4,}\d+")
_POINTER = re.compile(r"[\u2190-\u21ff©®™/]+|<<+|>>+")
_ENDING = re.compile(r"(?<=\w{3})(?:ions?|ing|ed|es|e|s)\Z")
_CAPITALIZED = re.compile(r"(?<![.!?] )(?<!\A)\b[A-Z]\w*")
_PARTY = re.compile(r"(?:ee|[eo]r)s?\Z")  # "Licensee" is no slip for "licensor".
_MOST_SLIPS = 6  # Words on each side among which misspellings are looked for.
_LAST_ALPHABET = "\u052f"  # In later scripts, one character can be a whole word.


class Difference:
    def __init__(self, old: list[str], new: list[str], as_written: str, is_english: bool) -> None:
        """`old` and `new` are the folded words of the clauses that are `as_written`."""
        self.old, self.new = (with_currency_signs(plain_words(each)) for each in (old, new))
        gone, came = _surplus(self.old, self.new), _surplus(self.new, self.old)
        if max(len(gone), len(came)) <= _MOST_SLIPS:
            gone, came = _unless_slips(gone, came), _unless_slips(came, gone)
        self.gone, self.came = gone, came
        has_names = is_english and not as_written.isupper()  # German capitalizes every noun.
        self._names = set(map(str.lower, _CAPITALIZED.findall(as_written) if has_names else ()))

    @property
    def says_the_same(self) -> bool:
        """Whether a rewording touched only articles, addresses and how a word or sum is put."""
        if not (self.old and self.new):
            return False
        old, new = (
            [word for word in words if word not in _FILLERS and not _ADDRESS.search(word)]
            for words in (self.old, self.new)
        )
        return old == new

    def class_of(self, word: str) -> WordClass:
        if not word.isalpha():
            if _ADDRESS.search(word):
                return "address"
            if any(map(str.isdecimal, word)):
                return "name" if _BRAND.fullmatch(word) else "number"
            if _POINTER.fullmatch(word):
                return "grammar"
        if word in _FORCEFUL:
            return "force"
        if word in STOP_WORDS:
            return "grammar"
        return "name" if word in self._names else "content"


def stem(word: str) -> str:
    return _ENDING.sub("", word)


def _surplus(words: list[str], others: list[str]) -> list[str]:
    own, theirs = Counter(words), Counter(others)
    stems = Counter(map(stem, (theirs - own).elements()))
    surplus = []
    for word in (own - theirs).elements():
        if stems and stems[root := stem(word)]:
            stems[root] -= 1
        else:
            surplus.append(word)
    return surplus


def _unless_slips(words: list[str], others: list[str]) -> list[str]:
    return [word for word in words if not any(_is_slip(word, other) for other in others)]


def _is_slip(word: str, other: str) -> bool:
    both = word + other
    if len(both) < 11 or not both.isalpha() or max(both) > _LAST_ALPHABET:
        return False
    if _PARTY.search(word) and _PARTY.search(other) and word[-3:] != other[-3:]:
        return False
    return OSA.distance(word, other, score_cutoff=1) <= 1
