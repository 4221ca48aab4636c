"""Remembers the last version of each document, so that users need send only the new one."""

import sqlite3
from dataclasses import dataclass
from typing import Self, cast

from gistline import wire
from gistline.messages import Changes, Document, Envelope, Origin
from gistline.terms.changes.report import report_changes


@dataclass(kw_only=True)
class Version(Envelope):
    """The last text seen under an id."""

    text: str
    reader: int = 1  # 1 is release 0.1's, and also stands for text that came as text.


class History:
    """Versions in a table of a SQLite database. The caller commits."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("CREATE TABLE IF NOT EXISTS versions (id TEXT PRIMARY KEY, version BLOB)")

    @classmethod
    def temporary(cls) -> Self:
        """Keep versions in a file that goes when it is closed, so memory doesn't grow with them."""
        return cls(sqlite3.connect("", isolation_level=None, check_same_thread=False))

    def advance(self, document: Document) -> tuple[Changes | None, Version | None]:
        """Return an ingested document's report, and the version to remember once that is safe.

        There is no report for a first version, and nothing for news or for a stale version.
        """
        last = self._last(cast(str, document.id))
        # Terms stay tracked even if one version reads like news.
        if document.kind != "terms" if last is None else _is_stale(document.origin, last.origin):
            return None, None
        version = Version(
            id=cast(str, document.id),
            revision=cast(str, document.revision),
            origin=document.origin,
            text=document.text,
            reader=2 if document.rereading else 1,
        )
        return _report(last, document) if last else None, version

    def remember(self, version: Version) -> None:
        row = (version.id, wire.encode(version))
        self._database.execute("INSERT OR REPLACE INTO versions VALUES (?, ?)", row)

    def forget(self, document_id: str) -> None:
        self._database.execute("DELETE FROM versions WHERE id = ?", (document_id,))

    def close(self) -> None:
        self._database.close()

    def _last(self, document_id: str) -> Version | None:
        query = self._database.execute("SELECT version FROM versions WHERE id = ?", (document_id,))
        return next((wire.decode(stored, Version) for (stored,) in query), None)


def _report(last: Version, document: Document) -> Changes:
    """Today's reader gives other text than release 0.1's, which is no change to the terms."""
    rereading = document.rereading if last.reader == 1 else None
    if rereading and rereading.previous_text:
        return report_changes(Document(rereading.previous_text), document)
    return report_changes(Document(last.text), document, rereading)


def _is_stale(new: Origin | None, last: Origin | None) -> bool:
    """Order by offset within a partition, else by time. Outside Kafka, arrival is all there is."""
    if new is None or last is None:
        return False
    if new.partition == last.partition:
        return new.offset <= last.offset
    return (new.time, new.partition) < (last.time, last.partition)
