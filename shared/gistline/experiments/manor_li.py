"""Manor and Li 2019: Plain English Summarization of Contracts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gistline.errors import InputError
from gistline.experiments.corpus import CorpusStatistics, corpus_statistics
from gistline.library import summarize_many
from gistline.messages import Document, Readability
from gistline.scoring.rouge import rouge

COMBINED = "combined"
SUBSETS = {"TL;DRLegal": "legalsum", "ToS;DR": "tosdr", COMBINED: ""}  # How their ids start.

# ROUGE-1, 2 and L, for each subset in turn.
PUBLISHED_TABLE_6 = {
    "TextRank": [(25.60, 8.05, 18.62), (23.88, 6.96, 16.96), (24.03, 7.16, 17.10)],
    "KLSum": [(24.98, 7.84, 18.08), (23.25, 6.76, 16.67), (23.56, 6.94, 16.93)],
    "Lead-1": [(23.09, 8.23, 17.10), (24.05, 7.30, 17.22), (23.87, 7.47, 17.19)],
    "Lead-K": [(24.04, 8.14, 17.46), (24.47, 7.40, 17.66), (24.38, 7.52, 17.63)],
    "Random-K": [(21.94, 6.19, 15.84), (22.39, 6.17, 16.01), (22.32, 6.33, 16.09)],
}
PUBLISHED_TABLE_4 = {
    "references": Readability(12.66, 15.11, 14.14, 12.98),
    "originals": Readability(20.22, 16.53, 19.58, 22.24),
}
PUBLISHED_TABLE_5 = {
    "references": ["fingerprint", "fit", "header", "targeted", "involve", "pixel"],
    "originals": ["arise", "unless", "receive", "whether", "example", "signal"],
}
PUBLISHED_AGE_GAP = {"flesch_kincaid": 6.12, "ari": 5.66}
PUBLISHED_NOVEL_NGRAMS = [0.414, 0.785, 0.884, 0.923]
PUBLISHED_COMPRESSION = (0.31, 0.23)  # Mean and standard deviation.

_RANDOM_RUNS = 10


@dataclass
class ContractsReproduction:
    budget: int  # Words: the references' mean length.
    table_6: dict[str, dict[str, list[float]]]  # ROUGE-1, 2 and L by baseline, then by subset.
    statistics: CorpusStatistics


def reproduce_contracts(documents: Sequence[Document]) -> ContractsReproduction:
    pairs = [document for document in documents if document.reference]
    if not pairs:
        raise InputError("no document of the data set has a reference")
    texts, references = [pair.text for pair in pairs], [pair.reference or "" for pair in pairs]
    budget = round(float(np.mean([len(reference.split()) for reference in references])))
    runs: dict[str, list[dict[str, Any]]] = {
        "TextRank": [{"method": "textrank", "words": budget}],
        "KLSum": [{"method": "klsum", "words": budget}],
        "Lead-1": [{"method": "lead", "sentences": 1}],
        "Lead-K": [{"method": "lead", "words": budget}],
        "Random-K": [{"method": "random", "words": budget, "seed": s} for s in range(_RANDOM_RUNS)],
    }
    subsets = {
        name: members
        for name, start in SUBSETS.items()
        if any(members := [(pair.id or "").startswith(start) for pair in pairs])
    }
    table = {}
    for baseline, settings in runs.items():
        scores = np.mean([_scores(texts, references, each) for each in settings], axis=0)
        table[baseline] = {
            name: scores[members].mean(axis=0).tolist() for name, members in subsets.items()
        }
    return ContractsReproduction(budget, table, corpus_statistics(texts, references))


def _scores(texts: list[str], references: list[str], settings: dict[str, Any]) -> list[list[float]]:
    summaries = summarize_many(texts, **settings)
    scores = (
        rouge(summary.text, reference)
        for summary, reference in zip(summaries, references, strict=True)
    )
    return [[100 * each.rouge1.f, 100 * each.rouge2.f, 100 * each.rougeL.f] for each in scores]
