"""KLSum (Haghighi and Vanderwende 2009): keep the summary's words most like the document's."""

import numpy as np

from gistline.compiled import Floats
from gistline.ranking.bags import bags_of
from gistline.ranking.greedy import greedily
from gistline.ranking.task import Ranking, Task

_SMOOTHING = 0.1  # Added to each stem's count in the summary, so that none has chance zero.
_LAST = 1e3  # The penalty for a sentence of stop words.


def rank(task: Task) -> Ranking:
    """Scores are minus the divergence of the summary so far from the document."""
    bags = bags_of(task)
    totals = np.bincount(bags.stem, bags.times)
    in_document = totals[totals > 0] / max(totals.sum(), 1)
    stems = (np.cumsum(totals > 0) - 1)[bags.stem]
    in_summary = np.full(len(in_document), _SMOOTHING)
    penalty = np.where(bags.lengths > 0, 0.0, _LAST)
    is_repeat = task.batch.texts.is_repeat[task.own]
    divergences = np.empty(len(penalty))

    def scores_after(chosen: list[int]) -> Floats:
        if chosen:
            entries = bags.sentence == chosen[-1]
            in_summary[stems[entries]] += bags.times[entries]
        gains = in_document[stems] * np.log1p(bags.times / in_summary[stems])
        divergences[:] = (
            in_document @ np.log(in_document / in_summary)
            - np.bincount(bags.sentence, gains, len(penalty))
            + np.log(np.maximum(in_summary.sum() + bags.lengths, _SMOOTHING))
        )
        return np.where(is_repeat, -np.inf, -(divergences + penalty))

    return ((number, -divergences.item(number)) for number, _ in greedily(scores_after))
