"""The message types, declared once. The files in schemas/ are generated from them."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, TypeVar

from annotated_types import Ge, Le

SCHEMA_VERSION = 1
LARGEST_NUMBER = 2**63 - 1


class _FailFast:
    """Pydantic's `FailFast`, without its slow import. A million errors would take gigabytes."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return {**handler(source), "fail_fast": True}


Item = TypeVar("Item")
Many = Annotated[list[Item], _FailFast()]
Count = Annotated[int, Ge(0), Le(LARGEST_NUMBER)]
Long = Annotated[int, Ge(-LARGEST_NUMBER - 1), Le(LARGEST_NUMBER)]
Format = Literal["text", "html", "markdown"]
Length = Annotated[int, Ge(1), Le(LARGEST_NUMBER)]
Kind = Literal["news", "terms"]
Rating = Literal["good", "neutral", "bad", "blocker"]
ChangeType = Literal["added", "removed", "reworded"]


def revision_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@dataclass
class Origin:
    """A document's record on the documents topic. With `method`, it identifies a duplicate."""

    partition: Long
    offset: Long
    time: Long
    """Milliseconds since 1970."""


@dataclass(kw_only=True)
class Described:
    """What passes from a document to its outputs. A page fills in what it declares."""

    title: str | None = None
    url: str | None = None
    source: str | None = None
    published_at: str | None = None
    metadata: dict[str, Any] | None = None

    def description(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "url": self.url,
            "source": self.source,
            "published_at": self.published_at,
            "metadata": self.metadata,
        }


@dataclass
class Rereading:
    """What it takes to compare a document with a text that release 0.1 stored."""

    text: str
    """All that release 0.1 could have read in it."""
    doubtful: Many[tuple[int, int]] = field(default_factory=list)
    """The spans of that text which it may have left out."""
    previous_text: str | None = None
    """The stored version as it is read now, if the sender knows that."""


@dataclass
class Document(Described):
    """A text to summarize."""

    text: str
    format: Format = "text"
    id: str | None = None
    """By default the URL, else the record's key or the file's path, else the revision."""
    kind: Kind | None = None
    reference: str | None = None
    """A human summary. It turns on ROUGE; of the methods, only `vos` and `oracle` read it."""
    method: str | None = None
    sentences: Length | None = None
    """The summary's length in sentences."""
    words: Length | None = None
    """The summary's length in words, met as nearly as whole sentences allow."""
    seed: int | None = None
    """For the method `random`."""
    include_text: bool = False
    """Also return the plain text, as the summary's `document_text`."""
    schema_version: int = SCHEMA_VERSION
    revision: str | None = None
    """Set by Gistline."""
    origin: Origin | None = None
    """Set by Gistline."""
    reading_notice: str | None = None
    """Set by Gistline, where the text may not be what was meant. Results give it as a `notice`."""
    rereading: Rereading | None = None
    """Set by Gistline, on tracked terms that it read from a page, a PDF or Markdown."""

    def filled_from(self, other: Described) -> "Document":
        """Return a copy whose description is completed from another."""
        given = {name: value for name, value in self.description().items() if value is not None}
        return replace(self, **other.description() | given)

    def notice_with(self, notice: str | None) -> str | None:
        return " ".join(filter(None, (self.reading_notice, notice))) or None


@dataclass(kw_only=True)
class Envelope:
    schema_version: int = SCHEMA_VERSION
    id: str
    revision: str
    """A hash of the document's text."""
    origin: Origin | None
    """Null outside Kafka."""


@dataclass(kw_only=True)
class Sentences(Envelope):
    """A document and where its sentences are."""

    document: Document
    spans: Many[tuple[int, int]]
    """Each sentence's start and end, in code points of the document's text."""


@dataclass(kw_only=True)
class Embeddings(Sentences):
    """A document, its sentences, and a vector for each."""

    encoder: str
    dimensions: int
    vectors: str
    """Base64 of one signed byte a value, sentence after sentence."""
    scales: str
    """Base64 of one little-endian float32 a sentence, by which to multiply its values."""
    reference_vector: str | None = None
    """Base64 of the reference's vector, one little-endian float32 a value."""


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


@dataclass
class Excerpt:
    """One version's side of a change. `text` is its span, with white space collapsed."""

    text: str
    start: int
    end: int
    marks: list[tuple[int, int]]
    """Where each run of changed words starts and ends, in code points of this `text`."""


@dataclass
class Change:
    """A clause that was added, removed or reworded."""

    type: ChangeType
    old: Excerpt | None
    new: Excerpt | None
    gained: list[Finding]
    """What only the new version says. Offsets are in the new version."""
    lost: list[Finding]
    """What only the old version said. Offsets are in the old version."""


@dataclass
class Dates:
    """Each version's "last updated" or "effective" line, or null where it has none."""

    old: str | None
    new: str | None


@dataclass(kw_only=True)
class Changes(Described, Envelope):
    """What changed between two versions of a document. The envelope is the new version's."""

    previous_revision: str
    changed: bool
    """False if the versions differ only in layout, order, numbering, link targets or `dates`."""
    text: str
    """The report for a reader, with changed words marked as [-old-] and {+new+}."""
    dates: Dates | None
    """Null unless the date moved."""
    changes: list[Change]
    """The most important first."""
    notice: str | None = None
    """What the reader should know about this report, such as why it has no findings."""


@dataclass(kw_only=True)
class StoredVersion(Envelope):
    """The last text seen under an id."""

    text: str
    reader: int = 1
    """1 is release 0.1's, and also stands for text that came as text."""
    is_unreported: bool = False
    """No other version has come yet, so no report has had this one."""


@dataclass
class Score:
    precision: float
    recall: float
    f: float


@dataclass
class Rouge:
    """Stemmed ROUGE, from 0 to 1."""

    rouge1: Score
    rouge2: Score
    rougeL: Score  # noqa: N815
    rougeLsum: Score  # noqa: N815


@dataclass
class Readability:
    """The age in years of a reader who could follow the text, by four formulas."""

    flesch_kincaid: float
    coleman_liau: float
    smog: float
    ari: float


@dataclass
class Readabilities:
    """Null where the document is not English."""

    document: Readability | None
    summary: Readability | None


@dataclass(kw_only=True)
class Evaluation(Output):
    """How one summary measures up."""

    readability: Readabilities
    compression: float
    """The summary's words over the document's."""
    rouge: Rouge | None
    """Null without a reference, or where the document is not English."""


@dataclass(kw_only=True)
class DeadLetter:
    """A record that a service could not process."""

    schema_version: int = SCHEMA_VERSION
    id: str | None
    revision: str | None
    origin: Origin | None
    service: str
    cause: str
    topic: str
    partition: int
    offset: int
    key: str | None
    value_base64: str | None
    """The record's bytes, or null if there were none or they don't fit."""
