"""Turns the scores of sets and sentences into a summary of the length that was asked for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from gistline.compiled import Ints
from gistline.ranking.budget import extract
from gistline.ranking.editor.datelines import dateline_in
from gistline.ranking.editor.markup import NONE
from gistline.ranking.editor.reading import Review
from gistline.ranking.offset.analysis import Analysis, analyse
from gistline.ranking.offset.candidates import shortlist
from gistline.ranking.offset.sets import ANY_SIZE, LARGEST_SET, SETS
from gistline.ranking.offset.standing import in_turn
from gistline.ranking.task import Gist, Pick, Task
from gistline.text.layout import Layout

_LONG_SHORTLIST = 48


def summarize(tasks: Sequence[Task]) -> list[Gist]:
    batch, model = tasks[0].batch, tasks[0].model
    ranker, layout = model.ranker_for(batch.encoder), batch.texts.layout
    review, notices = model.editor.review(batch.texts, batch.documents)
    analysis = analyse(batch.texts, review, batch.quantized, ranker)
    shortlists, best_sets = analysis.candidates.tolist(), analysis.best_sets.tolist()
    longer = _Longer(analysis, review, layout)
    gists = []
    for task in tasks:
        size = min(task.options.sentences or ANY_SIZE, LARGEST_SET)
        candidates, first = shortlists[task.index], layout.first_sentence.item(task.index)
        best = [candidates[slot] for slot in SETS[best_sets[task.index][size]]]
        picks = [(each - first, analysis.scores.item(each)) for each in best if each != NONE]
        is_enough = task.options.words is None and len(picks) >= (task.options.sentences or 1)
        ranking = picks if is_enough else longer.ranking(best, task)
        gist = extract(task, ranking, ranker.name, usual=len(best), skip=dateline_in)
        gists.append(gist._replace(notice=notices[task.index]) if task.index in notices else gist)
    return gists


class _Longer:
    """Ranks all sentences: the best set, other good ones, and only then copies and furniture."""

    def __init__(self, analysis: Analysis, review: Review, layout: Layout) -> None:
        self._analysis, self._review, self._layout = analysis, review, layout

    def ranking(self, best_set: list[int], task: Task) -> Iterator[Pick]:
        own, claims, seen = task.own, self._analysis.claims, {NONE}
        listed = sorted({*best_set, *self._long_shortlist[task.index].tolist()} - seen)
        good = in_turn(self._review, np.array(listed, np.int32), best_set, claims)
        everything = np.lexsort((-claims[own], self._review.remarks["grade"][own])) + own.start
        for sentence in chain(good, everything.tolist()):
            if sentence not in seen:
                seen.add(sentence)
                yield sentence - own.start, self._analysis.scores.item(sentence)

    @cached_property
    def _long_shortlist(self) -> Ints:
        _, _, _, claims, term_of_word, words = self._analysis
        return shortlist(self._layout, term_of_word, words, self._review, claims, _LONG_SHORTLIST)
