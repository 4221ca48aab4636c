"""How many terms or pairs each set of candidates should share with the summary."""

import numpy as np

from gistline.compiled import Floats, Indices, Ints, between, step
from gistline.ranking.offset.sets import CANDIDATES, MEMBERSHIP, SETS

# Padded to whole vectors, which is faster than a remainder.
_MEMBERSHIP = np.pad(MEMBERSHIP, ((0, 0), (0, -len(SETS) % 32)))
_WIDTH = _MEMBERSHIP.shape[1]
_UNSEEN = -1


@step
def expected_hits(item_of_word: Indices, words: Indices, bounds: Ints, chances: Floats) -> Floats:
    """Return a row for each text, with the expected hits of each set.

    An item is a term or a pair. `words` are the candidates', and `bounds` where each one's start.
    `chances` has a row for the summary holding the item once, another for twice, and so on.
    """
    hits = np.zeros(((len(bounds) - 1) // CANDIDATES, _WIDTH), np.float32)
    items, size = np.empty(len(words), np.uint32), 0
    for at in range(len(words)):
        items[at] = item_of_word[words[at]]
        size = max(size, items[at] + 1)
    # Each word links to the last with the same item, so that a repeat can be walked back.
    last_at = np.full(size, _UNSEEN, np.int32)
    earlier, slots = np.empty(len(items), np.int32), np.empty(len(items), np.uint32)
    repeats = np.empty(len(items) + 1, np.int32)
    alone, counts = np.empty(CANDIDATES, np.float32), np.empty(_WIDTH, np.float32)
    for text in range(len(hits)):
        own = bounds[text * CANDIDATES : (text + 1) * CANDIDATES + 1]
        for slot in range(CANDIDATES):
            for at in between(own[slot], own[slot + 1]):
                earlier[at], slots[at], last_at[items[at]] = last_at[items[at]], slot, at
        repeated = 0
        for slot in range(CANDIDATES):
            total = np.float32(0)
            for at in between(own[slot], own[slot + 1]):
                is_last, is_first = last_at[items[at]] == at, earlier[at] == _UNSEEN
                total += chances[0, at] * np.float32(is_last & is_first)
                repeats[repeated] = at
                repeated += is_last & ~is_first
            alone[slot] = total
        for slot in range(CANDIDATES):
            _add_scaled(hits[text], _MEMBERSHIP[slot], alone[slot])
        for at in range(repeated):
            _add_repeat(repeats[at], earlier, slots, chances, counts, hits[text])
    return hits


@step
def _add_repeat(
    last: int, earlier: Ints, slots: Indices, chances: Floats, counts: Floats, hits: Floats
) -> None:
    """Credit each set with the chance of as many uses as it has, averaged over the item's words."""
    for at in range(_WIDTH):
        counts[at] = 0
    uses, word = 0, last
    while word != _UNSEEN:
        _add_scaled(counts, _MEMBERSHIP[slots[word]], np.float32(1))
        uses, word = uses + 1, earlier[word]
    for times in range(min(len(chances), uses)):
        chance, word = np.float32(0), last
        while word != _UNSEEN:
            chance, word = chance + chances[times, word] / np.float32(uses), earlier[word]
        for at in range(_WIDTH):
            hits[at] += chance if counts[at] > np.float32(times) else np.float32(0)


@step
def _add_scaled(total: Floats, values: Floats, factor: np.float32) -> None:
    for at in range(_WIDTH):
        total[at] += factor * values[at]
