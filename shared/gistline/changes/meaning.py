"""Works out which findings a change brings or takes away."""

from collections.abc import Mapping, Sequence

from gistline.changes.version import Version
from gistline.findings.catalogue import Statement
from gistline.findings.classifier import Support
from gistline.findings.explain import Backing, backings_of, make_finding, pooled_confidence
from gistline.findings.facts import find_fact
from gistline.messages import Finding


class Meaning:
    """What one version says, and in which of its clauses."""

    def __init__(
        self, version: Version, supports: Mapping[str, Sequence[Support]], threshold: float
    ) -> None:
        self._text, self._threshold = version.text, threshold
        self._backings = backings_of(version.clauses, supports)
        self._confidences = {each: pooled_confidence(own) for each, own in self._backings.items()}
        self._resting_on: dict[int, list[tuple[Statement, Backing]]] = {}
        for statement, backings in self._backings.items():
            for backing in backings:
                for sentence in backing.clause.sentences:
                    self._resting_on.setdefault(sentence, []).append((statement, backing))
        self._facts: dict[Statement, set[str]] = {}
        self._reported: set[tuple[Statement, str]] = set()

    def supported_by(self, clauses: Sequence[int]) -> list[tuple[Statement, Backing]]:
        """Return what the clauses support, however weakly: the worst first, then the surest."""
        found = [pair for clause in clauses for pair in self._resting_on.get(clause, ())]
        return sorted(found, key=lambda pair: (pair[0].place, -pair[1].confidence))

    def take_news(
        self, clauses: Sequence[int], other: "Meaning", others: Sequence[int]
    ) -> list[Finding]:
        """Return the findings of the clauses that the other version lacks, each only once."""
        # A rewording that only nudges a confidence over the threshold is no news.
        hinted = {(each, _fact(each, backing)) for each, backing in other.supported_by(others)}
        findings = []
        for statement, backing in self.supported_by(clauses):
            confidence = self._confidences[statement]
            if confidence < self._threshold or 2 * backing.confidence < self._threshold:
                continue
            claim = statement, _fact(statement, backing)
            if claim not in self._reported and claim not in hinted and not other._says(*claim):
                self._reported.add(claim)
                findings.append(make_finding(self._text, statement, backing.clause, confidence))
        return findings

    def _says(self, statement: Statement, fact: str) -> bool:
        backings = self._backings.get(statement, [])
        if 2 * self._confidences.get(statement, 0) < self._threshold:
            return False
        if fact and statement not in self._facts:
            self._facts[statement] = {_fact(statement, backing) for backing in backings}
        return not fact or fact in self._facts[statement]


def _fact(statement: Statement, backing: Backing) -> str:
    """Return a fact in a form that ignores how it is put. A new date is told in `dates`."""
    fact = (statement.fact != "date" and find_fact(statement.fact, backing.clause.text)) or ""
    if statement.fact == "notice":
        return statement.fact if fact else ""
    return "".join(filter(str.isalnum, fact.lower()))
