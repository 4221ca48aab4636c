"""TextRank (Mihalcea and Tarau 2004): PageRank over sentences, linked by the stems they share.

A link weighs shared stems / (log length + log length). The links are never listed, since there
can be as many as sentences squared: rank flows through each stem, grouped by sentence length.
"""

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Ints, bounds_of, empty, kernel, zeros
from gistline.ranking.bags import bags_of
from gistline.ranking.task import Ranking, Task, best_first

_DAMPING = 0.85
_TOLERANCE = 1e-5
_MOST_ROUNDS = 100

Doubles = NDArray[np.float64]


def rank(task: Task) -> Ranking:
    bags = bags_of(task)
    holder_counts = np.bincount(bags.stem)
    shared = holder_counts[bags.stem] > 1
    stems, sentences = bags.stem[shared], bags.sentence[shared]
    holders = sentences[np.lexsort((bags.lengths[sentences], stems))]
    bounds = bounds_of(holder_counts[holder_counts > 1])
    scores = _page_rank(holders, bounds, np.log(np.maximum(bags.lengths, 1)))
    return best_first(scores.astype(np.float32))


@kernel
def _page_rank(holders: Ints, bounds: Ints, log_lengths: Doubles) -> Doubles:
    scores = np.ones(len(log_lengths))
    degrees = _flow(holders, bounds, log_lengths, scores)
    shares = empty(len(scores), np.float64)
    for _ in range(_MOST_ROUNDS):
        for sentence in range(len(scores)):
            shares[sentence] = scores[sentence] / max(degrees[sentence], 1e-12)
        received = _flow(holders, bounds, log_lengths, shares)
        moved = 0.0
        for sentence in range(len(scores)):
            score = 1 - _DAMPING + _DAMPING * received[sentence]
            moved, scores[sentence] = max(moved, abs(score - scores[sentence])), score
        if moved < _TOLERANCE:
            break
    return scores


@kernel
def _flow(holders: Ints, bounds: Ints, log_lengths: Doubles, amounts: Doubles) -> Doubles:
    """Return, for each sentence, the others' amounts, each times the weight of its link."""
    received = zeros(len(amounts), np.float64)
    group_length, group_amount = empty(len(amounts), np.float64), empty(len(amounts), np.float64)
    for stem in range(len(bounds) - 1):
        groups = 0
        for at in range(bounds[stem], bounds[stem + 1]):
            length = log_lengths[holders[at]]
            if groups == 0 or group_length[groups - 1] != length:
                group_length[groups], group_amount[groups] = length, 0
                groups += 1
            group_amount[groups - 1] += amounts[holders[at]]
        for at in range(bounds[stem], bounds[stem + 1]):
            sentence = holders[at]
            length, total = log_lengths[sentence], 0.0
            for group in range(groups):
                amount = group_amount[group] - amounts[sentence] * (group_length[group] == length)
                if length + group_length[group] > 0:
                    total += amount / (length + group_length[group])
            received[sentence] += total
    return received
