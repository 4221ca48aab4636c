"""Works out which findings a change brings or takes away."""

from collections import defaultdict
from collections.abc import Sequence

from gistline.changes.version import Version
from gistline.findings.catalogue import Statement
from gistline.findings.classifier import Backing, Classifier, Supports
from gistline.findings.quoting import fact_of, make_finding
from gistline.messages import Finding

Claim = tuple[Statement, str]  # With its fact, or "".


class Meaning:
    """What one version says, and in which of its clauses."""

    def __init__(self, version: Version, classifier: Classifier, known: Supports) -> None:
        self._text, self._bare = version.text, version.without_addresses
        self._threshold = classifier.threshold
        self._resting_on: dict[int, list[Backing]] = defaultdict(list)
        self._said: dict[Statement, list[Backing]] = defaultdict(list)
        for backing in classifier.backings(self._bare, version.clauses, known):
            for sentence in backing.clause.sentences:
                self._resting_on[sentence].append(backing)
            # Each new clause with a team's words is news to that team.
            if 2 * backing.support.chance >= self._threshold and not _is_rule(backing):
                self._said[backing.support.statement].append(backing)
        self._facts: dict[Statement, set[Claim]] = {}
        self._reported: set[Claim] = set()

    def supported_by(self, clauses: Sequence[int]) -> list[Backing]:
        """Return what the clauses support, however weakly: the worst first, then the surest."""
        found = [backing for clause in clauses for backing in self._resting_on.get(clause, ())]
        return sorted(found, key=lambda each: (each.support.statement.rank, -each.support.chance))

    def take_news(
        self, clauses: Sequence[int], other: "Meaning", others: Sequence[int]
    ) -> list[Finding]:
        """Return the findings of the clauses that the other version lacks, each only once."""
        # A rewording that only nudges a chance over the threshold is no news.
        known = set(map(other._claim, other.supported_by(others)))
        findings = []
        for backing in self.supported_by(clauses):
            if backing.support.chance < self._threshold:
                continue
            claim = self._claim(backing)
            if claim not in known and claim not in self._reported and not other._says(claim):
                (known if _is_rule(backing) else self._reported).add(claim)
                findings.append(make_finding(self._text, self._bare, backing))
        return findings

    def _says(self, claim: Claim) -> bool:
        statement, fact = claim
        if not fact:
            return bool(self._said[statement])
        if statement not in self._facts:
            self._facts[statement] = set(map(self._claim, self._said[statement]))
        return claim in self._facts[statement]

    def _claim(self, backing: Backing) -> Claim:
        """The fact is in a form that ignores how it is put. A new date is told in `dates`."""
        statement = backing.support.statement
        fact = (statement.fact != "date" and fact_of(self._bare, backing)) or ""
        if statement.fact == "notice" and fact:
            return statement, statement.fact
        return statement, "".join(filter(str.isalnum, fact.lower()))


def _is_rule(backing: Backing) -> bool:
    return backing.support.statement.place < 0
