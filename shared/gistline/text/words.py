"""Finds words: runs of letters and digits, each known by a 64-bit key of its lower-case form."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Flags, Ints, Keys, between, bounds_of, kernel, step
from gistline.text.characters import IDEOGRAPH, LAST_CODE, WORD, Characters, code_points

_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Words(NamedTuple):
    start: Ints
    end: Ints
    key: Keys
    gap: Flags  # Every kind of character between this word and the next.
    kinds: Flags  # The kind of each character of the whole text.


@step
def extend_key(key: np.uint64, more: np.uint64) -> np.uint64:
    return ((key ^ (key >> np.uint64(29))) + np.uint64(more)) * _MIXER


@step
def pair_key(first: np.uint64, second: np.uint64) -> np.uint64:
    return extend_key(extend_key(np.uint64(0), first), second)


@step
def find_words(codes: NDArray[np.uint32], characters: Characters) -> Words:
    """Find the words in code points that end with white space."""
    kind_of, lower_case = characters
    size = np.uint64(len(codes))
    kinds = np.empty(len(codes), np.uint16)
    for place in range(size):
        kinds[place] = kind_of[min(codes[place], np.uint32(LAST_CODE))]
    most = _most_words(kinds)
    start, end = np.empty(most, np.int32), np.empty(most, np.int32)
    keys, gaps = np.empty(most, np.uint64), np.empty(most, np.uint16)

    count = at = np.uint64(0)
    one = np.uint64(1)
    while at < size and not kinds[at] & WORD:
        at += one
    while at < size:
        start[count] = at
        key = extend_key(np.uint64(0), lower_case[codes[at]])
        is_whole, at = kinds[at] & IDEOGRAPH, at + one
        while not is_whole and kinds[at] & WORD and not kinds[at] & IDEOGRAPH:
            key = extend_key(key, lower_case[codes[at]])
            at += one
        end[count], keys[count] = at, key
        gap = 0
        while at < size and not kinds[at] & WORD:
            gap |= kinds[at]
            at += one
        gaps[count] = gap
        count += one
    return Words(start[:count], end[:count], keys[:count], gaps[:count], kinds)


@step
def _most_words(kinds: Flags) -> int:
    """Count the places where a word may end, which is cheaper than room for one at each."""
    count = 0
    for at in range(len(kinds) - 1):
        goes_on = (kinds[at + 1] & WORD != 0) & ((kinds[at] | kinds[at + 1]) & IDEOGRAPH == 0)
        count += (kinds[at] & WORD != 0) & (not goes_on)
    return count


@step
def first_word_from(word_start: Ints, places: Ints) -> Ints:
    """Return the number of the first word at or after each of some places, which are in order."""
    numbers, word = np.empty(len(places), np.int32), np.uint64(0)
    for at in range(len(places)):
        while word < len(word_start) and word_start[word] < places[at]:
            word += np.uint64(1)
        numbers[at] = word
    return numbers


def keys_of(words: Sequence[str]) -> Keys:
    """Return the keys of words exactly as they are spelled, capitals and all."""
    codes = code_points("".join(words)).astype(np.uint64)
    return run_keys(codes, bounds_of(list(map(len, words))))


@kernel
def run_keys(items: Keys, bounds: Ints) -> Keys:
    """Return one key for each run: of characters, that is a word; of words, a sentence."""
    keys = np.empty(len(bounds) - 1, np.uint64)
    for run in range(len(keys)):
        key = np.uint64(0)
        for at in between(bounds[run], bounds[run + 1]):
            key = extend_key(key, items[at])
        keys[run] = key
    return keys


@kernel
def pair_keys(keys: Keys) -> Keys:
    """Return a key for each word together with the next."""
    pairs = np.zeros(len(keys), np.uint64)
    for word in range(len(keys) - 1):
        pairs[word] = pair_key(keys[word], keys[word + 1])
    return pairs
