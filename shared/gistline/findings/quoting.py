"""Makes a finding of a clause, and chooses among the clauses that make one statement."""

import re
from collections.abc import Sequence
from heapq import nlargest
from math import log

from gistline.findings.classifier import Backing
from gistline.findings.clauses import LONGEST_QUOTE
from gistline.findings.facts import find_fact
from gistline.findings.headings import title_of
from gistline.findings.lead_ins import MARKER
from gistline.findings.scope import find_scope
from gistline.messages import Finding
from gistline.text.characters import with_plain_spaces
from gistline.text.texts import collapse

_LIMITED = 0.3  # From this chance on, words that name a plan or a region are taken to limit.
_MOST_COMPARED = 8
_SHORTEST_WHOLE = 5  # Words.
# What is left of a sentence that was too long, and so was cut in the middle of a phrase.
_REST = re.compile(rf"(?<=[\w,]) (?!{MARKER.pattern})(?:.{{1,400}}?(?<!\.\w)\.|.{{1,400}}?;)(?!\S)")


def best_finding(text: str, bare: str, backings: Sequence[Backing]) -> Finding:
    """Prefer a clause that holds in general, reads whole, is short, and has the fact."""

    def worth(backing: Backing, finding: Finding) -> float:
        quote = with_plain_spaces(finding.quote)
        is_whole = quote.count(" ") >= _SHORTEST_WHOLE and quote[-1] != ":" and not finding.lead_in
        excess = max(0, len(quote) / LONGEST_QUOTE - 1)
        return (
            _typicality(backing)
            + 3 * (is_whole - excess - bool(finding.scope))
            + 2 * bool(finding.fact)
        )

    likeliest = nlargest(_MOST_COMPARED, backings, key=_typicality)
    pairs = [(backing, make_finding(text, bare, backing)) for backing in likeliest]
    return max(pairs, key=lambda pair: worth(*pair))[1]


def _typicality(backing: Backing) -> float:
    """Log odds tell apart the clauses that are all but certain: the plainest scores highest."""
    _, chance, confidence, limit = backing.support
    return log(chance / max(1 - chance, 1e-6)) + 8 * confidence - 8 * limit


def make_finding(text: str, bare: str, backing: Backing) -> Finding:
    """`bare` is the text with its markup blanked."""
    (statement, _, confidence, limit), clause = backing
    start, end, heading, far = clause.start, clause.own[1], clause.heading, clause.far_lead_in
    scope = find_scope(bare[start:end], limit >= _LIMITED)
    if not scope and heading and end - heading[0] <= LONGEST_QUOTE:
        scope = find_scope(bare[slice(*heading)], limit >= _LIMITED)
        start = heading[0] if scope else start
    end = rest.end() if (rest := _REST.match(bare, end)) else end
    return Finding(
        statement=statement.text,
        rating=statement.rating,
        topic=statement.topic,
        tosdr_cases=list(statement.cases),
        confidence=round(confidence, 3),
        quote=text[start:end],
        start=start,
        end=end,
        fact=find_fact(statement.fact, bare[clause.start : end]),
        key=statement.key,
        scope=scope,
        section=title_of(bare[slice(*heading)]) if heading else None,
        lead_in=collapse(bare[slice(*far)]) if far else None,
    )
