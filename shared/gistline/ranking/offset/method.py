"""Turns the scores of sets and sentences into a summary of the length that was asked for."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from gistline.compiled import Ints
from gistline.ranking.budget import extract
from gistline.ranking.offset.analysis import Analysis, analyse
from gistline.ranking.offset.candidates import NONE, shortlist
from gistline.ranking.offset.sets import ANY_SIZE, LARGEST_SET, SETS
from gistline.ranking.task import Gist, Pick, Task
from gistline.text.texts import Layout

_LONG_SHORTLIST = 64


def summarize(tasks: Sequence[Task]) -> list[Gist]:
    batch = tasks[0].batch
    ranker = tasks[0].model.ranker_for(batch.encoder)
    chooser = _Chooser(analyse(batch.texts, batch.quantized, ranker), batch.texts.layout)
    gists = []
    for task in tasks:
        best = chooser.best_set(task)
        gists.append(extract(task, chooser.ranking(task, best), ranker.name, usual=len(best)))
    return gists


class _Chooser:
    def __init__(self, analysis: Analysis, layout: Layout) -> None:
        self._analysis, self._layout = analysis, layout
        self._scores = analysis.scores
        self._candidates = analysis.candidates.tolist()
        self._best_sets = analysis.best_sets.tolist()

    def best_set(self, task: Task) -> list[int]:
        size = min(task.options.sentences or ANY_SIZE, LARGEST_SET)
        candidates = self._candidates[task.index]
        return [candidates[slot] for slot in SETS[self._best_sets[task.index][size]]]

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
        scores, _, _, grades, term_of_word, words = self._analysis
        return shortlist(self._layout, term_of_word, words, grades, scores, _LONG_SHORTLIST)
