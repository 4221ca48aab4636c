"""Cluster: group the sentence vectors by k-means, and take the most central of each group."""

from itertools import chain

import numpy as np

from gistline.compiled import Floats
from gistline.ranking.budget import USUAL_SENTENCES
from gistline.ranking.task import Ranking, Task, best_first

_ROUNDS = 10
_MOST_CLUSTERS = 100


def rank(task: Task) -> Ranking:
    vectors = _unit(task.vectors)
    centres = _spread_centres(vectors, _cluster_count(task))
    groups = np.full(len(vectors), -1)
    for _ in range(_ROUNDS):
        previous, groups = groups, (vectors @ centres.T).argmax(axis=1)
        if (groups == previous).all():
            break
        centres = _unit((np.arange(len(centres))[:, None] == groups) @ vectors)

    closeness = (vectors * centres[groups]).sum(axis=1)
    closeness[task.batch.texts.is_repeat[task.own]] = -1
    ranking = list(best_first(closeness))
    heads = {groups[number]: (number, score) for number, score in reversed(ranking)}
    sizes = np.bincount(groups)
    first = [heads[group] for group in sorted(heads, key=lambda group: (-sizes[group], group))]
    return chain(first, (pick for pick in ranking if pick != heads[groups[pick[0]]]))


def _cluster_count(task: Task) -> int:
    wanted = task.options.sentences or USUAL_SENTENCES
    if task.options.words:
        first_word = task.batch.texts.layout.first_word_of_text
        first, stop = first_word[task.index : task.index + 2].tolist()
        wanted = 1 + task.options.words * task.sentence_count // max(stop - first, 1)
    return min(wanted, task.sentence_count, _MOST_CLUSTERS)


def _spread_centres(vectors: Floats, count: int) -> Floats:
    """Start from equal stretches of the document, since topics come in stretches."""
    return _unit(np.stack([stretch.sum(axis=0) for stretch in np.array_split(vectors, count)]))


def _unit(rows: Floats) -> Floats:
    units: Floats = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
    return units
