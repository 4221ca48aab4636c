"""A summary or a version's findings, beside the text that they come from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import get_args

import gistline
from gistline.messages import Finding, Rating, Sentence, Summary
from gistline.text.texts import collapse
from gistline_services.gateway.desk.intake import notices_in

_CONTEXT = 140  # Characters on each side of a quote, within its paragraph.


@dataclass
class Point:
    """A sentence or a statement, and its words in the text with some on each side."""

    text: str
    rating: Rating | None
    section: str | None
    before: str
    quote: str
    after: str


@dataclass
class GistView:
    heading: str
    points: list[Point]
    shown: int
    """The points after so many are not part of the summary."""
    pieces: list[tuple[str, list[int]]]
    """The whole text, each piece with the points that quote it."""
    notices: list[str]
    measures: list[str] = field(default_factory=list)


def view_of_summary(summary: Summary) -> GistView:
    shown = summary.text.count("\n") + 1
    findings = [*summary.findings[:shown], *worst_first(summary.findings[shown:])]
    view = view_of_text(summary.document_text or "", findings or summary.sentences, summary.notice)
    view.shown = min(view.shown, shown)
    evaluation = gistline.evaluate(summary)
    view.measures = [f"{max(evaluation.compression, 0.01):.0%} of the words"]
    before, after = evaluation.readability.document, evaluation.readability.summary
    if before and after:
        ages = f"{after.flesch_kincaid:.0f}, against {before.flesch_kincaid:.0f} for the whole"
        view.measures.append(f"Reading age {ages}")
    return view


def worst_first(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -get_args(Rating).index(finding.rating))


def view_of_text(text: str, quoted: Sequence[Finding | Sentence], notice: str | None) -> GistView:
    is_summary = any(isinstance(each, Sentence) for each in quoted)
    edges = sorted({0, len(text), *(edge for each in quoted for edge in (each.start, each.end))})
    pieces: dict[int, tuple[str, list[int]]] = {
        start: (text[start:end], []) for start, end in pairwise(edges)
    }
    places = {edge: place for place, edge in enumerate(edges)}
    for number, each in enumerate(quoted):
        for start in edges[places[each.start] : places[each.end]]:
            pieces[start][1].append(number)
    return GistView(
        "Summary" if is_summary else "What these terms say",
        [_point(text, each) for each in quoted],
        len(quoted),
        list(pieces.values()),
        notices_in(notice),
    )


def _point(text: str, quoted: Finding | Sentence) -> Point:
    start, end = quoted.start, quoted.end
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    if "\n\n" in before:
        before = before.rpartition("\n\n")[2]
    elif start > _CONTEXT:
        before = "… " + before.partition(" ")[2]
    if "\n\n" in after:
        after = after.partition("\n\n")[0]
    elif end + _CONTEXT < len(text):
        after = after.rpartition(" ")[0] + " …"
    quote = collapse(text[start:end])
    if isinstance(quoted, Sentence):
        return Point(quoted.text, None, None, before, quote, after)
    if quoted.lead_in:
        before = f"{quoted.lead_in} … "
    return Point(quoted.with_fact(), quoted.rating, quoted.section, before, quote, after)
