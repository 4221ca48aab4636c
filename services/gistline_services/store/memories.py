"""A stage's memory, in the state file."""

import sqlite3
from collections.abc import Iterable


class StoredMemory:
    """The caller commits, together with the stage's outputs."""

    def __init__(self, database: sqlite3.Connection, topic: str) -> None:
        self._database, self._topic = database, topic

    def get(self, key: str) -> bytes | None:
        query = "SELECT value FROM memories WHERE topic = ? AND key = ?"
        rows = self._database.execute(query, (self._topic, key)).fetchall()
        return rows[0][0] if rows else None

    def items(self) -> Iterable[tuple[str, bytes]]:
        query = "SELECT key, value FROM memories WHERE topic = ?"
        return self._database.execute(query, (self._topic,))

    def put(self, key: str, value: bytes) -> None:
        self._database.execute("REPLACE INTO memories VALUES (?, ?, ?)", (self._topic, key, value))

    def delete(self, key: str) -> None:
        statement = "DELETE FROM memories WHERE topic = ? AND key = ?"
        self._database.execute(statement, (self._topic, key))
