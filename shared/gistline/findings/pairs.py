"""A linear score for each statement, from a passage's words and pairs of words.

It learns rare wordings from fewer examples than the network does, but is blind to most negation.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, Ints, kernel
from gistline.findings.tokens import END_OF_HEADING, END_OF_LEAD, Tokens

_BITS = 20  # Of a token's number.


def pairs_of(tokens: Tokens) -> set[int]:
    """A word of the heading or the lead-in is paired with the token that ends that part."""
    context, own = tokens
    cut = context.index(END_OF_HEADING)
    return {
        *own,
        *[first << _BITS | second for first, second in pairwise(own)],
        *[END_OF_HEADING << _BITS | word for word in context[:cut]],
        *[END_OF_LEAD << _BITS | word for word in context[cut + 1 : -1]],
    }


class PairScorer:
    """The weights are a sparse matrix, with a row for each pair."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._pairs, self._biases = arrays["pairs"], arrays["pair_biases"]
        self._rarities = arrays["pair_rarities"].astype(np.float32)
        self._bounds, self._columns = arrays["pair_bounds"], arrays["pair_columns"]
        self._weights = arrays["pair_weights"].astype(np.float32)

    def __call__(self, batch: Sequence[Tokens]) -> Floats:
        each = [sorted(pairs_of(tokens)) for tokens in batch]
        pairs = np.fromiter(chain.from_iterable(each), np.int64)
        rows = self._pairs.searchsorted(pairs).clip(max=len(self._pairs) - 1)
        passages = np.repeat(np.arange(len(batch), dtype=np.int32), list(map(len, each)))
        is_known = self._pairs[rows] == pairs
        passages, rows = passages[is_known], rows[is_known]
        values = self._rarities[rows]
        values /= np.sqrt(np.bincount(passages, values**2) + 1e-6)[passages]
        scores = np.tile(self._biases, (len(batch), 1))
        _add_rows(scores, passages, rows, values, self._bounds, self._columns, self._weights)
        return scores


@kernel
def _add_rows(
    scores: Floats,
    passages: Ints,
    rows: Ints,
    values: Floats,
    bounds: Ints,
    columns: NDArray[np.uint8],
    weights: Floats,
) -> None:
    for at, row in enumerate(rows):
        for entry in range(bounds[row], bounds[row + 1]):
            scores[passages[at], columns[entry]] += values[at] * weights[entry]
