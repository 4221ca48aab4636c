"""Turns the clauses that support statements into findings, one for each statement."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gistline.findings.catalogue import Statement
from gistline.findings.classifier import Classifier, Support
from gistline.findings.clauses import Clause, find_clauses
from gistline.findings.facts import find_fact
from gistline.messages import Finding
from gistline.text.residue import blank_addresses, blank_markup
from gistline.text.texts import Span

NOT_ENGLISH = "There are no findings, because Gistline can only explain terms in English."

_MOST_POOLED = 5
_BONUS = 0.15  # Of confidence: a whole sentence, or one with the fact, is worth a little doubt.
_SHORTEST_WHOLE = 5  # Words.


class Backing(NamedTuple):
    """A clause's support for a statement."""

    confidence: float
    clause: Clause


def explain(text: str, spans: Sequence[Span], classifier: Classifier) -> list[Finding]:
    """Return what a text says, given its sentences."""
    clauses = find_clauses(blank_addresses(blank_markup(text)), spans)
    supports = classifier.supports(clause.text for clause in clauses)
    return findings_of(text, backings_of(clauses, supports), classifier.threshold)


def backings_of(
    clauses: Iterable[Clause], supports: Mapping[str, Sequence[Support]]
) -> dict[Statement, list[Backing]]:
    """Gather each statement's clauses, the surest first."""
    backings: dict[Statement, list[Backing]] = defaultdict(list)
    for clause in clauses:
        for statement, confidence in supports.get(clause.text, ()):
            backings[statement].append(Backing(confidence, clause))
    for own in backings.values():
        own.sort(key=lambda backing: -backing.confidence)
    return backings


def pooled_confidence(backings: Sequence[Backing]) -> float:
    """Return the chance that one of the surest clauses is right. None is counted twice."""
    doubt, sentences, texts = 1.0, set[int](), set[str]()
    for confidence, clause in backings:
        if len(texts) == _MOST_POOLED:
            break
        if clause.text not in texts and sentences.isdisjoint(clause.sentences):
            doubt *= 1 - confidence
            sentences.update(clause.sentences)
            texts.add(clause.text)
    return round(1 - doubt, 3)


def findings_of(
    text: str, backings: Mapping[Statement, Sequence[Backing]], threshold: float
) -> list[Finding]:
    """Return the statements that are sure enough, the worst first."""
    confidences = {statement: pooled_confidence(own) for statement, own in backings.items()}
    sure = [statement for statement in backings if confidences[statement] >= threshold]
    names = {statement.name for statement in sure}
    return [
        make_finding(text, each, _best_quote(each, backings[each]), confidences[each])
        for each in sorted(sure, key=lambda statement: statement.place)
        if names.isdisjoint(each.yields_to)
    ]


def make_finding(text: str, statement: Statement, clause: Clause, confidence: float) -> Finding:
    return Finding(
        statement=statement.text,
        rating=statement.rating,
        topic=statement.topic,
        tosdr_cases=list(statement.cases),
        confidence=confidence,
        quote=text[clause.start : clause.end],
        start=clause.start,
        end=clause.end,
        fact=find_fact(statement.fact, clause.text),
    )


def _best_quote(statement: Statement, backings: Sequence[Backing]) -> Clause:
    def worth(backing: Backing) -> float:
        text = backing.clause.text
        is_whole = text.count(" ") >= _SHORTEST_WHOLE and not text.endswith(":")
        return backing.confidence + _BONUS * (is_whole + bool(find_fact(statement.fact, text)))

    return (max(backings[:_MOST_POOLED], key=worth) if len(backings) > 1 else backings[0]).clause
