"""Turns the scores of sets and sentences into a summary of the length that was asked for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from gistline.compiled import Ints
from gistline.ranking.budget import extract
from gistline.ranking.offset.analysis import Analysis, analyse
from gistline.ranking.offset.candidates import NONE, shortlist
from gistline.ranking.offset.sets import ANY_SIZE, LARGEST_SET, SETS
from gistline.ranking.task import Gist, Pick, Task
from gistline.text.layout import Layout

_LONG_SHORTLIST = 64


def summarize(tasks: Sequence[Task]) -> list[Gist]:
    batch = tasks[0].batch
    ranker = tasks[0].model.ranker_for(batch.encoder)
    analysis, layout = analyse(batch.texts, batch.quantized, ranker), batch.texts.layout
    shortlists, best_sets = analysis.candidates.tolist(), analysis.best_sets.tolist()
    others = _Others(analysis, layout)
    gists = []
    for task in tasks:
        size = min(task.options.sentences or ANY_SIZE, LARGEST_SET)
        candidates, first = shortlists[task.index], layout.first_sentence.item(task.index)
        best = [candidates[slot] for slot in SETS[best_sets[task.index][size]]]
        picks = [(each - first, analysis.scores.item(each)) for each in best if each != NONE]
        is_enough = task.options.words is None and len(picks) >= (task.options.sentences or 1)
        ranking = picks if is_enough else chain(picks, others.after(best, task))
        gists.append(extract(task, ranking, ranker.name, usual=len(best)))
    return gists


class _Others:
    """Ranks the sentences outside the best set: good ones, and only then copies and furniture."""

    def __init__(self, analysis: Analysis, layout: Layout) -> None:
        self._analysis, self._layout = analysis, layout

    def after(self, best_set: list[int], task: Task) -> Iterator[Pick]:
        own, scores, seen = task.own, self._analysis.scores, {NONE, *best_set}
        everything = np.lexsort((-scores[own], self._analysis.grades[own])) + own.start
        for sentence in self._long_shortlist[task.index].tolist() + everything.tolist():
            if sentence not in seen:
                seen.add(sentence)
                yield sentence - own.start, scores.item(sentence)

    @cached_property
    def _long_shortlist(self) -> Ints:
        scores, _, _, grades, term_of_word, words = self._analysis
        return shortlist(self._layout, term_of_word, words, grades, scores, _LONG_SHORTLIST)
