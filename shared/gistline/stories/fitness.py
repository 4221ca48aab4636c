"""Says which sentences of a batch a digest may use, and how good each is."""

from typing import NamedTuple

import numpy as np

from gistline.batches import Embedded
from gistline.compiled import Bools, Floats, Ints
from gistline.ranking.editor.editor import Editor
from gistline.ranking.offset.analysis import analyse
from gistline.ranking.offset.ranker import Ranker
from gistline.weights import SHIPPED


class Fitness(NamedTuple):
    scores: Floats
    is_fit: Bools
    leans_on: Ints  # The sentence that has to stand before it, or -1.
    starts: Ints
    ends: Ints


def fitness_of(batch: Embedded, ranker: Ranker | None) -> Fitness:
    """Without a ranker for the batch's vectors, the earlier sentence is the better."""
    texts, count = batch.texts, len(batch.texts.start)
    is_fit, scores = np.ones(count, np.bool_), -np.arange(count, dtype=np.float32)
    if ranker:
        review, _ = Editor.load(SHIPPED).review(texts, batch.documents)
        analysis = analyse(texts, review, batch.quantized, ranker)
        is_fit, scores = review.remarks["grade"] == 0, analysis.scores
    return Fitness(scores, is_fit, np.full(count, -1, np.int32), texts.start, texts.end)
