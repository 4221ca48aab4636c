"""The health of sources: this process's own, and those that it hears of through Kafka.

The caller commits.
"""

import sqlite3
import time
from contextlib import suppress

import orjson

from gistline import wire
from gistline.messages import SourceHealth
from gistline_services.store.times import as_seconds

FAILING = ("down", "stale")

_STALE_AFTER_S = 3600  # Since a poll was due.


class SourceBoard:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def all(self, *, only_own: bool = False) -> list[SourceHealth]:
        query = "SELECT health FROM sources WHERE health NOTNULL AND (is_own OR NOT ?) ORDER BY key"
        rows = self._database.execute(query, [only_own]).fetchall()
        return [SourceHealth(**orjson.loads(health)) for [health] in rows]

    def as_of_now(self) -> list[SourceHealth]:
        """A watcher that has stopped leaves its last word behind."""
        sources, long_ago = self.all(), time.time() - _STALE_AFTER_S
        for health in sources:
            with suppress(ValueError):
                due = health.last_poll and as_seconds(health.last_poll) + health.every_seconds
                if due and due < long_ago:
                    health.state = "stale"
        return sources

    def put(self, key: str, health: SourceHealth | None, *, is_own: bool) -> None:
        """None says that the source has left its file. Hearsay never replaces what is our own."""
        self._database.execute(
            "INSERT INTO sources VALUES (:key, :vendor, :title, :own, :own, :health) "
            "ON CONFLICT (key) DO UPDATE SET (vendor, title, is_own, is_unsent, health) "
            "= (:vendor, :title, :own, :own, :health) WHERE :own OR NOT is_own",
            {
                "key": key,
                "vendor": health and health.vendor,
                "title": health.name if health and health.is_named else None,
                "own": is_own,
                "health": health and wire.encode(health),
            },
        )

    def unsent(self) -> list[tuple[str, bytes | None]]:
        return self._database.execute("SELECT key, health FROM sources WHERE is_unsent").fetchall()

    def mark_sent(self, sent: list[tuple[str, bytes | None]]) -> None:
        statement = "UPDATE sources SET is_unsent = 0 WHERE key = ? AND health IS ?"
        self._database.executemany(statement, sent)
        self._database.execute("DELETE FROM sources WHERE health ISNULL AND NOT is_unsent")
