"""Turns the scores of sets and sentences into a summary of the length that was asked for."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from gistline.compiled import Ints
from gistline.ranking.budget import extract
from gistline.ranking.offset.analysis import Analysis
from gistline.ranking.offset.candidates import NONE
from gistline.ranking.offset.sets import LARGEST_SET, MEMBERSHIP, SETS
from gistline.ranking.task import Gist, Pick, Task

_SIZES = MEMBERSHIP.sum(axis=0)
_LONG_SHORTLIST = 64
# What each set loses, by the size asked for. Unasked, one sentence is the last resort.
_PENALTIES = {None: 1e3 * (_SIZES == 1)} | {
    size: 1e3 * np.abs(_SIZES - size) for size in range(1, LARGEST_SET + 1)
}


def summarize(tasks: Sequence[Task]) -> list[Gist]:
    batch = tasks[0].batch
    ranker = tasks[0].model.ranker_for(batch.encoder)
    chooser = _Chooser(Analysis(batch.texts, batch.vectors, ranker))
    gists = []
    for task in tasks:
        best = chooser.best_set(task)
        gists.append(extract(task, chooser.ranking(task, best), ranker.name, usual=len(best)))
    return gists


class _Chooser:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._scores = analysis.scores
        self._candidates = analysis.candidates.tolist()
        self._best_sets: dict[int | None, list[int]] = {}

    def best_set(self, task: Task) -> list[int]:
        size = task.options.sentences and min(task.options.sentences, LARGEST_SET)
        if size not in self._best_sets:
            scores = self._analysis.set_scores - _PENALTIES[size]
            self._best_sets[size] = scores.argmax(axis=1).tolist()
        candidates = self._candidates[task.index]
        return [candidates[slot] for slot in SETS[self._best_sets[size][task.index]]]

    def ranking(self, task: Task, best_set: list[int]) -> Iterator[Pick]:
        first, seen = task.own.start, {NONE}
        for sentence in self._order(task, best_set):
            if sentence not in seen:
                seen.add(sentence)
                yield sentence - first, self._scores.item(sentence)

    def _order(self, task: Task, best_set: list[int]) -> Iterator[int]:
        """The best set, then other good sentences, and only then near copies and furniture."""
        yield from best_set
        yield from self._long_shortlist[task.index].tolist()
        own = task.own
        yield from (
            np.lexsort((-self._scores[own], self._analysis.grades[own])) + own.start
        ).tolist()

    @cached_property
    def _long_shortlist(self) -> Ints:
        return self._analysis.shortlist(_LONG_SHORTLIST)
