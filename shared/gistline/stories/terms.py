"""An article as its heaviest terms: stems, and pairs of them.

A term is 32 bits: a key of 24 and a weight of 8. An article's terms are in order, and their weights
make a vector of length 255.
"""

import binascii

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Indices, kernel
from gistline.stories.lexicon import Stemmed
from gistline.text.vocabulary import number_distinct
from gistline.text.words import pair_key

MOST_TERMS = 64
WEIGHT_BITS = 8
FULL_WEIGHT = (1 << WEIGHT_BITS) - 1

_KEY_BITS = 32 - WEIGHT_BITS
_MOST_WORDS = 500
_TITLE_COUNT = 2.0  # How often a word of the title counts.
_HALF_AT = 150  # A word that stands here counts half as much as the first.
_PAIR_SHARE = 0.5


def terms_of(title: Stemmed, text: Stemmed) -> Indices:
    weighed = _weigh(title, text)
    weighed.sort()
    terms = _pack(weighed[-MOST_TERMS:])
    terms.sort()
    return terms


def as_text(numbers: Indices) -> str:
    return binascii.b2a_base64(numbers.astype("<u4", copy=False).data, newline=False).decode()


def from_text(text: str) -> Indices:
    return np.frombuffer(binascii.a2b_base64(text), "<u4").astype(np.uint32)


@kernel
def _weigh(title: Stemmed, text: Stemmed) -> NDArray[np.int64]:
    """Return each term's weight in thousandths, above its key.

    It weighs as its words do, times the root of its count.
    """
    room = 2 * (min(len(title.keys), _MOST_WORDS) + min(len(text.keys), _MOST_WORDS))
    keys, weights, counts = np.empty(room, np.uint64), np.empty(room), np.empty(room)
    size = 0
    for part, words in enumerate((title, text)):
        last = -1  # Pairs pass over stop words.
        for word in range(min(len(words.keys), _MOST_WORDS)):
            if not words.weights[word]:
                continue
            count = 1 / (1 + word / _HALF_AT) if part else _TITLE_COUNT
            if not words.is_ideograph[word]:  # It takes two to make a word.
                keys[size], weights[size] = words.keys[word], words.weights[word]
                counts[size] = count
                size += 1
            if last >= 0:
                keys[size], counts[size] = pair_key(words.keys[last], words.keys[word]), count
                weights[size] = _PAIR_SHARE * (words.weights[last] + words.weights[word]) / 2
                size += 1
            last = word

    numbers, first_seen, _ = number_distinct(keys[:size], np.array([0, size], np.int32))
    weighed, totals = np.empty(len(first_seen), np.int64), np.zeros(len(first_seen))
    for at in range(size):
        totals[numbers[at]] += counts[at]
    for term, at in enumerate(first_seen):
        weight = 1 + int(1000 * weights[at] * np.sqrt(totals[term]))
        weighed[term] = weight << _KEY_BITS | np.int64(keys[at] >> np.uint64(64 - _KEY_BITS))
    return weighed


@kernel
def _pack(weighed: NDArray[np.int64]) -> Indices:
    terms, square = np.empty(len(weighed), np.uint32), 0.0
    for each in weighed:
        square += (each >> _KEY_BITS) ** 2
    for at, each in enumerate(weighed):
        share = max(1, round(FULL_WEIGHT * (each >> _KEY_BITS) / np.sqrt(square)))
        terms[at] = each % (1 << _KEY_BITS) << WEIGHT_BITS | share
    return terms
