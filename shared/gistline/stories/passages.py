"""The few sentences of an article that are kept for digests."""

from typing import NamedTuple

import numpy as np

from gistline.batches import Embedded
from gistline.compiled import Bools
from gistline.messages import StoredPassage
from gistline.ranking.offset.analysis import analyse
from gistline.ranking.offset.ranker import Ranker
from gistline.text.texts import Texts, collapse

_SPARE = 2.2  # Words that are kept, for each word of a digest.
_LONGEST = 600  # Characters.
_FURTHEST = 200  # Sentences into the article.
_OPENING = 2  # Sentences that are kept whatever they score.


class Fitness(NamedTuple):
    """An entry for each sentence of a batch."""

    scores: list[float]
    is_fit: list[bool]
    leans_on: list[int]  # The sentence that has to stand before it, or -1.
    starts: list[int]
    ends: list[int]


def fitness_of(batch: Embedded, ranker: Ranker | None) -> Fitness:
    texts = batch.texts
    is_fit, scores = (
        texts.end - texts.start <= _LONGEST,
        -np.arange(len(texts.start), dtype=np.float32),
    )
    if ranker:
        analysis = analyse(texts, batch.quantized, ranker)
        is_fit, scores = is_fit & (analysis.grades == 0), analysis.scores
    spans = texts.start.tolist(), texts.end.tolist()
    return Fitness(scores.tolist(), is_fit.tolist(), [-1] * len(is_fit), *spans)


def passages_of(
    texts: Texts, index: int, fitness: Fitness, kept: Bools | None, digest_words: int
) -> list[StoredPassage]:
    """Return the opening and the best sentences, with those that they lean on, in their order."""
    own, origin = texts.sentences_of(index), texts.text_start.item(index)
    scores, is_fit, leans_on, starts, ends = fitness
    sentences = range(own.start, min(own.stop, own.start + _FURTHEST))
    chains: dict[int, list[int]] = {-1: []}
    for sentence in (
        sentences if kept is None else np.compress(kept[:_FURTHEST], sentences).tolist()
    ):
        if is_fit[sentence] and leans_on[sentence] in chains:
            chains[sentence] = [*chains[leans_on[sentence]], sentence]
    fit = list(chains)[1:]
    ranked = sorted(fit, key=scores.__getitem__, reverse=True)

    chosen: dict[int, str] = {}
    room = _SPARE * digest_words
    for best in fit[:_OPENING] + ranked:
        for sentence in chains[best]:
            if sentence not in chosen:
                chosen[sentence] = collapse(texts.joined[starts[sentence] : ends[sentence]])
                room -= chosen[sentence].count(" ") + 1
        if room <= 0:
            break
    places = {sentence: place for place, sentence in enumerate(sorted(chosen))}
    return [
        StoredPassage(
            chosen[sentence],
            starts[sentence] - origin,
            ends[sentence] - origin,
            round(1 / (1 + ranked.index(sentence)), 2),
            places.get(leans_on[sentence]),
        )
        for sentence in places
    ]
