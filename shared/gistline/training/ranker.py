"""Fits the method `offset` to pairs of a document and its summary, one step after another."""

from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np

from gistline.compiled import Floats, Ints
from gistline.embedding.encoder import Encoder
from gistline.errors import InputError
from gistline.messages import Document
from gistline.ranking.editor.editor import Editor
from gistline.ranking.offset.analysis import Batch
from gistline.ranking.offset.feature_names import computed_names
from gistline.ranking.offset.network import Network
from gistline.ranking.offset.ranker import Networks, Ranker
from gistline.ranking.offset.sets import SETS
from gistline.ranking.offset.stems import Priors
from gistline.ranking.offset.vector_offset import Offset
from gistline.scoring.stems import stem
from gistline.text.vocabulary import Vocabulary
from gistline.training.labels import Labelled
from gistline.training.network import Recipe, cross_entropy, fit_network, squared_error
from gistline.training.priors import Tallies, priors_from
from gistline.training.pupil import Examples, Pupil

FEWEST_PAIRS = 20
FOLDS = 10
_BATCH_SIZE = 64
_PAIRS_FOR_VECTORS = 10_000  # With fewer, a network learns the raw vectors by heart.
_RIDGE = 0.02  # Of the inputs' mean variance.


def _error_within_text(outputs: Floats, targets: Floats) -> Floats:
    """Only differences between a text's sets matter. A set that it lacks has the target NaN."""
    error: Floats = outputs - targets
    error -= np.nanmean(error, axis=1, keepdims=True)
    return np.nan_to_num(error)


RECIPES = {
    "word": Recipe([16], cross_entropy, epochs=4, batch_size=2048),
    "sentence": Recipe([32, 16], squared_error, epochs=16, batch_size=1024),
    "phrase": Recipe([24], cross_entropy, epochs=8, batch_size=2048),
    "set": Recipe([16, 16], _error_within_text, epochs=10, batch_size=32),
}


def check_enough(pairs: Sequence[Document]) -> None:
    if len(pairs) < FEWEST_PAIRS:
        raise InputError(
            f"training needs at least {FEWEST_PAIRS} documents with a reference summary, "
            f"and there are {len(pairs)}"
        )


def label(
    pairs: Sequence[Document], encoder: Encoder, editor: Editor, vocabulary: Vocabulary, stems: Ints
) -> list[Labelled]:
    size = min(_BATCH_SIZE, len(pairs) // FOLDS)
    batches = (pairs[at : at + size] for at in range(0, len(pairs), size))
    return [Labelled(batch, encoder, editor, vocabulary, stems) for batch in batches]


def stem_rows(vocabulary: Vocabulary) -> Ints:
    first: dict[str, int] = {}
    rows = [first.setdefault(stem(word), row) for row, word in enumerate(vocabulary.words)]
    return np.array(rows, np.int32)


class RankerTrainer:
    """Holds labelled pairs, so that several rankers can be fitted to them."""

    def __init__(
        self,
        pairs: Sequence[Document],
        encoder: Encoder,
        editor: Editor,
        vocabulary: Vocabulary,
        seed: int,
    ) -> None:
        self._seed, self._pairs = seed, len(pairs)
        shuffled = [pairs[at] for at in np.random.default_rng(seed).permutation(len(pairs))]
        stems = stem_rows(vocabulary)
        self._batches = label(shuffled, encoder, editor, vocabulary, stems)
        folds = [Tallies(self._batches[fold::FOLDS], len(stems) + 1) for fold in range(FOLDS)]
        self._priors = Priors(stems, *priors_from(folds))
        # A batch gets its priors from the other folds, or they would give its answers away.
        self._fold_priors = [
            Priors(stems, *priors_from(folds[:fold] + folds[fold + 1 :])) for fold in range(FOLDS)
        ]
        self._encoder, self._vocabulary = encoder.name, vocabulary
        self._centre = np.mean(
            [each.vectors.restore().mean(axis=0) for each in self._batches], axis=0
        )

    def fit(
        self, without: Collection[str] = (), report: Callable[[str], None] = lambda _: None
    ) -> Ranker:
        """Fit a ranker. It ignores the features named in `without`, to show what they add."""
        without = {*without, *([] if self._pairs >= _PAIRS_FOR_VECTORS else ["vector"])}
        random, names = np.random.default_rng(self._seed), computed_names(len(self._centre))
        pupils = [
            Pupil(
                Batch.of(each.texts, each.review, each.vectors, self._vocabulary, self._centre),
                self._fold_priors[at % FOLDS],
                each,
            )
            for at, each in enumerate(self._batches)
        ]

        def teach(name: str, examples: Iterable[Examples]) -> Network:
            report(f"Fitting the {name} network")
            is_ignored = [feature.partition(".")[0] in without for feature in names[name]]
            return _fit(name, examples, is_ignored, random)

        for_words = teach("word", (pupil.words() for pupil in pupils))
        views = np.concatenate([pupil.views(for_words) for pupil in pupils])
        summaries = np.concatenate([each.summary_vectors for each in self._batches]) - self._centre
        offset = Offset(
            self._centre, *_ridge(views.reshape(len(views), -1), views[:, 0] - summaries)
        )
        for_sentences = teach("sentence", (pupil.sentences(offset) for pupil in pupils))
        for_phrases = teach("phrase", (pupil.phrases(for_sentences) for pupil in pupils))
        for_sets = teach("set", (pupil.sets(for_phrases) for pupil in pupils))
        networks = Networks(for_words, for_sentences, for_phrases, for_sets)
        return Ranker(self._encoder, self._vocabulary, self._priors, offset, networks)


def _fit(
    name: str, examples: Iterable[Examples], is_ignored: list[bool], random: np.random.Generator
) -> Network:
    features, outputs = zip(*examples, strict=True)
    targets = np.concatenate([np.stack(own, axis=1) for own in outputs], dtype=np.float32)
    inputs = np.concatenate(features).reshape(len(targets), -1)
    inputs[:, is_ignored] = 0
    shape = (-1, len(SETS) if name == "set" else 1)
    return fit_network(
        inputs.reshape(*shape, inputs.shape[1]),
        targets.reshape(*shape, targets.shape[1]),
        RECIPES[name],
        random,
    )


def _ridge(inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
    centre = inputs.mean(axis=0, dtype=np.float64)
    centred = inputs - centre
    scatter = centred.T @ centred
    penalty = (_RIDGE + len(scatter) / len(inputs)) * scatter.trace() / len(scatter) + 1e-9
    weights = np.linalg.solve(scatter + penalty * np.eye(len(scatter)), centred.T @ targets).T
    bias = targets.mean(axis=0) - weights @ centre
    return np.ascontiguousarray(weights, np.float32), bias.astype(np.float32)
