"""The message types, declared once. The files in schemas/ are generated from them."""

from gistline.messages.changes import (
    Change,
    Changes,
    ChangeType,
    Dates,
    Excerpt,
    Moment,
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
from gistline.messages.stories import (
    Article,
    DigestSentence,
    Figure,
    Member,
    StoredMember,
    Story,
    Tombstone,
)
from gistline.messages.summaries import Counts, Finding, Output, Rating, Sentence, Summary

__all__ = [
    "LARGEST_NUMBER",
    "SCHEMA_VERSION",
    "Article",
    "Change",
    "ChangeType",
    "Changes",
    "Counts",
    "Dates",
    "DeadLetter",
    "Described",
    "DigestSentence",
    "Document",
    "Embeddings",
    "Envelope",
    "Evaluation",
    "Excerpt",
    "Figure",
    "Finding",
    "Format",
    "Kind",
    "Member",
    "Moment",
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
    "StoredMember",
    "StoredVersion",
    "Story",
    "Summary",
    "Tombstone",
    "revision_of",
]
