"""Fits the kind detector and the classifier, and writes them."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch

from gistline.findings import classifier
from gistline.findings.catalogue import read_catalogue
from gistline.findings.outputs import Outputs
from gistline.findings.tokens import tokens_of
from gistline.text import kind
from gistline.text.vocabulary import Vocabulary
from gistline.training.rows import read_rows
from gistline.training.terms.examples import Example, is_for_validation, read_examples
from gistline.training.terms.fitting import fit_network
from gistline.training.terms.kind import fit_kind
from gistline.training.terms.lessons import lessons_of
from gistline.training.terms.pairs import fit_pairs
from gistline.training.terms.pretrained import words_and_vectors
from gistline.training.terms.trainable import TrainableNetwork
from gistline.weights import Weights

# Chosen on the validation services: a statement's logit is this blend of the two parts' scores.
_OF_NETWORK, _OF_PAIRS, _BIAS = 0.65, 1.75, 0.7
_THRESHOLD = 0.6
_CAUTION = 0.7  # A statement of little weight is better missed than wrong, by this logit.


def train_terms(
    folder: Path, output: Path, epochs: int, seed: int, report: Callable[[str], None]
) -> None:
    """Both also learn what is not terms, from news/train.jsonl.gz beside `folder`."""
    documents = read_rows(folder, "documents-train")
    articles = read_rows(folder.resolve().parent / "news", "train")
    fit_kind(documents, articles, np.random.default_rng(seed)).save(output, kind.PART)
    examples = read_examples(folder, articles, np.random.default_rng(seed))
    for_training = [each for each in examples if not is_for_validation(each.service)]
    _fit_classifier(for_training, epochs, seed, report).save(output, classifier.PART)


def _fit_classifier(
    examples: Sequence[Example], epochs: int, seed: int, report: Callable[[str], None]
) -> Weights:
    torch.manual_seed(seed)
    words, vectors = words_and_vectors(each.passage for each in examples)
    numbers = {word: number for number, word in enumerate(words)}
    passages, targets = lessons_of(examples, np.random.default_rng(seed))
    tokens = list(tokens_of(passages, numbers))
    network = TrainableNetwork(vectors, targets.shape[1])
    fit_network(network, tokens, targets, epochs, np.random.default_rng(seed), report)
    arrays = network.arrays() | fit_pairs(tokens, Outputs.of(targets).supports, seed)

    keys = [statement.key for statement in read_catalogue()]
    arrays["outputs"][: len(keys)] *= _OF_NETWORK
    arrays["output_biases"][: len(keys)] *= _OF_NETWORK
    arrays["pair_weights"] *= _OF_PAIRS
    arrays["pair_biases"] = _OF_PAIRS * arrays["pair_biases"] + _BIAS
    arrays["pair_biases"][[not each.is_weighty for each in read_catalogue()]] -= _CAUTION
    facts = {"statements": keys, "threshold": _THRESHOLD, "licence": "CC BY-SA 3.0"}
    return Weights(Vocabulary(words), arrays, facts)
