"""Learns what each stem and bigram says, by itself, about the summary."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gistline.compiled import Records, owners
from gistline.ranking.offset.ranker import as_records
from gistline.ranking.offset.stems import PAIR_BITS, PAIR_PRIOR, PRIOR
from gistline.training.labels import Labelled

_SMOOTHING = 20  # A prior counts for half once its word has been seen this often.
_MOST_PLACES, _MOST_COUNTS = 24, 10


class Observations(NamedTuple):
    """Values to average by `rows`, less the mean of their `group` of like cases."""

    rows: np.ndarray
    values: np.ndarray
    groups: np.ndarray


class Tallies:
    """Sums over one fold of the training data. Priors for a fold come from the others' tallies."""

    def __init__(self, batches: Sequence[Labelled], stem_rows: int) -> None:
        self.texts = sum(len(batch.texts) for batch in batches)
        observed: dict[str, list[Observations]] = {}
        for batch in batches:
            for name, observations in _observe(batch):
                observed.setdefault(name, []).append(observations)
        self.sums: dict[str, np.ndarray] = {}
        for name, parts in observed.items():
            rows, values, groups = map(np.concatenate, zip(*parts, strict=True))
            usual = np.bincount(groups, values) / np.maximum(np.bincount(groups), 1)
            size = 1 << PAIR_BITS if name == "pair" else stem_rows
            lifts = np.bincount(rows, values - usual[groups], size)
            self.sums[name] = np.stack([lifts, np.bincount(rows, minlength=size)])


def priors_from(folds: Sequence[Tallies]) -> tuple[Records, Records]:
    texts = sum(fold.texts for fold in folds)
    sums = {name: np.sum([fold.sums[name] for fold in folds], axis=0) for name in folds[0].sums}
    columns = {name: lift / (seen + _SMOOTHING) for name, (lift, seen) in sums.items()}
    columns["rarity"] = np.log((texts + 1) / np.clip(sums["reach"][1], texts / 5000 + 0.5, texts))
    columns["rarity"][-1] = columns["rarity"].max()  # Unknown words share a row, but each is rare.
    priors = np.stack([columns[name] for name in PRIOR.names or ()], axis=1)
    pair_priors = np.stack([np.log1p(sums["pair"][1] * 1000 / texts), columns["pair"]], axis=1)
    return as_records(priors, PRIOR), as_records(pair_priors, PAIR_PRIOR)


def _observe(batch: Labelled) -> Iterator[tuple[str, Observations]]:
    terms, layout = batch.terms, batch.texts.layout
    sentence = owners(layout.first_word)
    text = owners(layout.first_sentence)[sentence]
    place = np.minimum(sentence - layout.first_sentence[text], _MOST_PLACES - 1)
    stem = terms.stem[terms.of_word]
    used, worth = batch.uses > 0, batch.worth[sentence]

    def like(item: np.ndarray) -> np.ndarray:
        """Group words by how often their term or pair occurs, and where they stand."""
        return np.minimum(np.bincount(item)[item], _MOST_COUNTS) * _MOST_PLACES + place  # type: ignore[no-any-return]

    term_group, pair_group = like(terms.of_word), like(terms.pair_of_word)
    firsts = terms.first_word.astype(np.int64)
    left = np.flatnonzero(terms.pair_key)
    right = left + 1
    openers = np.flatnonzero(np.diff(sentence, prepend=-1))
    early = firsts[place[firsts] < 3]
    pair_row = (terms.pair_key[left] >> np.uint64(64 - PAIR_BITS)).astype(np.int32)
    log_length = np.log(batch.summary_lengths)[text[early]]

    yield "reach", Observations(stem[firsts], used[firsts], term_group[firsts])
    yield "uses", Observations(stem[firsts], batch.uses[firsts], np.zeros_like(firsts))
    yield "sentence_lift", Observations(stem, worth, place)
    yield "opener_lift", Observations(stem[openers], worth[openers], place[openers])
    yield "next_lift", Observations(stem[left], used[right], term_group[right])
    yield "previous_lift", Observations(stem[right], used[left], term_group[left])
    yield "left_pair_lift", Observations(stem[left], batch.is_paired[left], pair_group[left])
    yield "right_pair_lift", Observations(stem[right], batch.is_paired[left], pair_group[left])
    yield "summary_length", Observations(stem[early], log_length, np.zeros_like(early))
    yield "pair", Observations(pair_row, batch.is_paired[left], pair_group[left])
