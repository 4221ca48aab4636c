"""Marks that move a sentence's end away from its stop: quotation marks, citations, and Greek's."""

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Keys, step
from gistline.text.characters import LOWER, QUOTE, SPACE, STOP
from gistline.text.roles import SPEECH
from gistline.text.vocabulary import has_flag
from gistline.text.words import Words

_LONGEST_SLOGAN = 9  # Words.
_LONGEST_CITATIONS = 8  # Words, as in "[1][2][citation needed]".
_FIRST_GREEK, _LAST_GREEK = 0x370, 0x3FF


@step
def is_inside_slogan(words: Words, word: int, opening: int, last: int, roles: Keys) -> bool:
    """Recognize the first stop in: the "Fish. Eat more." campaign. Speech is split all the same."""
    first = word
    while not _opens_quotation(words, first):
        if first == opening or word - first == _LONGEST_SLOGAN:
            return False
        first -= 1
    for final in range(first, min(first + _LONGEST_SLOGAN, last + 1)):
        if _closes_quotation(words, final, last):
            is_speech = first == opening or has_flag(roles, words.key[first - 1], SPEECH)
            goes_on = final < last and words.kinds[words.start[final + 1]] & LOWER
            return final > word and (not is_speech or bool(goes_on))
    return False


@step
def _opens_quotation(words: Words, word: int) -> bool:
    at = words.start[word]
    mark, before = words.kinds[at - 1], words.kinds[at - 2]  # The texts end with a line break.
    return bool(mark & QUOTE and before & SPACE)


@step
def _closes_quotation(words: Words, word: int, last: int) -> bool:
    at = words.end[word]
    while not words.kinds[at] & SPACE:
        if word < last and at + 1 == words.start[word + 1]:  # The apostrophe of "we're".
            return False
        if words.kinds[at] & QUOTE:
            return True
        at += 1
    return False


@step
def stop_before_citation(codes: NDArray[np.uint32], words: Words, word: int, opening: int) -> int:
    """If a word is the 2 of "1930.[1][2]", return the word with the stop; otherwise -1."""
    if codes[words.end[word]] == ord("]"):
        for before in range(word - 1, max(opening, word - _LONGEST_CITATIONS) - 1, -1):
            opens = codes[words.start[before + 1] - 1] == ord("[")
            if opens and codes[words.end[before]] != ord("]"):
                return before if words.gap[before] & (STOP | SPACE) == STOP else -1
    return -1


@step
def is_greek_question(codes: NDArray[np.uint32], words: Words, word: int) -> bool:
    mark, letter = codes[words.end[word]], codes[words.end[word] - 1]
    return bool(mark == ord(";") and _FIRST_GREEK <= letter <= _LAST_GREEK)
