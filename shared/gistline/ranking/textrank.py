"""TextRank (Mihalcea and Tarau 2004): PageRank over sentences, linked by the stems they share.

A link weighs shared stems / (log length + log length). The links are never listed, since there
can be as many as sentences squared: rank flows through each stem, grouped by sentence length.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Ints, between, bounds_of, kernel, summing_step
from gistline.ranking.bags import bags_of
from gistline.ranking.task import Ranking, Task, best_first
from gistline.text.sentences import LONGEST_SENTENCE

_DAMPING = 0.85
_TOLERANCE = 1e-6
_MOST_ROUNDS = 100

type Doubles = NDArray[np.float64]


class _Links(NamedTuple):
    holders: Ints  # The sentences that hold each stem, the shortest first.
    bounds: Ints  # Of each stem's holders.
    lengths: Ints
    weights: Doubles  # By the lengths of the two sentences.


def rank(task: Task) -> Ranking:
    bags = bags_of(task)
    holder_counts = np.bincount(bags.stem)
    shared = holder_counts[bags.stem] > 1
    stems, sentences = bags.stem[shared], bags.sentence[shared]
    holders = sentences[np.lexsort((bags.lengths[sentences], stems))]
    bounds = bounds_of(holder_counts[holder_counts > 1])
    links = _Links(holders, bounds, bags.lengths.clip(max=LONGEST_SENTENCE), _link_weights())
    return best_first(_page_rank(links).astype(np.float32))


@cache
def _link_weights() -> Doubles:
    logs = np.log(np.arange(LONGEST_SENTENCE + 1).clip(1))
    sums = logs[:, None] + logs
    return np.asarray(np.divide(1, sums, out=np.zeros_like(sums), where=sums > 0))


@kernel
def _page_rank(links: _Links) -> Doubles:
    """Solve by conjugate gradients, which need few rounds however loosely a text hangs together."""
    count = len(links.lengths)
    scores, errors, ahead = np.ones(count), np.empty(count, np.float64), np.empty(count, np.float64)
    degrees = _flow(links, scores)
    for sentence in range(count):
        degrees[sentence] = max(degrees[sentence], 1e-12)
        ahead[sentence] = 1 / degrees[sentence]
    received = _flow(links, ahead)
    for sentence in range(count):
        is_linked = degrees[sentence] > 1e-12
        scores[sentence] = 1 if is_linked else 1 - _DAMPING
        errors[sentence] = _DAMPING * (received[sentence] - 1) if is_linked else 0

    last_size = np.inf
    for _ in range(_MOST_ROUNDS):
        size = worst = curvature = 0.0
        for sentence in range(count):
            size += errors[sentence] ** 2 / degrees[sentence]
            worst = max(worst, abs(errors[sentence]))
        if worst < _TOLERANCE:
            break
        for sentence in range(count):
            ahead[sentence] = (
                errors[sentence] / degrees[sentence] + size / last_size * ahead[sentence]
            )
        effects, last_size = _flow(links, ahead), size
        for sentence in range(count):
            effects[sentence] = degrees[sentence] * ahead[sentence] - _DAMPING * effects[sentence]
            curvature += ahead[sentence] * effects[sentence]
        for sentence in range(count):
            scores[sentence] += size / curvature * ahead[sentence] * degrees[sentence]
            errors[sentence] -= size / curvature * effects[sentence]
    return scores


@summing_step
def _flow(links: _Links, amounts: Doubles) -> Doubles:
    """Return, for each sentence, the others' amounts, each times the weight of its link."""
    holders, bounds, lengths, weights = links
    received = np.zeros(len(amounts), np.float64)
    group_lengths, totals = np.empty(len(weights), np.uint32), np.empty(len(weights), np.float64)
    for stem in range(len(bounds) - 1):
        groups = 0
        for at in between(bounds[stem], bounds[stem + 1]):
            sentence = np.uint32(holders[at])
            if groups == 0 or group_lengths[groups - 1] != lengths[sentence]:
                group_lengths[groups], totals[groups] = lengths[sentence], 0
                groups += 1
            totals[groups - 1] += amounts[sentence]
        last, flowing = np.uint32(0), 0.0
        for at in between(bounds[stem], bounds[stem + 1]):
            sentence = np.uint32(holders[at])
            length = np.uint32(lengths[sentence])
            if length != last:
                last, flowing = length, 0.0
                for group in between(0, groups):
                    flowing += totals[group] * weights[length, group_lengths[group]]
            received[sentence] += flowing - amounts[sentence] * weights[length, length]
    return received
