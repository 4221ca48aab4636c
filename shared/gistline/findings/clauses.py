"""Makes clauses of sentences: each is read with its heading, and with what leads into it."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from gistline.findings.headings import find_places
from gistline.findings.lead_ins import LeadIn, find_lead_ins
from gistline.findings.parties import Parties
from gistline.text.characters import SOFT_HYPHEN
from gistline.text.texts import Span, collapse

_POINTS_BACK = re.compile(
    r"(?:Th(?:is|ese|at|ose)|Such|It|They|Doing so|If you do|In (?:that|such|this)|Otherwise)\b"
    r"(?! (?i:terms|agreement|privacy|policy|notice|section|site|website))"
)
LONGEST_QUOTE = 500  # Characters, with what leads into it.
_MOST_READ_AGAIN = 240  # Characters of a lead-in, for each of its items.


class Passage(NamedTuple):
    """What the classifier reads, with "we" and "you" for the parties."""

    heading: str
    lead: str
    own: str


class Clause(NamedTuple):
    passage: Passage
    start: int  # Of the quote, which runs from the lead-in if that is near.
    own: Span
    far_lead_in: Span | None
    heading: Span | None
    sentences: tuple[int, ...]  # Those that were read, the clause's own last.


def find_clauses(
    text: str, spans: Sequence[Span], known: Iterable[tuple[LeadIn, ...]] | None = None
) -> list[Clause]:
    """Return a clause for each sentence but headings and questions.

    `known` is the result of `find_lead_ins`, if the caller has it.
    """
    chains = list(known or find_lead_ins(text, spans))
    parties = Parties(text)

    @cache
    def read(start: int, end: int) -> str:
        return parties.resolve(collapse(text[start:end].replace(SOFT_HYPHEN, "")))

    clauses: list[Clause] = []
    for number, place in enumerate(find_places(text, spans, list(map(bool, chains)))):
        start, end = spans[number]
        if place.is_heading or text[end - 1] == "?":
            continue
        heading = -1 if place.heading is None else place.heading
        leads = [lead for lead in chains[number] if lead.sentence >= heading]
        if not leads and clauses and _points_back(text, clauses[-1], number, start):
            leads = [LeadIn(number - 1, *spans[number - 1])]

        title = spans[heading] if heading >= 0 else None
        lead = " ".join(_shortened(read(each.start, each.end)) for each in leads)
        passage = Passage(read(*title) if title else "", lead, read(start, end))
        first = next((each.start for each in leads if end - each.start <= LONGEST_QUOTE), start)
        far = next(((each.start, each.end) for each in leads if each.start < first), None)
        sentences = (*(each.sentence for each in leads), number)
        clauses.append(Clause(passage, first, (start, end), far, title, sentences))
    return clauses


def _points_back(text: str, before: Clause, number: int, start: int) -> bool:
    is_next = before.sentences[-1] == number - 1 and text.count("\n", before.own[1], start) < 2
    return is_next and bool(_POINTS_BACK.match(text, start))


def _shortened(lead: str) -> str:
    """Its start has the subject and the "not", and its end the words that the item completes."""
    if len(lead) <= _MOST_READ_AGAIN:
        return lead
    half = _MOST_READ_AGAIN // 2
    return f"{lead[:half].rpartition(' ')[0]} … {lead[-half:].partition(' ')[2]}"
