"""An article as its heaviest terms: stems, and pairs of them.

A term is 32 bits: a key of 24 and a weight of 8. An article's terms are in order, and their weights
make a vector of length 255.
"""

import binascii

import numpy as np

from gistline.compiled import Floats, Indices, Keys, kernel
from gistline.stories.lexicon import Stemmed
from gistline.text.vocabulary import number_distinct
from gistline.text.words import pair_key

MOST_TERMS = 64
WEIGHT_BITS = 8
FULL_WEIGHT = (1 << WEIGHT_BITS) - 1

_MOST_WORDS = 500
_TITLE_COUNT = 2.0  # How often a word of the title counts.
_HALF_AT = 150  # A word that stands here counts half as much as the first.
_PAIR_SHARE = 0.5


def terms_of(title: Stemmed, text: Stemmed) -> Indices:
    keys, weights = _weigh(title, text)
    heaviest = (-weights).argsort(kind="stable")[:MOST_TERMS]
    return np.sort(_pack(keys[heaviest], weights[heaviest]))


def as_text(numbers: Indices) -> str:
    return binascii.b2a_base64(numbers.astype("<u4", copy=False).data, newline=False).decode()


def from_text(text: str) -> Indices:
    return np.frombuffer(binascii.a2b_base64(text), "<u4").astype(np.uint32)


@kernel
def _weigh(title: Stemmed, text: Stemmed) -> tuple[Keys, Floats]:
    """A term weighs as its words do, times the root of its count."""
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
    distinct, totals = np.empty(len(first_seen), np.uint64), np.zeros(len(first_seen), np.float32)
    for at in range(size):
        totals[numbers[at]] += counts[at]
    for term, at in enumerate(first_seen):
        distinct[term], totals[term] = keys[at], weights[at] * np.sqrt(totals[term])
    return distinct, totals


@kernel
def _pack(keys: Keys, weights: Floats) -> Indices:
    terms, square = np.empty(len(keys), np.uint32), 0.0
    for weight in weights:
        square += weight * weight
    for at in range(len(keys)):
        share = max(1, round(FULL_WEIGHT * weights[at] / np.sqrt(square)))
        terms[at] = np.int64(keys[at] >> np.uint64(32 + WEIGHT_BITS)) << WEIGHT_BITS | share
    return terms
