"""Results in the order they came, for paging and streaming. A cursor is a result's number.

Whoever writes commits, before they next await.
"""

import asyncio
import math
import sqlite3
import time
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

from gistline_services.store.search import Listing, Selection, digest_of

LAST_CURSOR = 2**63 - 1

_LARGEST_PAGE = 8 << 20  # Bytes, unless one result is more.
_RUN = 1024  # Cursors in a row of `periods`.
_EVERYTHING = Selection()
_EXPIRED = "SELECT cursor FROM results WHERE NOT is_lasting AND time < :expiry"
_ALL = "results WHERE TRUE"
_MATCHES = "search CROSS JOIN results ON cursor = search.rowid WHERE search MATCH :expression"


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
            f"DELETE FROM results WHERE cursor IN ({_EXPIRED} LIMIT :most)",
            {"expiry": time.time() - self._keep_seconds, "most": most},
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
        rows = self._rows("cursor, time, type, message", selection, after, before, is_newest_first)
        for row in islice(rows, limit):
            page.append(StoredResult(*row))
            if (size := size + len(page[-1].message)) > _LARGEST_PAGE:
                break
        rows.close()
        return page

    def at(self, cursor: int) -> StoredResult | None:
        return next(iter(self.page(after=cursor - 1, before=cursor + 1)), None)

    def latest_cursor(self, selection: Selection, before: int = LAST_CURSOR) -> int | None:
        with closing(self._rows("cursor", selection, 0, before, True)) as rows:
            return next((int(cursor) for [cursor] in rows), None)

    def cursor_before_last(self, count: int, selection: Selection = _EVERYTHING) -> int:
        with closing(self._rows("cursor", selection, 0, LAST_CURSOR, True)) as rows:
            last = list(islice(rows, count))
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
        self, columns: str, selection: Selection, after: int, before: int, is_newest_first: bool
    ) -> Generator[Any]:
        values = {
            "since": -math.inf if selection.since is None else selection.since,
            "until": math.inf if selection.until is None else selection.until,
            "expiry": time.time() - self._keep_seconds,
        }
        if (selection.since, selection.until) != (None, None):
            first, last = self._cursors_between(values["since"], values["until"])
            after, before = max(after, first - 1), min(before, last + 1)
        # After a long stop, much news may be waiting for deletion. The index steps over that.
        is_piled_up = self._database.execute(f"{_EXPIRED} LIMIT 1 OFFSET {_RUN}", values).fetchall()
        recent = self._cursors_between(values["expiry"], math.inf)[0] if is_piled_up else 0
        spans = [
            (selection.expression(only_lasting=True), after, min(before, recent)),
            (selection.expression(), max(after, recent - 1), before),
        ]
        for expression, start, end in spans[:: -1 if is_newest_first else 1]:
            source, key = (_MATCHES, "search.rowid") if expression else (_ALL, "cursor")
            query = (
                f"SELECT {columns} FROM {source} AND {key} > :start AND {key} < :end "
                "AND +time >= :since AND +time < :until AND (+time >= :expiry OR is_lasting) "
                f"ORDER BY {key} {'DESC' if is_newest_first else 'ASC'}"
            )
            if end - start > 1:
                span = {"expression": expression, "start": start, "end": end}
                with closing(self._database.execute(query, values | span)) as rows:
                    yield from rows

    def _cursors_between(self, since: float, until: float) -> tuple[int, int]:
        """Return a first and a last cursor, outside which no result has such a time."""
        query = "SELECT run FROM periods WHERE latest >= ? AND earliest < ? ORDER BY run {} LIMIT 1"
        first, last = (
            self._database.execute(query.format(order), (since, until)).fetchall()
            for order in ("ASC", "DESC")
        )
        return (first[0][0] * _RUN, (last[0][0] + 1) * _RUN - 1) if first else (LAST_CURSOR, 0)
