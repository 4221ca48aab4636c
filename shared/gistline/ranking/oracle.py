"""The oracle: add the sentence that most raises ROUGE-1 plus ROUGE-2 against the reference."""

from collections.abc import Iterator

from gistline.ranking.greedy import greedily
from gistline.ranking.task import Ranking, Task
from gistline.scoring.rouge import SentenceOverlap


def oracle_order(overlap: SentenceOverlap) -> Iterator[tuple[int, float]]:
    """Yield each next sentence, and the score of all so far."""
    return greedily(overlap.with_each)


def rank(task: Task) -> Ranking:
    return oracle_order(SentenceOverlap(task.batch.texts.sentences(task.index), task.reference))
