"""Turns ToS;DR's quotes and documents into clauses, each with the statements that it supports."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from gistline.findings.catalogue import Catalogue, Statement
from gistline.findings.clauses import find_clauses
from gistline.findings.stance import Readings
from gistline.text.texts import Texts, collapse
from gistline.training.terms.data import Row, model_labelled, read_rows, repaired

_UNMARKED_PER_DOCUMENT = 40
_ARTICLES = 800
_SHORTEST_MATCH = 25  # Characters that a clause must share with a quote.


@dataclass
class Quote:
    text: str
    service: str
    statements: set[Statement] = field(default_factory=set)  # Any of them is right.
    ratings: set[str] = field(default_factory=set)  # ToS;DR's.
    is_approved: bool = False
    is_model_labelled: bool = False


@dataclass
class Example:
    text: str
    service: str
    statements: set[Statement]
    is_marked: bool = True  # If not, it may support statements that nobody noted.


def clauses_of(text: str) -> list[str]:
    return [clause.text for clause in find_clauses(text, Texts([text]).spans(0))]


def statements_for(case: int, catalogue: Catalogue) -> set[Statement]:
    return {statement for statement in catalogue if case in statement.cases}


def read_quotes(folder: Path, catalogue: Catalogue) -> list[Quote]:
    rating_of = {case["case_id"]: case["rating"] for case in read_rows(folder, "cases")}
    quotes: dict[str, Quote] = {}
    for row in read_rows(folder, "clauses-train"):
        text = repaired(row["quote"])
        quote = quotes.setdefault(text, Quote(text, row["service"]))
        quote.statements |= statements_for(row["case_id"], catalogue)
        quote.ratings.add(rating_of[row["case_id"]])
        quote.is_approved |= row["status"] == "approved"
    named = {statement.name: {statement} for statement in catalogue}
    named["none"] = set()
    written = [
        Quote(text, text, named[name], is_model_labelled=True)
        for name, texts in model_labelled("statements").items()
        for text in texts
    ]
    return [*quotes.values(), *written]


def quote_examples(quotes: Sequence[Quote]) -> Iterator[Example]:
    """Narrow each quote to the clauses with its statements' cues, where it has any."""
    for quote in quotes:
        narrowed = list(_with_cues(clauses_of(quote.text), quote.statements, quote.service))
        # Statements that share a case differ in their cues, so without any the label is unknown.
        is_clear = len(quote.statements) < 2 or not set.intersection(
            *(set(statement.cases) for statement in quote.statements)
        )
        yield from narrowed or [Example(quote.text, quote.service, quote.statements)] * is_clear


def document_examples(
    documents: Sequence[Row], catalogue: Catalogue, random: np.random.Generator
) -> Iterator[Example]:
    """Yield the whole clauses that quotes were cut from, and a sample of the unmarked ones."""
    for document in documents:
        clauses = [collapse(clause) for clause in clauses_of(repaired(document["text"]))]
        marked: dict[str, set[Statement]] = defaultdict(set)
        quoted = set()
        for point in document["points"]:
            quote = collapse(repaired(point["quote"]))
            for clause in clauses:
                if clause in quote and len(clause) >= _SHORTEST_MATCH:
                    quoted.add(clause)
                elif quote[: _SHORTEST_MATCH * 2] in clause and len(quote) >= _SHORTEST_MATCH:
                    quoted.add(clause)
                    if not point["in_contracts_set"]:
                        marked[clause] |= statements_for(point["case_id"], catalogue)
        for clause, statements in marked.items():
            yield from _with_cues([clause], statements, document["service"])
        unmarked = [clause for clause in clauses if clause not in quoted]
        for place in random.permutation(len(unmarked))[:_UNMARKED_PER_DOCUMENT]:
            yield Example(unmarked[place], document["service"], set(), is_marked=False)


def news_examples(
    articles: Sequence[Row], catalogue: Catalogue, random: np.random.Generator
) -> Iterator[Example]:
    """Yield sentences of news that pass the loosest cues, by speaking of violence or of ages."""
    loose = [each.cues for each in catalogue if each.cues.forbids or each.fact in ("age", "place")]
    for place in random.permutation(len(articles))[:_ARTICLES]:
        clauses = clauses_of(articles[place]["text"])
        readings = Readings(clauses)
        for number, clause in enumerate(clauses):
            if any(cues.hold_for(readings[number]) for cues in loose):
                yield Example(clause, articles[place]["id"], set())


def _with_cues(clauses: list[str], statements: set[Statement], service: str) -> Iterator[Example]:
    readings = Readings(clauses)
    for number, clause in enumerate(clauses):
        if held := {each for each in statements if each.cues.hold_for(readings[number])}:
            yield Example(clause, service, held)
