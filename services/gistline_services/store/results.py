"""Results in the order they came, for paging and streaming. A cursor is a result's number.

Whoever writes commits, before they next await.
"""

import asyncio
import math
import sqlite3
import time
from contextlib import closing
from typing import NamedTuple

from gistline_services.store.search import Listing, Selection, digest_of

LAST_CURSOR = 2**63 - 1

_LARGEST_PAGE = 8 << 20  # Bytes, unless one result is more.
_RUN = 1024  # Cursors in a row of `periods`.
_EVERYTHING = Selection()
_ALL = "results WHERE TRUE"


class StoredResult(NamedTuple):
    cursor: int
    time: float
    type: str
    message: bytes  # JSON, on one line.


class Results:
    def __init__(self, database: sqlite3.Connection, keep_seconds: float) -> None:
        self._database, self._keep_seconds = database, keep_seconds
        self._arrived = asyncio.Event()

    def add(self, listing: Listing, message: bytes, when: float) -> int | None:
        """Return its cursor, or None if it is a repeat."""
        identity = None if listing.identity is None else digest_of(listing.identity)
        added = self._database.execute(
            "INSERT OR IGNORE INTO results VALUES (NULL, ?, ?, ?, ?, ?)",
            (when, listing.type, message, listing.is_lasting, identity),
        )
        if not (added.rowcount and added.lastrowid):
            return None
        self.index(added.lastrowid, listing, when)
        self.wake_readers()
        return added.lastrowid

    def index(self, cursor: int, listing: Listing, when: float) -> None:
        statement = "INSERT INTO search (rowid, words) VALUES (?, ?)"
        self._database.execute(statement, (cursor, listing.indexed()))
        self._database.execute(
            "INSERT INTO periods VALUES (:run, :time, :time) ON CONFLICT (run) DO UPDATE "
            "SET earliest = min(earliest, :time), latest = max(latest, :time)",
            {"run": cursor // _RUN, "time": when},
        )

    def remove(self, cursor: int) -> None:
        self._database.execute("DELETE FROM results WHERE cursor = ?", (cursor,))

    def expire(self, most: int) -> int:
        """Delete some of those that are past their time, and return how many."""
        return self._database.execute(
            "DELETE FROM results WHERE cursor IN "
            "(SELECT cursor FROM results WHERE NOT is_lasting AND time < ? LIMIT ?)",
            (time.time() - self._keep_seconds, most),
        ).rowcount

    def compact(self, pages: int) -> bool:
        """Take a step in merging the index; a negative one starts. Return whether more remain."""
        before = self._database.total_changes
        self._database.execute("INSERT INTO search (search, rank) VALUES ('merge', ?)", (pages,))
        return self._database.total_changes - before > 1

    def page(
        self,
        selection: Selection = _EVERYTHING,
        limit: int = 100,
        *,
        after: int = 0,
        before: int = LAST_CURSOR,
        is_newest_first: bool = False,
    ) -> list[StoredResult]:
        page, size = [], 0
        columns = "cursor, time, type, message"
        with closing(self._rows(columns, selection, limit, after, before, is_newest_first)) as rows:
            for row in rows:
                page.append(StoredResult(*row))
                if (size := size + len(page[-1].message)) > _LARGEST_PAGE:
                    break
        return page

    def at(self, cursor: int) -> StoredResult | None:
        return next(iter(self.page(after=cursor - 1, before=cursor + 1)), None)

    def cursor_before_last(self, count: int, selection: Selection = _EVERYTHING) -> int:
        last = self._rows("cursor", selection, count, 0, LAST_CURSOR, True).fetchall()
        return int(last[-1][0]) - 1 if last else self.last_cursor()

    def last_cursor(self) -> int:
        query = "SELECT seq FROM sqlite_sequence WHERE name = 'results'"
        return int(self._database.execute(query).fetchall()[0][0])

    def wake_readers(self) -> None:
        self._arrived.set()
        self._arrived = asyncio.Event()

    async def next_arrival(self) -> None:
        await self._arrived.wait()

    def _rows(
        self,
        columns: str,
        selection: Selection,
        limit: int,
        after: int,
        before: int,
        is_newest_first: bool,
    ) -> sqlite3.Cursor:
        values = {
            "expression": selection.expression(),
            "since": -math.inf if selection.since is None else selection.since,
            "until": math.inf if selection.until is None else selection.until,
            "expiry": time.time() - self._keep_seconds,
            "limit": limit,
        }
        if (selection.since, selection.until) != (None, None):
            [[first, last]] = self._database.execute(
                "SELECT coalesce(min(run), 0), coalesce(max(run), -1) FROM periods "
                "WHERE latest >= :since AND earliest < :until",
                values,
            )
            after, before = max(after, first * _RUN - 1), min(before, (last + 1) * _RUN)
        matches = (
            "search CROSS JOIN results ON cursor = search.rowid WHERE search MATCH :expression"
        )
        source, key = (matches, "search.rowid") if values["expression"] else (_ALL, "cursor")
        return self._database.execute(
            f"SELECT {columns} FROM {source} AND {key} > :after AND {key} < :before "
            "AND +time >= :since AND +time < :until AND (+time >= :expiry OR is_lasting) "
            f"ORDER BY {key} {'DESC' if is_newest_first else 'ASC'} LIMIT :limit",
            values | {"after": after, "before": before},
        )
