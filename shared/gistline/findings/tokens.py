"""Turns a passage into the numbers that the classifier reads.

A token is twice its word's place in the list, plus one where the word stands in a denial.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from gistline.findings.clauses import Passage
from gistline.findings.denial import find_denied

RESERVED = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")  # The first words of the list.
UNKNOWN = 1  # A word.
END_OF_HEADING, END_OF_LEAD = 4, 6  # Tokens.

_WORD = re.compile(r"[^\W\d_]+|\d+|[^\s*#_\\`]")
_SAME = str.maketrans("’‘“”–—•·", "''\"\"----")
_MOST = 1000  # Only a run of signs makes a sentence longer.
_CONTEXTS_KEPT = 8  # Neighbours share theirs.


class Tokens(NamedTuple):
    context: list[int]  # Of the heading and the lead-in.
    own: list[int]

    def size(self) -> int:
        return len(self.context) + len(self.own)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower() if text.isascii() else text.lower().translate(_SAME))


def tokens_of(passages: Iterable[Passage], numbers: Mapping[str, int]) -> Iterator[Tokens]:
    def numbered(words: list[str], marks: Iterable[bool]) -> list[int]:
        pairs = zip(map(numbers.get, words, repeat(UNKNOWN)), marks, strict=False)
        return [2 * number + is_denied for number, is_denied in pairs]

    @lru_cache(_CONTEXTS_KEPT)
    def context_of(*parts: str) -> tuple[list[int], bool]:
        heading, lead = (words_of(part)[:_MOST] for part in parts)
        in_lead = find_denied(lead)
        context = [*numbered(heading, repeat(False)), END_OF_HEADING, *numbered(lead, in_lead)]
        return [*context, END_OF_LEAD], bool(lead) and in_lead[-1]

    for heading, lead, own in passages:
        context, ends_in_denial = context_of(heading, lead)
        words = words_of(own)[:_MOST]
        yield Tokens(context, numbered(words, find_denied(words, ends_in_denial)) or [END_OF_LEAD])
