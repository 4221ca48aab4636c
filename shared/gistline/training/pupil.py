"""The examples that one batch gives each network of `offset`."""

from collections.abc import Sequence

import numpy as np

from gistline.compiled import Floats, owners
from gistline.ranking.offset import analysis
from gistline.ranking.offset.analysis import TYPICAL_LENGTH, Batch
from gistline.ranking.offset.network import Network, outputs_of
from gistline.ranking.offset.stems import Priors
from gistline.ranking.offset.vector_offset import Offset
from gistline.training.labels import Labelled

# Features end to end, and each output's targets.
type Examples = tuple[Floats, Sequence[np.ndarray]]


class Pupil:
    """Takes one batch through the analysis, stopping wherever a network has yet to be fitted."""

    def __init__(self, batch: Batch, priors: Priors, labels: Labelled) -> None:
        self._batch, self._priors, self._labels = batch, priors, labels
        self._reading = analysis.read_words(batch, priors)
        self._inputs: Floats = self._reading.words.view(np.float32)

    def words(self) -> Examples:
        return self._inputs, [self._labels.uses[self._reading.terms.first_word] > 0]

    def views(self, for_words: Network) -> Floats:
        outputs = outputs_of(for_words, self._inputs)
        self._weighing = analysis.weigh_words(self._batch, self._reading, outputs)
        return self._weighing.views

    def sentences(self, offset: Offset) -> Examples:
        self._targets, self._inputs = analysis.describe_sentences(
            self._batch, offset, self._reading, self._weighing
        )
        log_length = np.log(self._labels.summary_lengths / TYPICAL_LENGTH)
        texts = owners(self._batch.layout.first_sentence)
        return self._inputs, [self._labels.worth, log_length[texts]]

    def phrases(self, for_sentences: Network) -> Examples:
        batch, reading = self._batch, self._reading
        outputs = outputs_of(for_sentences, self._inputs)
        self._listed = listed = analysis.choose_candidates(batch, reading, outputs)
        self._inputs = analysis.describe_phrases(
            batch, self._priors, reading, self._weighing, listed
        )
        uses, is_paired = self._labels.uses[listed.words], self._labels.is_paired[listed.words]
        return self._inputs, [uses > 0, uses > 1, uses > 2, is_paired]

    def sets(self, for_phrases: Network) -> Examples:
        outputs = outputs_of(for_phrases, self._inputs)
        rows = analysis.describe_sets(
            self._batch, self._reading, self._weighing, self._targets, self._listed, outputs
        ).ravel()
        rouge = self._labels.set_rouge(self._listed.candidates).ravel()
        return rows.view(np.float32), [np.where(rows["sentences"] > 0, 10 * rouge, np.nan)]
