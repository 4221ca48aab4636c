"""Alerts that no receiver has accepted yet. The caller commits."""

import sqlite3
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

_KEPT_FOR_REMOVED_S = 30 * 24 * 3600


class Alert(NamedTuple):
    id: str  # The same at each try, and for each receiver.
    type: str
    subject: str
    text: str
    data: bytes  # The message, as JSON.
    thread: str | None = None  # Alerts of one thread go in order.


class QueuedAlert(NamedTuple):
    number: int
    due: float
    tries: int
    alert: Alert


class ReceiverMarks(NamedTuple):
    """What a receiver is known by after an edit of its file, the surest first."""

    address: str  # A hash.
    name: str | None
    account: str  # A hash of the address without its password.


class Outbox:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def enrol(self, receivers: Sequence[ReceiverMarks]) -> list[int]:
        """Return each one's number. Those that are gone keep their alerts for a month."""
        known = {number: marks for number, *marks in self._rows("SELECT * FROM receivers")}
        numbers: dict[int, int] = {}
        for mark in range(len(ReceiverMarks._fields)):
            for at, receiver in enumerate(receivers):
                same = [number for number, marks in known.items() if marks[mark] == receiver[mark]]
                if at not in numbers and receiver[mark] and same:
                    numbers[at] = min(same, key=lambda number: known[number][-1] is not None)
                    del known[numbers[at]]
        now = time.time()
        self._rows("UPDATE receivers SET removed = coalesce(removed, ?)", now)
        statement = "REPLACE INTO receivers VALUES (?, ?, ?, ?, NULL)"
        enrolled = [
            self._database.execute(statement, (numbers.get(at), *receiver)).lastrowid or 0
            for at, receiver in enumerate(receivers)
        ]
        self._rows("DELETE FROM receivers WHERE removed < ?", now - _KEPT_FOR_REMOVED_S)
        self._rows("DELETE FROM alerts WHERE receiver NOT IN (SELECT number FROM receivers)")
        return enrolled

    def count_unclaimed(self) -> int:
        gone = "SELECT number FROM receivers WHERE removed NOTNULL"
        return int(self._rows(f"SELECT count(*) FROM alerts WHERE receiver IN ({gone})")[0][0])

    def add(self, receiver: int, alert: Alert) -> None:
        self._rows(
            "INSERT INTO alerts VALUES (NULL, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?)",
            *(receiver, time.time(), time.time(), *alert),
        )

    def next_for(self, receiver: int) -> QueuedAlert | None:
        rows = self._rows(
            "SELECT number, due, tries, id, type, subject, text, data, thread FROM alerts AS own "
            "WHERE receiver = ? AND NOT EXISTS (SELECT 1 FROM alerts "
            "WHERE receiver = own.receiver AND thread = own.thread AND number < own.number) "
            "ORDER BY due, number LIMIT 1",
            receiver,
        )
        return next((QueuedAlert(n, due, tries, Alert(*own)) for n, due, tries, *own in rows), None)

    def settle(self, number: int) -> None:
        self._rows("DELETE FROM alerts WHERE number = ?", number)

    def postpone(self, number: int, seconds: float) -> None:
        statement = "UPDATE alerts SET tries = tries + 1, due = ? WHERE number = ?"
        self._rows(statement, time.time() + seconds, number)

    def hurry(self, receiver: int) -> None:
        """Make all due, oldest first."""
        self._rows("UPDATE alerts SET due = 0, tries = 0 WHERE receiver = ? AND due > 0", receiver)

    def backlog(self, receiver: int) -> tuple[int, float | None]:
        """Return how many wait, and since when."""
        [row] = self._rows("SELECT count(*), min(time) FROM alerts WHERE receiver = ?", receiver)
        return row[0], row[1]

    def _rows(self, statement: str, *values: object) -> list[Any]:
        return self._database.execute(statement, values).fetchall()
