"""Joins a paragraph's lines, and tells the hyphens that only break a word from real ones."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise

from gistline.scoring.readability import PART
from gistline.weights import SHIPPED, Weights

_COMMON, _RARE = 20_000, 30_000  # Places in the word list, which has the most frequent first.
_ENOUGH_BREAKS = 150  # Within so many lines, a program that breaks words has broken one.
_LONGEST_WORD = 100
_HYPHENATED_PREFIXES = {"non", "self"}
_PREFIXES = {"con", "dis", "mis", "un"}
_SUFFIXES = {"able", "al", "ed", "er", "es", "ing", "less", "ness"}

_WORD = re.compile(r"[^\W\d_]+")
_COMPOUND = re.compile(r"\b([^\W\d_]+)[-‐](?=([^\W\d_]+))")
_HEAD = re.compile(r"([^\W\d_]+)[-‐]$")
_ADDRESS = re.compile(r"://|www\.|@")
_UNSPACED = re.compile(r"(?:[^\s-][-‐–—/]|://\S+[?=&]|[\u3000-\u9fff\uff00-\uffef])$")


def join_lines(paragraphs: list[list[str]]) -> Iterator[str]:
    spelling = _Spelling(paragraphs)
    for lines in paragraphs:
        joined = "".join(spelling.ending(*pair) for pair in pairwise(lines)) + lines[-1]
        yield joined.replace("\xad", "")


class _Spelling:
    """How a document spells its words. Nothing is counted until a line ends in a hyphen."""

    def __init__(self, paragraphs: list[list[str]]) -> None:
        self.paragraphs = paragraphs

    def ending(self, line: str, following: str) -> str:
        """Return a line as it stands before the following one."""
        if line.endswith("\xad"):
            return line
        if not (halves := _halves(line, following)):
            is_attached = _UNSPACED.search(_last_word(line)) or re.match(r"—\S", following)
            return line if is_attached else line + " "
        if self._is_one_word(*halves):
            return line[:-1]
        is_suspended = re.match(r"(?:and|or|to) ", following)  # As in "pre- and post-sale".
        return line + " " if is_suspended else line

    def _is_one_word(self, head: str, tail: str) -> bool:
        looks_compound = len(head) == 1 or (tail[0].isupper() and not head.isupper())
        head, tail = head.lower(), tail.lower()
        whole, hyphenated = self._words[head + tail], self._compounds[head, tail]
        if whole or hyphenated:
            return whole > hyphenated
        if looks_compound:
            return False
        if self._is_word(head) and self._is_word(tail):
            is_closed = _place(head + tail) < _RARE and head not in _HYPHENATED_PREFIXES
            return self._breaks_words and (is_closed or _has_affix(head, tail))
        if head in _HYPHENATED_PREFIXES and len(tail) > 5:
            return False
        return head + tail in _places() or self._breaks_words

    def _is_word(self, letters: str) -> bool:
        is_listed = _place(letters) < _COMMON or (len(letters) > 4 and letters in _places())
        return is_listed or self._words[letters] > 0

    @cached_property
    def _breaks(self) -> list[tuple[str, str]]:
        pairs = (pair for lines in self.paragraphs for pair in pairwise(lines))
        found = filter(None, (_halves(*pair) for pair in pairs))
        return [(head.lower(), tail.lower()) for head, tail in found]

    @cached_property
    def _text(self) -> str:
        return "\n".join(line for lines in self.paragraphs for line in lines).lower()

    @cached_property
    def _words(self) -> Counter[str]:
        halves = Counter(half for halves in self._breaks for half in halves)
        return Counter(_WORD.findall(self._text)) - halves

    @cached_property
    def _compounds(self) -> Counter[tuple[str, str]]:
        return Counter(_COMPOUND.findall(self._text))

    @cached_property
    def _breaks_words(self) -> bool:
        """Say whether the document may break words at all, which most don't."""
        return sum(len(lines) - 1 for lines in self.paragraphs) < _ENOUGH_BREAKS or any(
            (head + tail in _places() or head + tail in self._words)
            and not (self._is_word(head) and self._is_word(tail))
            for head, tail in self._breaks
        )


def _halves(line: str, following: str) -> tuple[str, str] | None:
    """Return the letters on both sides of a hyphen that ends a line."""
    if not line.endswith(("-", "‐")):
        return None
    last_word = _last_word(line)
    head, tail = _HEAD.search(last_word), _WORD.match(following)
    is_address = _ADDRESS.search(last_word + following.partition(" ")[0])
    return (head[1], tail[0]) if head and tail and not is_address else None


def _last_word(line: str) -> str:
    return line[-_LONGEST_WORD:].rpartition(" ")[2]


def _has_affix(head: str, tail: str) -> bool:
    """The word list has some affixes as words, and lacks some forms of the words it has."""
    is_plural = tail.endswith("s") and _place(head + tail[:-1]) < _RARE
    return is_plural or head in _PREFIXES or tail in _SUFFIXES


def _place(word: str) -> int:
    return _places().get(word, _RARE)


@cache
def _places() -> dict[str, int]:
    return {word: at for at, word in enumerate(Weights.load(SHIPPED, PART).vocabulary.words)}
