"""Turns a passage into the numbers that the classifier reads.

A token is twice its word's place in the list, plus one where the word stands in a denial.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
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
_AT_ONCE = 12_000  # Tokens, to bound the memory.


class Tokens(NamedTuple):
    context: list[int]  # Of the heading and the lead-in.
    own: list[int]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().translate(_SAME))


def tokens_of(passage: Passage, numbers: Mapping[str, int]) -> Tokens:
    heading, lead, own = (words_of(part)[:_MOST] for part in passage)
    in_lead = find_denied(lead)
    in_own = find_denied(own, bool(lead) and in_lead[-1])

    def numbered(words: list[str], marks: Iterable[bool]) -> list[int]:
        pairs = zip(words, marks, strict=False)
        return [2 * numbers.get(word, UNKNOWN) + is_denied for word, is_denied in pairs]

    context = [*numbered(heading, repeat(False)), END_OF_HEADING, *numbered(lead, in_lead)]
    return Tokens([*context, END_OF_LEAD], numbered(own, in_own) or [END_OF_LEAD])


def batches_of(passages: Iterable[Passage], numbers: Mapping[str, int]) -> Iterator[list[Tokens]]:
    batch: list[Tokens] = []
    size = 0
    for passage in passages:
        batch.append(tokens_of(passage, numbers))
        size += sum(map(len, batch[-1]))
        if size >= _AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
