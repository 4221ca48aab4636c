"""Sent2Vec (Pagliardini et al. 2018): a sentence is the mean of its words and their n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, Ints, bounds_of, kernel
from gistline.text.texts import Texts
from gistline.text.vocabulary import UNKNOWN, Vocabulary
from gistline.text.words import keys_of
from gistline.weights import Weights

PART = "sent2vec"
_NGRAM_MULTIPLIER = np.uint64(116049371)


@dataclass(frozen=True)
class Sent2Vec:
    name: str
    vocabulary: Vocabulary
    rows: NDArray[Any]  # One for each word, then the buckets that n-grams hash into.
    scales: Floats  # Of each row, since rows may be quantized.
    longest_ngram: int = 1
    buckets: int = 0
    is_parallel = False

    @classmethod
    def load(cls, folder: Path) -> Sent2Vec:
        weights = Weights.load(folder, PART)
        arrays = weights.arrays
        return cls(weights.facts["name"], weights.vocabulary, arrays["rows"], arrays["scales"])

    def encode(self, texts: Texts) -> Floats:
        return self._pool(texts.word_ids(self.vocabulary), texts.layout.first_word)

    def encode_tokens(self, tokens: Sequence[str]) -> Floats:
        """Return the vector of tokens taken as they are, as the authors' program does."""
        vectors = self._pool(self.vocabulary.ids(keys_of(tokens)), bounds_of([len(tokens)]))
        return vectors.ravel()

    def _pool(self, ids: Ints, first_word: Ints) -> Floats:
        if self.longest_ngram > 1:
            ids, first_word = _with_ngrams(
                ids, first_word, self.longest_ngram, len(self.vocabulary), self.buckets
            )
        return _mean_rows(self.rows, self.scales, ids, first_word)


@kernel
def _mean_rows(rows: NDArray[Any], scales: Floats, ids: Ints, first_id: Ints) -> Floats:
    means = np.zeros((len(first_id) - 1, rows.shape[1]), np.float32)
    known, weights = np.zeros(len(ids) + 4, np.uint32), np.zeros(len(ids) + 4, np.float32)
    for sentence in range(len(means)):
        count = 0
        for at in range(first_id[sentence], first_id[sentence + 1]):
            known[count] = max(ids[at], 0)
            count += ids[at] != UNKNOWN
        for at in range(count + 3):
            weights[at] = scales[known[at]] / np.float32(count) if at < count else np.float32(0)
        # Four rows at once wait for memory together, instead of one after another.
        for at in range(0, count, 4):
            a, b, c, d = known[at], known[at + 1], known[at + 2], known[at + 3]
            of_a, of_b, of_c, of_d = weights[at], weights[at + 1], weights[at + 2], weights[at + 3]
            for axis in range(rows.shape[1]):
                one_half = of_a * np.float32(rows[a, axis]) + of_b * np.float32(rows[b, axis])
                other_half = of_c * np.float32(rows[c, axis]) + of_d * np.float32(rows[d, axis])
                means[sentence, axis] += one_half + other_half
    return means


@kernel
def _with_ngrams(
    ids: Ints, first_id: Ints, longest: int, word_count: int, buckets: int
) -> tuple[Ints, Ints]:
    """Add the rows of the n-grams that each sentence's known words form."""
    rows, first_row = np.empty(len(ids) * longest, np.int32), np.zeros(len(first_id), np.int32)
    count = 0
    for sentence in range(len(first_id) - 1):
        for at in range(first_id[sentence], first_id[sentence + 1]):
            rows[count] = ids[at]
            count += ids[at] != UNKNOWN
        stop = count
        for first in range(first_row[sentence], stop):
            key = np.uint64(rows[first])
            for last in range(first + 1, min(first + longest, stop)):
                key = key * _NGRAM_MULTIPLIER + np.uint64(rows[last])
                rows[count] = word_count + np.int64(key % np.uint64(buckets))
                count += 1
        first_row[sentence + 1] = count
    return rows[:count], first_row
