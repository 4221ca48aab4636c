"""Summaries and findings."""

from dataclasses import dataclass, field
from typing import Literal

from gistline.messages.common import Count, Described, Envelope, Kind, Many

Rating = Literal["good", "neutral", "bad", "blocker"]


@dataclass
class Sentence:
    """A chosen sentence. `text` is its span of the document, with white space collapsed."""

    text: str
    start: int
    end: int
    score: float
    """Higher is better. Each method has its own scale."""


@dataclass
class Finding:
    """A plain-English statement about terms, and the quote that supports it."""

    statement: str
    rating: Rating
    topic: str
    tosdr_cases: Many[int]
    confidence: float
    """The estimated chance, from 0 to 1, that the quote says this; less if only in passing."""
    quote: str
    """Exactly the document's text from `start` to `end`."""
    start: int
    end: int
    fact: str | None = None
    """The period, age, amount, date or place that the statement turns on, in the quote's words."""
    key: str | None = None
    """The statement's lasting name, such as `trains-ai`; or `rule:` and a team's rule."""
    scope: str | None = None
    """The quote's own words that limit it to a plan, product or region."""
    section: str | None = None
    """The heading that the quote stands under, with its number."""
    lead_in: str | None = None
    """What leads into a quoted list item, where that is too far off to be part of the quote."""

    def with_fact(self) -> str:
        """Return the statement as a reader should see it."""
        notes = "; ".join(filter(None, [self.fact, self.scope and f"only: {self.scope}"]))
        return f"{self.statement} ({notes})" if notes else self.statement


@dataclass
class Counts:
    """What readability and compression need to know of a text."""

    sentences: Count
    words: Count
    letters: Count
    syllables: Count
    polysyllables: Count
    """Words of three syllables or more."""
    english: bool


@dataclass(kw_only=True)
class Output(Described, Envelope):
    kind: Kind
    method: str
    model: str | None
    """The weights that the method used, if any."""


@dataclass(kw_only=True)
class Summary(Output):
    """One method's summary of one document."""

    text: str
    """One sentence or statement a line."""
    sentences: Many[Sentence]
    """In document order."""
    findings: Many[Finding] = field(default_factory=list)
    notice: str | None = None
    """What the reader should know about this summary, such as why it has no findings."""
    reference: str | None
    document_counts: Counts
    document_text: str | None
