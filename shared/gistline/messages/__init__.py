"""The message types, declared once. The files in schemas/ are generated from them."""

from gistline.messages.changes import (
    Change,
    Changes,
    ChangeType,
    Dates,
    Excerpt,
    Severity,
    StoredVersion,
)
from gistline.messages.common import (
    LARGEST_NUMBER,
    SCHEMA_VERSION,
    Described,
    Envelope,
    Kind,
    Origin,
    revision_of,
)
from gistline.messages.documents import (
    DeadLetter,
    Document,
    Embeddings,
    Format,
    Rereading,
    Sentences,
)
from gistline.messages.evaluations import Evaluation, Readabilities, Readability, Rouge, Score
from gistline.messages.sources import SourceHealth
from gistline.messages.summaries import Counts, Finding, Output, Rating, Sentence, Summary

__all__ = [
    "LARGEST_NUMBER",
    "SCHEMA_VERSION",
    "Change",
    "ChangeType",
    "Changes",
    "Counts",
    "Dates",
    "DeadLetter",
    "Described",
    "Document",
    "Embeddings",
    "Envelope",
    "Evaluation",
    "Excerpt",
    "Finding",
    "Format",
    "Kind",
    "Origin",
    "Output",
    "Rating",
    "Readabilities",
    "Readability",
    "Rereading",
    "Rouge",
    "Score",
    "Sentence",
    "Sentences",
    "Severity",
    "SourceHealth",
    "StoredVersion",
    "Summary",
    "revision_of",
]
