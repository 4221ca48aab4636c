"""What the store does with each topic's messages, whichever runner they come from."""

import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gistline import wire
from gistline.messages import (
    Changes,
    Evaluation,
    Origin,
    Output,
    Sentences,
    SourceHealth,
    StoredVersion,
    Summary,
)
from gistline.pipeline import table
from gistline_services.store.history import History, severity_of
from gistline_services.store.outbox import Outbox
from gistline_services.store.results import Results
from gistline_services.store.search import Listing
from gistline_services.store.sources import SourceBoard
from gistline_services.store.stories import file_story

IN_PROCESS = -1  # Stands for the partition of a document that came without Kafka.
SOURCES = table.Topic("sources", SourceHealth)  # No stage writes it, but the watcher.


@dataclass
class Arrival:
    """A message, or a tombstone, on its way into the store."""

    key: str
    message: Any  # None is a tombstone.
    record: Origin  # Where and when it came itself.
    fields: dict[str, Any] | None = None  # As another process sent it, with what we don't know.
    is_old: bool = False  # It was on its topic before this store first followed that.

    @cached_property
    def encoded(self) -> bytes:
        """Written anew, because a line break from another producer would forge an event."""
        return wire.encode(self.fields or self.message)

    @property
    def time(self) -> float:
        return self.record.time / 1000

    @property
    def place(self) -> Origin:
        """Where and when its document came. A producer's clock may be anywhere."""
        place: Origin = self.message.origin or self.record
        is_possible = 0 < place.time <= time.time() * 1000
        return place if is_possible else replace(place, time=self.record.time)


class Store:
    """File within `with store.database`, so that all that belongs together is stored or none."""

    def __init__(self, database: sqlite3.Connection, keep_seconds: float) -> None:
        self.database = database
        self.results, self.history = Results(database, keep_seconds), History(database)
        self.sources, self.outbox = SourceBoard(database), Outbox(database)
        self.on_report: Callable[[Arrival], None] = lambda arrival: None  # In its transaction.

    def here_and_now(self) -> Origin:
        """Return the record that a document's outputs share, outside Kafka."""
        return Origin(IN_PROCESS, self.results.last_cursor() + 1, time.time_ns() // 10**6)

    def add_result(self, arrival: Arrival) -> int | None:
        listing = listing_of(arrival.message)
        return self.results.add(listing, arrival.encoded, arrival.time)


def listing_of(message: Summary | Evaluation | Changes) -> Listing:
    facets = {"id": message.id, "source": message.source}
    if isinstance(message, Changes):
        facets |= {
            "kind": "terms",
            "severity": severity_of(message),
            "muted": message.muted or "no",
        }
        listing = Listing("changes", facets, [message.title, message.text, message.notice], True)
    else:
        is_lasting = message.kind == "terms"
        listing = Listing("evaluation", facets | {"kind": message.kind}, [], is_lasting)
    if isinstance(message, Summary):
        said = [words for each in message.findings for words in (each.statement, each.quote)]
        listing.type, listing.words = "summary", [message.title, message.text, *said]
    if origin := message.origin:
        variant = message.method if isinstance(message, Output) else message.previous_revision
        listing.identity = (listing.type, message.id, message.revision, variant, vars(origin))
    return listing


def keep_findings(history: History, summary: Summary) -> None:
    """Without keys, or by another method, they are left for the archive to find anew."""
    if summary.findings and all(finding.key for finding in summary.findings):
        history.add_findings(summary.id, summary.revision, summary.findings, summary.notice)


def _file_sentences(store: Store, arrival: Arrival) -> None:
    message: Sentences = arrival.message
    # Once tracked, a version may read like news.
    if message.document.kind == "terms" or store.history.knows(message.id):
        store.history.describe(message.id, message.document)
        text = message.document.text
        store.history.add_version(message.id, message.revision, text, arrival.place)


def _file_last_version(store: Store, arrival: Arrival) -> None:
    """It is all that is left of terms whose sentences Kafka has deleted."""
    last: StoredVersion = arrival.message
    if not store.history.has_text(last.id, last.revision):
        store.history.add_version(last.id, last.revision, last.text, arrival.place)


def _file_summary(store: Store, arrival: Arrival) -> None:
    if store.add_result(arrival) and arrival.message.kind == "terms":
        keep_findings(store.history, arrival.message)


def _file_report(store: Store, arrival: Arrival) -> None:
    if cursor := store.add_result(arrival):
        store.history.add_report(arrival.message, cursor, arrival.place)
        store.on_report(arrival)


def _file_health(store: Store, arrival: Arrival) -> None:
    store.sources.put(arrival.key, arrival.message, is_own=False)


@dataclass(frozen=True)
class Filer:
    file: Callable[[Store, Arrival], object]
    result_type: str | None = None  # Its name in the API, if its messages are results.
    takes_tombstones: bool = False


# In one process, a document's outputs are filed in this order.
FILERS = {
    table.SENTENCES: Filer(_file_sentences),
    table.VERSIONS: Filer(_file_last_version),
    table.SUMMARIES: Filer(_file_summary, "summary"),
    table.EVALUATIONS: Filer(Store.add_result, "evaluation"),
    table.CHANGES: Filer(_file_report, "changes"),
    table.STORIES: Filer(file_story, "story"),
    SOURCES: Filer(_file_health, takes_tombstones=True),
}
