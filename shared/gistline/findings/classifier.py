"""Decides which statements each clause supports, and how confidently."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gistline.batches import batched
from gistline.compiled import Floats
from gistline.errors import ModelError
from gistline.findings.catalogue import Catalogue, Statement
from gistline.findings.clauses import Clause, Passage
from gistline.findings.network import ClauseNetwork
from gistline.findings.outputs import Outputs
from gistline.findings.pairs import PairScorer
from gistline.findings.rules import Rules
from gistline.findings.tokens import Tokens, tokens_of
from gistline.weights import Weights

PART = "findings"

_AT_ONCE = 12_000  # Tokens, to bound the memory.
_FAINTEST = 0.1  # Support that is worth noting.
_IN_PASSING = 0.6  # Of the margin, lost where the statement is not the clause's main point.


class Support(NamedTuple):
    statement: Statement
    chance: float  # That the clause makes the statement.
    confidence: float
    limit: float  # The chance that it holds for only one plan, product or region.


class Backing(NamedTuple):
    support: Support
    clause: Clause


type Supports = dict[Passage, list[Support]]


class Classifier:
    def __init__(self, weights: Weights, rules: Rules) -> None:
        self._rules = rules
        if weights.facts["statements"] != [statement.key for statement in rules.catalogue]:
            raise ModelError("the terms weights are for another catalogue: run `gistline train`")
        self.name = f"terms-{weights.digest()}"
        self.threshold: float = weights.facts["threshold"]
        self._numbers = {word: number for number, word in enumerate(weights.vocabulary.words)}
        self._network, self._pairs = ClauseNetwork(weights.arrays), PairScorer(weights.arrays)

    @property
    def catalogue(self) -> Catalogue:
        """With the team's own ratings."""
        return self._rules.catalogue

    def supports(self, passages: Iterable[Passage]) -> Supports:
        """Return the statements that each passage may support, however unsure."""
        supports: Supports = {passage: [] for passage in passages}
        first, lists = 0, list(supports.values())
        batches = batched(tokens_of(supports, self._numbers), Tokens.size, _AT_ONCE, _AT_ONCE)
        for outputs in map(self._read, batches):
            chances, _, limits = outputs
            confidences = self._confidences(outputs)
            for row, place in np.argwhere(chances >= _FAINTEST).tolist():
                figures = chances.item(row, place), confidences.item(row, place), limits.item(row)
                lists[first + row].append(Support(self._rules.catalogue[place], *figures))
            first += len(chances)
        return supports

    def backings(self, text: str, clauses: Iterable[Clause], known: Supports) -> Iterator[Backing]:
        """Yield what each clause supports by `known`, and the team's rules that it meets."""
        for clause in clauses:
            rules = self._rules.matching(text[slice(*clause.own)])
            for support in (*known.get(clause.passage, ()), *(Support(r, 1, 1, 0) for r in rules)):
                yield Backing(support, clause)

    def _read(self, batch: Sequence[Tokens]) -> Outputs:
        logits = self._network(batch)
        Outputs.of(logits).supports[:] += self._pairs(batch)
        return Outputs.of(0.5 + 0.5 * np.tanh(0.5 * logits))

    def _confidences(self, outputs: Outputs) -> Floats:
        """A clause's statements compete to be its main point."""
        claims = outputs.supports * outputs.main_points
        is_main = outputs.main_points * claims / (claims.sum(axis=1, keepdims=True) + 1e-9)
        margins = outputs.supports - self.threshold
        return np.asarray(outputs.supports - _IN_PASSING * (1 - is_main) * margins)
