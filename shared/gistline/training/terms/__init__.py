"""Fits the weights for terms of service."""

import zlib
from pathlib import Path

import numpy as np

from gistline.findings import classifier
from gistline.findings.catalogue import Catalogue, read_catalogue
from gistline.text.kind import PART as KIND_PART
from gistline.text.vocabulary import Vocabulary
from gistline.training.terms.calibration import choose_threshold, fit_calibration, run_trials
from gistline.training.terms.data import Row, read_rows
from gistline.training.terms.examples import (
    Quote,
    document_examples,
    news_examples,
    quote_examples,
    read_quotes,
)
from gistline.training.terms.kind import fit_kind
from gistline.training.terms.scorer import ScorerFitter
from gistline.weights import Weights

_FOLDS = 5


def train_terms(terms_folder: Path, output: Path, seed: int) -> None:
    """Write the kind detector and the classifier.

    Both also learn what is not terms, from news/train.jsonl.gz beside `terms_folder`.
    """
    documents = read_rows(terms_folder, "documents-train")
    articles = read_rows(terms_folder.resolve().parent / "news", "train")
    fit_kind(documents, articles, np.random.default_rng(seed)).save(output, KIND_PART)
    catalogue = read_catalogue()
    quotes = read_quotes(terms_folder, catalogue)
    _fit_classifier(catalogue, quotes, documents, articles, seed).save(output, classifier.PART)


def _fit_classifier(
    catalogue: Catalogue, quotes: list[Quote], documents: list[Row], articles: list[Row], seed: int
) -> Weights:
    random = np.random.default_rng(seed)
    examples = [
        *quote_examples(quotes),
        *document_examples(documents, catalogue, random),
        *news_examples(articles, catalogue, random),
    ]
    fitter = ScorerFitter(examples, catalogue, seed)
    folds = np.array([_fold_of(example.service) for example in examples])

    checked = [quote for quote in quotes if quote.is_approved or quote.is_model_labelled]
    trials = [
        trial
        for fold in range(_FOLDS)
        for trial in run_trials(
            [quote for quote in checked if _fold_of(quote.service) == fold],
            classifier.Scorer.of(fitter.fit(folds != fold)),
            catalogue,
        )
    ]
    calibration = fit_calibration(trials, catalogue)
    threshold = choose_threshold(trials, calibration, sum(quote.is_approved for quote in quotes))
    arrays = fitter.fit(np.ones(len(examples), np.bool_)) | calibration._asdict()
    names = Vocabulary([statement.name for statement in catalogue])
    return Weights(names, arrays, {"threshold": threshold, "licence": "CC BY-SA 3.0"})


def _fold_of(service: str) -> int:
    return zlib.crc32(service.encode()) % _FOLDS
