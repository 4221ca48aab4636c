"""Results in the order they came, for paging and streaming. A cursor is a result's number."""

import asyncio
import sqlite3
import time
from typing import NamedTuple

_LARGEST_PAGE = 8 << 20  # Bytes, unless one result is more.


class StoredResult(NamedTuple):
    cursor: int
    type: str  # summary, evaluation or changes.
    message: bytes  # JSON, on one line.


class Results:
    def __init__(self, database: sqlite3.Connection, keep_seconds: float) -> None:
        self._database, self._keep_seconds = database, keep_seconds
        self._arrived = asyncio.Event()
        # Counting on from the clock keeps a cursor good even if the results start afresh.
        with database:
            database.execute(
                "INSERT INTO sqlite_sequence SELECT 'results', ? "
                "WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'results')",
                (time.time_ns() // 1000,),
            )

    def add(self, type: str, message: bytes) -> None:
        """Add a result. The caller commits, before it next awaits."""
        now = time.time()
        self._database.execute("INSERT INTO results VALUES (NULL, ?, ?, ?)", (now, type, message))
        self._database.execute("DELETE FROM results WHERE time < ?", (now - self._keep_seconds,))
        self.wake_readers()

    def wake_readers(self) -> None:
        self._arrived.set()
        self._arrived = asyncio.Event()

    def after(self, cursor: int, limit: int) -> list[StoredResult]:
        rows = self._database.execute(
            "SELECT cursor, type, message FROM results "
            "WHERE cursor > ? AND +time >= ? ORDER BY cursor LIMIT ?",
            (cursor, time.time() - self._keep_seconds, limit),
        )
        page, size = [], 0
        for row in rows:
            page.append(StoredResult(*row))
            if (size := size + len(page[-1].message)) > _LARGEST_PAGE:
                break
        rows.close()
        return page

    def cursor_before_last(self, count: int) -> int:
        query = "SELECT cursor FROM results ORDER BY cursor DESC LIMIT 1 OFFSET ?"
        return next(
            (int(cursor) for (cursor,) in self._database.execute(query, (count,)).fetchall()), 0
        )

    async def next_arrival(self) -> None:
        await self._arrived.wait()
