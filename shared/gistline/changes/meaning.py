"""Works out which findings a change brings or takes away."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gistline.changes.plain_words import plain_words
from gistline.changes.version import Version, folded_words
from gistline.findings.catalogue import Statement
from gistline.findings.classifier import Backing, Classifier, Supports
from gistline.findings.quoting import make_finding
from gistline.findings.scope import find_scope
from gistline.messages import Finding


class Claim(NamedTuple):
    """The fact and the scope are in a form that ignores how they are put, or empty."""

    statement: Statement
    fact: str
    scope: str


class Meaning:
    """What one version says, and in which of its clauses.

    Both versions share `known`, which starts with the changed clauses. The others take long to
    read, so that waits until a change seems to be news.
    """

    def __init__(
        self, version: Version, changed: set[int], classifier: Classifier, known: Supports
    ) -> None:
        self._version, self._classifier, self._known = version, classifier, known
        self._text, self._bare = version.text, version.without_addresses
        self._threshold, self._changed = classifier.threshold, changed
        self._resting_on: dict[int, list[Backing]] = defaultdict(list)
        for backing in classifier.backings(self._bare, version.clauses_on(changed), known):
            for sentence in backing.clause.sentences:
                self._resting_on[sentence].append(backing)
        self._claims: dict[Statement, set[Claim]] = {}
        self._findings: dict[int, Finding] = {}
        self._reported: set[Claim] = set()
        self._statements: dict[str | None, Statement] = {}

    def supported_by(self, clauses: Sequence[int]) -> list[Backing]:
        """Return what the clauses support, however weakly: the worst first, then the surest."""
        found = [backing for clause in clauses for backing in self._resting_on.get(clause, ())]
        return sorted(found, key=lambda each: (each.support.statement.rank, -each.support.chance))

    def take_news(
        self,
        clauses: Sequence[int],
        other: Meaning,
        others: Sequence[int],
        replacing: Sequence[Finding] = (),
    ) -> list[Finding]:
        """Return the findings of the clauses that the other version lacks, each only once.

        One that is `replacing` a lost finding is news here, even if both say it elsewhere.
        """
        own = set(clauses)
        sure = [each for each in self.supported_by(clauses) if self._could_be_news(each, own)]
        statements = {backing.support.statement for backing in sure}
        # A rewording that only nudges a chance over the threshold is no news.
        rivals = (b for b in other.supported_by(others) if b.support.statement in statements)
        known = {claim for backing in rivals for claim in other._readings(backing)}
        findings, replaced = [], {each.key for each in replacing}
        for backing in sure:
            claim = self._claim(backing)
            if known.isdisjoint(self._readings(backing)) and (
                claim.statement.key in replaced or not self._is_told(backing, other)
            ):
                replaced.discard(claim.statement.key)
                (known if is_rule(backing) else self._reported).add(claim)
                findings.append(self._finding(backing))
                self._statements[claim.statement.key] = claim.statement
        return findings

    def belies(self, news: Finding) -> bool:
        """Say whether it reassures, with no limit, against what this version says elsewhere."""
        opposites = self.statement_of(news).yields_to
        if news.rating != "good" or news.scope or not opposites:
            return False
        rivals = (own for statement, own in self._said.items() if statement.key in opposites)
        return any(each.support.chance >= self._threshold for own in rivals for each in own)

    def statement_of(self, news: Finding) -> Statement:
        return self._statements[news.key]

    def _could_be_news(self, backing: Backing, clauses: set[int]) -> bool:
        """An item that changed tells its own news, not its lead-in. A date is told in `dates`."""
        support, item = backing.support, backing.clause.sentences[-1]
        if item in self._changed and item not in clauses:
            return False
        return support.chance >= self._threshold and support.statement.fact != "date"

    def _is_told(self, backing: Backing, other: Meaning) -> bool:
        if is_rule(backing):  # Each new clause with a team's words is news to that team.
            return False
        claim = self._claim(backing)
        if claim in self._reported:
            return True
        # What holds for one plan is no news if both versions also say it of all.
        general = claim._replace(scope="")
        return other._says(claim) or (other._says(general) and self._says(general))

    def _says(self, claim: Claim) -> bool:
        statement = claim.statement
        if statement not in self._claims:
            claims = set(map(self._claim, self._said[statement]))
            self._claims[statement] = claims | {each._replace(fact="") for each in claims}
        return claim in self._claims[statement]

    @cached_property
    def _said(self) -> dict[Statement, list[Backing]]:
        clauses, known = self._version.clauses, self._known
        known |= self._classifier.supports(
            each.passage for each in clauses if each.passage not in known
        )
        said = defaultdict(list)
        for clause in clauses:
            for support in known[clause.passage]:
                if 2 * support.chance >= self._threshold:
                    said[support.statement].append(Backing(support, clause))
        return said

    def _readings(self, backing: Backing) -> Iterator[Claim]:
        """The classifier may see a limit in one wording of a clause, and not in the next."""
        claim, finding = self._claim(backing), self._finding(backing)
        yield claim
        if not claim.scope and (named := find_scope(self._bare[finding.start : finding.end])):
            yield claim._replace(scope=_letters(named))

    def _claim(self, backing: Backing) -> Claim:
        statement, finding = backing.support.statement, self._finding(backing)
        fact = _letters(finding.fact)
        fact = statement.fact if statement.fact == "notice" and fact else fact
        return Claim(statement, fact, _letters(finding.scope))

    def _finding(self, backing: Backing) -> Finding:
        if id(backing) not in self._findings:
            self._findings[id(backing)] = make_finding(self._text, self._bare, backing)
        return self._findings[id(backing)]


def is_rule(backing: Backing) -> bool:
    return backing.support.statement.place < 0


def _letters(text: str | None) -> str:
    if not text:
        return ""
    words = plain_words(folded_words(re.sub(r"[^\w$€£¥.,]|[.,](?!\d)", " ", text)))
    return "".join(words).removesuffix("s")
