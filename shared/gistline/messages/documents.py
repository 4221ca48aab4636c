"""A document on its way through the pipeline."""

from dataclasses import dataclass, field, replace
from typing import Literal

from gistline.messages.common import SCHEMA_VERSION, Described, Envelope, Kind, Length, Many, Origin

Format = Literal["text", "html", "markdown"]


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

    def filled_from(self, other: Described) -> Document:
        """Return a copy whose description is completed from another."""
        given = {name: value for name, value in self.description().items() if value is not None}
        return replace(self, **other.description() | given)

    def notice_with(self, notice: str | None) -> str | None:
        return " ".join(filter(None, (self.reading_notice, notice))) or None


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
