"""Turns the clauses that support statements into findings, one for each statement."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from gistline.findings.catalogue import Statement
from gistline.findings.classifier import Backing, Classifier
from gistline.findings.clauses import find_clauses
from gistline.findings.quoting import best_finding
from gistline.messages import Finding
from gistline.text.residue import blank_addresses, blank_markup
from gistline.text.texts import Span

NOT_ENGLISH = "There are no findings, because Gistline can only explain terms in English."
USUAL_STATEMENTS = 10


def explain(text: str, spans: Sequence[Span], classifier: Classifier) -> list[Finding]:
    """Return what a text says, given its sentences: the ten that matter most, then the rest."""
    bare = blank_addresses(blank_markup(text))
    clauses = find_clauses(bare, spans)
    supports = classifier.supports(clause.passage for clause in clauses)
    sure: dict[Statement, list[Backing]] = defaultdict(list)
    for backing in classifier.backings(bare, clauses, supports):
        if backing.support.chance >= classifier.threshold:
            sure[backing.support.statement].append(backing)
    keys = {statement.key for statement in sure}
    findings = {
        statement: best_finding(text, bare, backings)
        for statement, backings in sure.items()
        if keys.isdisjoint(statement.yields_to)
    }
    weightiest = sorted(
        findings, key=lambda each: (2 * bool(findings[each].scope) - each.weight, each.place)
    )
    parts = weightiest[:USUAL_STATEMENTS], weightiest[USUAL_STATEMENTS:]
    return [findings[statement] for part in parts for statement in _worst_first(part)]


def _worst_first(statements: Iterable[Statement]) -> list[Statement]:
    return sorted(statements, key=lambda statement: statement.rank)
