"""Decides which statements a clause supports, and how confidently."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, Ints, Keys, kernel
from gistline.errors import ModelError
from gistline.findings.catalogue import Catalogue, Statement
from gistline.findings.features import feature_keys
from gistline.findings.stance import Readings
from gistline.text.vocabulary import build_table, look_up_all
from gistline.weights import Weights

PART = "terms"

_LOWEST_SCORE = -0.8  # A statement that scores less is not worth checking.
_MOST_CANDIDATES = 5
_USUAL_LENGTH = 150  # Characters.
_LEAST_DOUBT = 0.12
_AT_ONCE = 1024  # Clauses, to bound the memory for their scores.


class Support(NamedTuple):
    statement: Statement
    confidence: float


class Candidates(NamedTuple):
    """Pairs of a clause and a statement whose cues hold, with the evidence for each."""

    clauses: list[int]
    statements: list[int]
    evidence: Floats
    rivalry: Floats  # How strongly each other statement claims the clause.


@dataclass(frozen=True)
class Scorer:
    """One linear function for each statement, of a clause's features weighted by their rarity."""

    table: Keys
    rarity: Floats
    weights: NDArray[np.int8]  # By feature and statement.
    scales: Floats
    biases: Floats

    @classmethod
    def of(cls, arrays: Mapping[str, NDArray[Any]]) -> "Scorer":
        keys, *rest = (arrays[name] for name in ("keys", "rarity", "weights", "scales", "biases"))
        return cls(build_table(keys, np.arange(len(keys), dtype=np.int32)), *rest)

    def __call__(self, readings: Readings) -> Floats:
        keys, bounds = feature_keys(readings)
        sums = _sum_rows(look_up_all(self.table, keys), bounds, self.rarity, self.weights)
        return sums * self.scales + self.biases


class Calibration(NamedTuple):
    """A logistic regression from evidence to confidence."""

    slopes: Floats  # By statement and kind of evidence.
    rivalries: Floats

    def __call__(self, found: Candidates) -> Floats:
        logits = (found.evidence * self.slopes[found.statements]).sum(axis=1)
        logits += (found.rivalry * self.rivalries).sum(axis=1)
        return np.asarray(1 / (1 + np.exp(-logits)))


class Classifier:
    def __init__(self, weights: Weights, catalogue: Catalogue) -> None:
        if list(weights.vocabulary.words) != [statement.name for statement in catalogue]:
            raise ModelError("the terms weights are for another catalogue: run `gistline train`")
        self.catalogue = catalogue
        self.name = f"{PART}-{weights.digest()}"
        self.threshold: float = weights.facts["threshold"]
        self._score = Scorer.of(weights.arrays)
        self._calibrate = Calibration(weights.arrays["slopes"], weights.arrays["rivalries"])

    def supports(
        self, clauses: Iterable[str], wanted: Iterable[Statement] | None = None
    ) -> dict[str, list[Support]]:
        """Return the statements that each distinct clause may support, however unsure.

        With `wanted`, clauses that can support none of those are left out, which saves time.
        """
        places = None if wanted is None else [statement.place for statement in wanted]
        distinct, statements = list(dict.fromkeys(clauses)), self.catalogue
        supports: dict[str, list[Support]] = {}
        for first in range(0, len(distinct), _AT_ONCE):
            readings = Readings(distinct[first : first + _AT_ONCE])
            scores = self._score(readings)
            if places is not None:
                scores[(scores[:, places] <= _LOWEST_SCORE).all(axis=1)] = _LOWEST_SCORE
            found = find_candidates(readings, scores, statements)
            chances = self._calibrate(found).tolist()
            for clause, place, chance in zip(found.clauses, found.statements, chances, strict=True):
                own = supports.setdefault(distinct[first + clause], [])
                own.append(Support(statements[place], chance))
        return {clause: _with_seconds_raised(own) for clause, own in supports.items()}


def _with_seconds_raised(supports: list[Support]) -> list[Support]:
    """ToS;DR files a quote under one case, even if it supports two.

    So the others are judged as if the surest were ruled out, and are never surer than it.
    """
    surest, *others = sorted(supports, key=lambda support: -support.confidence)
    raised = [surest]
    for statement, chance in others:
        neither = max(1 - surest.confidence - chance, _LEAST_DOUBT)
        ceiling = max(chance, surest.confidence - 0.01)
        raised.append(Support(statement, min(chance / (chance + neither), ceiling)))
    return raised


def find_candidates(readings: Readings, scores: Floats, statements: Catalogue) -> Candidates:
    """Keep those of each clause's best-scoring statements whose cues hold."""
    rows, columns = np.nonzero(scores > _LOWEST_SCORE)
    proposed: dict[int, list[tuple[float, int]]] = {}
    for clause, place, score in zip(
        rows.tolist(), columns.tolist(), scores[rows, columns].tolist(), strict=True
    ):
        proposed.setdefault(clause, []).append((score, place))

    clauses, places, evidence = [], [], []
    for clause, own in proposed.items():
        reading, best = readings[clause], sorted(own, reverse=True)[:_MOST_CANDIDATES]
        held = [pair for pair in best if statements[pair[1]].cues.hold_for(reading)]
        for score, place in held:
            rival = max([other for other, at in held if at != place], default=_LOWEST_SCORE)
            failed = max([pair[0] for pair in best if pair not in held], default=_LOWEST_SCORE)
            length = log(len(reading.words) / _USUAL_LENGTH)
            clauses.append(clause)
            places.append(place)
            evidence.append((1, score, length, min(score, 0), rival, failed))
    rivalry = np.maximum(scores[clauses] + 1, 0)
    rivalry[np.arange(len(places)), places] = 0
    return Candidates(clauses, places, np.array(evidence, np.float32).reshape(-1, 6), rivalry)


@kernel
def _sum_rows(features: Ints, bounds: Ints, rarity: Floats, weights: NDArray[np.int8]) -> Floats:
    """Count each feature once, and scale each clause's features to unit length."""
    sums = np.zeros((len(bounds) - 1, weights.shape[1]), np.float32)
    last_seen_in = np.full(len(rarity), -1, np.int32)
    for clause in range(len(sums)):
        own, squares = sums[clause], np.float32(1e-6)
        for feature in features[bounds[clause] : bounds[clause + 1]]:
            if feature >= 0 and last_seen_in[feature] != clause:
                last_seen_in[feature] = clause
                value, row = rarity[feature], weights[feature]
                squares += value * value
                for statement in range(len(own)):
                    own[statement] += value * np.float32(row[statement])
        for statement in range(len(own)):
            own[statement] /= np.sqrt(squares)
    return sums
