"""Steinert, Granada, Aires and Meneguzzi 2019.

Automating News Summarization with Sentence Vectors Offset.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from itertools import accumulate

import numpy as np

from gistline.batches import Split, batched
from gistline.errors import InputError
from gistline.library import size_of
from gistline.messages import Document, Score
from gistline.options import Options
from gistline.pipeline import stages
from gistline.pipeline.model import Model
from gistline.ranking import vos
from gistline.ranking.task import Ranking, Task, best_first
from gistline.scoring.rouge import SentenceOverlap, rouge
from gistline.text.texts import Texts

GOLD = "gold standard"
GOLD_SIZE = 10
VARIANTS = ("rouge1", "rouge2", "rougeLsum")

PUBLISHED_GOLD = dict(
    zip(
        VARIANTS,
        [Score(0.52, 0.43, 0.45), Score(0.25, 0.20, 0.21), Score(0.48, 0.39, 0.39)],
        strict=True,
    )
)
PUBLISHED_VOS_PRECISION = {"VOS-100": 0.41, "VOS-600": 0.42}  # ROUGE-1.
PUBLISHED_TOP_5 = {"VOS-100": 0.63, "VOS-600": 0.72}

_SHORTEST_SENTENCE, _LONGEST_SENTENCE = 30, 5000  # Characters.
_FEWEST_SENTENCES = 12
_SUMMARY_LENGTH = 200  # Sentences are taken until the summary has more characters.


@dataclass
class System:
    """The gold standard, or `vos` with one encoder. Both read the reference."""

    name: str
    rouge: dict[str, Score]  # Table I.
    f_deviation: dict[str, float]  # Figure 2.
    first_choice_ranks: list[float]  # Figure 3: how often it is the gold standard's 1st to 10th.
    top_5: float
    reads_reference: bool = True


@dataclass
class NewsReproduction:
    stories: int
    systems: list[System]


def reproduce_news(documents: Iterable[Document], models: Sequence[Model]) -> NewsReproduction:
    scores: dict[str, list[list[tuple[float, ...]]]] = defaultdict(list)
    ranks: dict[str, Counter[int]] = defaultdict(Counter)
    for batch in batched(documents, size_of):
        if not (
            stories := _under_protocol(stages.ingest(batch, stages.Setup(models[0])))
        ).documents:
            continue
        for name, index, order, gold in _rankings(stories, models):
            sentences, reference = (
                stories.texts.sentences(index),
                stories.documents[index].reference,
            )
            scored = rouge(_summary(sentences, order), reference or "")
            scores[name].append([astuple(getattr(scored, variant)) for variant in VARIANTS])
            ranks[name][gold.index(order[0])] += 1
    if not scores:
        raise InputError(f"no story has a reference and at least {_FEWEST_SENTENCES} sentences")
    systems = [_system(name, np.array(scores[name]), ranks[name]) for name in scores]
    return NewsReproduction(len(scores[GOLD]), systems)


def _under_protocol(batch: Split) -> Split:
    documents, spans = [], []
    for index, document in enumerate(batch.documents):
        kept = [
            sentence.lower()
            for sentence in batch.texts.sentences(index)
            if _SHORTEST_SENTENCE <= len(sentence) <= _LONGEST_SENTENCE
        ]
        if document.reference and len(kept) >= _FEWEST_SENTENCES:
            documents.append(replace(document, text="\n".join(kept)))
            starts = accumulate((len(sentence) + 1 for sentence in kept), initial=0)
            spans.append([(start, start + len(s)) for start, s in zip(starts, kept, strict=False)])
    return Split(documents, Texts([document.text for document in documents], spans))


def _rankings(
    stories: Split, models: Sequence[Model]
) -> Iterator[tuple[str, int, list[int], list[int]]]:
    """Yield a system's name, a story, the system's order of its sentences, and the gold one."""

    def order(ranking: Ranking) -> list[int]:
        return [number for number, _ in ranking]

    batches = [stages.embed(stories, stages.Setup(model)) for model in models]
    for index, story in enumerate(stories.documents):
        overlap = SentenceOverlap(stories.texts.sentences(index), story.reference or "")
        gold = order(best_first(overlap.with_each()))
        yield GOLD, index, gold, gold
        for batch, model in zip(batches, models, strict=True):
            ranking = vos.rank(Task(batch, index, "vos", Options(), model))
            yield f"vos, {batch.encoder}", index, order(ranking), gold


def _summary(sentences: Sequence[str], order: Sequence[int]) -> str:
    chosen: list[int] = []
    for number in order:
        chosen.append(number)
        if sum(len(sentences[each]) for each in chosen) > _SUMMARY_LENGTH:
            break
    return "\n".join(sentences[number] for number in sorted(chosen))


def _system(name: str, scores: np.ndarray, ranks: Counter[int]) -> System:
    shares = [ranks[rank] / len(scores) for rank in range(GOLD_SIZE)]
    return System(
        name,
        {
            variant: Score(*means)
            for variant, means in zip(VARIANTS, scores.mean(axis=0).tolist(), strict=True)
        },
        dict(zip(VARIANTS, scores[:, :, -1].std(axis=0).tolist(), strict=True)),
        shares,
        sum(shares[:5]),
    )
