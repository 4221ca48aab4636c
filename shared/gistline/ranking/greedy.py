"""Adds the best sentence, then the best beside that, and so on."""

from collections.abc import Callable, Iterator

import numpy as np

from gistline.compiled import Floats
from gistline.ranking.task import Pick, best_first

MOST_ROUNDS = 200  # Each reads the whole text. The last one ranks all the sentences that are left.


def greedily(scores_after: Callable[[list[int]], Floats]) -> Iterator[Pick]:
    """`scores_after` scores each sentence as the next, after those that are chosen so far."""
    chosen: list[int] = []
    while True:
        scores = scores_after(chosen)
        scores[chosen] = -np.inf
        best = int(scores.argmax())
        if len(chosen) == MOST_ROUNDS or scores[best] == -np.inf:
            break
        chosen.append(best)
        yield best, scores.item(best)
    yield from (pick for pick in best_first(scores) if pick[1] > -np.inf)
