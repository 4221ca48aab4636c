"""Trains Sent2Vec: each word is told from noise by the mean of the rest of its sentence."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gistline.compiled import Floats, Ints, bounds_of, kernel, owners, summing_step
from gistline.embedding.encoder import Quantized
from gistline.text.texts import Texts
from gistline.text.vocabulary import UNKNOWN, Vocabulary
from gistline.weights import Weights

EPOCHS = 8
LEARNING_RATE = 0.2
NEGATIVES = 10
SUBSAMPLING = 1e-5  # Words more frequent than this are predicted less often.
_NOISE_SIZE = 1 << 21


class Corpus(NamedTuple):
    ids: Ints
    first_word: Ints  # Of each sentence.
    target_chance: Floats  # Of each word in the vocabulary.
    noise: Ints  # Words to draw negatives from.


def train_sent2vec(
    batches: Iterable[Texts], vocabulary: Vocabulary, dimensions: int, seed: int
) -> Weights:
    random = np.random.default_rng(seed)
    corpus = _corpus(batches, vocabulary, random)
    shape = (len(vocabulary), dimensions)
    sources = random.uniform(-1 / dimensions, 1 / dimensions, shape).astype(np.float32)
    targets = np.zeros(shape, np.float32)
    sentences = len(corpus.first_word) - 1
    rates = np.linspace(LEARNING_RATE, 0, EPOCHS * sentences, dtype=np.float32)
    for epoch_rates in rates.reshape(EPOCHS, sentences):
        _epoch(corpus, random.permutation(sentences), epoch_rates, sources, targets, random)

    rows = Quantized.of(sources)
    weights = Weights(vocabulary, {"rows": rows.values, "scales": rows.scales}, {})
    return replace(weights, facts={"name": f"sent2vec-{dimensions}-{weights.digest()}"})


def _corpus(
    batches: Iterable[Texts], vocabulary: Vocabulary, random: np.random.Generator
) -> Corpus:
    known_ids, lengths = [], []
    for texts in batches:
        ids = texts.word_ids(vocabulary)
        known = ids != UNKNOWN
        known_ids.append(ids[known])
        lengths.append(np.bincount(owners(texts.layout.first_word)[known]))
    ids = np.concatenate(known_ids)
    frequency = np.maximum(np.bincount(ids, minlength=len(vocabulary)), 1) / len(ids)
    chance = np.sqrt(SUBSAMPLING / frequency) + SUBSAMPLING / frequency
    weight = np.sqrt(frequency)
    noise = random.choice(len(vocabulary), _NOISE_SIZE, p=weight / weight.sum())
    return Corpus(
        ids, bounds_of(np.concatenate(lengths)), chance.astype(np.float32), noise.astype(np.int32)
    )


@kernel
def _epoch(
    corpus: Corpus,
    order: np.ndarray,
    rates: Floats,
    sources: Floats,
    targets: Floats,
    random: np.random.Generator,
) -> None:
    size = sources.shape[1]
    total, context = np.empty(size, np.float32), np.empty(size, np.float32)
    step, sentence_step = np.empty(size, np.float32), np.empty(size, np.float32)
    drawn = 0
    for turn, sentence in enumerate(order):
        words = corpus.ids[corpus.first_word[sentence] : corpus.first_word[sentence + 1]]
        if len(words) < 3:
            continue
        share = np.float32(1 / (len(words) - 1))
        total[:], sentence_step[:] = 0, 0
        for word in words:
            _add(total, sources[word], np.float32(1))
        for word in words:
            if random.random() > corpus.target_chance[word]:
                continue
            for axis in range(size):
                context[axis] = (total[axis] - sources[word, axis]) * share
            step[:] = 0
            _learn(context, targets[word], True, rates[turn], step)
            for _ in range(NEGATIVES):
                drawn = (drawn + 1) % len(corpus.noise)
                if corpus.noise[drawn] != word:
                    _learn(context, targets[corpus.noise[drawn]], False, rates[turn], step)
            # The whole sentence takes the step below; a word is no part of its own context.
            _add(sentence_step, step, share)
            _add(sources[word], step, -share)
        for word in words:
            _add(sources[word], sentence_step, np.float32(1))


@summing_step
def _learn(context: Floats, target: Floats, is_real: bool, rate: float, step: Floats) -> None:
    logit = np.float32(0)
    for axis in range(len(context)):
        logit += context[axis] * target[axis]
    error = np.float32(rate * (is_real - 1 / (1 + np.exp(-logit))))
    _add(step, target, error)
    _add(target, context, error)


@summing_step
def _add(total: Floats, vector: Floats, factor: np.float32) -> None:
    for axis in range(len(total)):
        total[axis] += factor * vector[axis]
