"""Gives each edit its severity."""

from math import tanh
from typing import NamedTuple

from gistline.changes.traits import Traits
from gistline.messages import Severity
from gistline.weights import Weights

PART = "severity"


class Grounds(NamedTuple):
    traits: Traits
    has_stakes: bool  # A price, period, negation, scope or finding changed.
    is_certain: bool  # That it is major: the stakes are in a sentence, or it meets a team's rule.


class Grade(NamedTuple):
    severity: Severity
    chance: float  # That it is major.


class Grader:
    """Two logistic regressions: is it part of the terms, and did their substance change?"""

    def __init__(self, weights: Weights) -> None:
        rows = weights.arrays["weights"].tolist()
        self._weights = dict(zip(weights.vocabulary.words, rows, strict=True))
        self._major_from: float = weights.facts["major_from"]
        self._noise_from: float = weights.facts["noise_from"]
        self._noise_until: float = weights.facts["noise_until"]  # A chance of being major.
        self._surely_noise: float = weights.facts["surely_noise"]

    def grade(self, grounds: Grounds) -> Grade:
        noise, major = self.chances(grounds.traits)
        if grounds.is_certain or (grounds.has_stakes and noise < self._surely_noise):
            return Grade("major", max(major, self._major_from))
        if grounds.has_stakes or (noise >= self._noise_from and major < self._noise_until):
            return Grade("noise", major)
        return Grade("major" if major >= self._major_from else "minor", major)

    def chances(self, traits: Traits) -> tuple[float, float]:
        """Return the chances of noise and of major."""
        noise = major = 0.0
        for name, value in traits.items():
            if weights := self._weights.get(name):
                noise += value * weights[0]
                major += value * weights[1]
        return 0.5 + 0.5 * tanh(noise / 2), 0.5 + 0.5 * tanh(major / 2)
