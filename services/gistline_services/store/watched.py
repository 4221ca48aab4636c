"""What the watcher has already delivered."""

import sqlite3
import time
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import orjson

_FORGET_AFTER_S = 90 * 24 * 3600  # Once an item has left its feed.


class KnownPage(NamedTuple):
    text: str
    address: str | None  # After redirects.
    # "former" is release 0.1's text. "reread" is today's, for a page last delivered by 0.1.
    standing: Literal["former", "reread", "delivered"]
    id: str | None = None  # Of its document. Earlier releases didn't note it.


class KnownItem(NamedTuple):
    name: str  # In its feed.
    id: str  # Of its document.
    link: str | None
    stamp: str | None  # How the feed described it when it was settled.
    revision: str | None


class Watched:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def conditions(self, source: str) -> dict[str, str]:
        """Return the headers that ask for a source only if it has changed."""
        rows = self._rows("SELECT headers FROM validators WHERE source = ?", source)
        return dict(orjson.loads(rows[0][0])) if rows else {}

    def set_conditions(self, source: str, headers: dict[str, str]) -> None:
        self._write("REPLACE INTO validators VALUES (?, ?)", source, orjson.dumps(headers))

    def page(self, source: str) -> KnownPage | None:
        rows = self._rows("SELECT text, address, standing, id FROM pages WHERE source = ?", source)
        return KnownPage(*rows[0]) if rows else None

    def set_page(self, source: str, page: KnownPage) -> None:
        self._write("REPLACE INTO pages VALUES (?, ?, ?, ?, ?)", source, *page)

    def forget_other_readings(self, url: str, source: str) -> None:
        """Or going back to an earlier selector would find nothing new to deliver."""
        for table in ("pages", "validators"):
            where = "json_extract(source, '$.url') = ? AND source != ?"
            self._write(f"DELETE FROM {table} WHERE {where}", url, source)

    def items(self, **columns: str) -> list[KnownItem]:
        """Return the items whose columns have these values."""
        where = " AND ".join(f"{name} = ?" for name in columns)
        query = f"SELECT name, id, link, stamp, revision FROM items WHERE {where}"
        return [KnownItem(*row) for row in self._rows(query, *columns.values())]

    def set_item(self, source: str, item: KnownItem) -> None:
        self._write("REPLACE INTO items VALUES (?, ?, ?, ?, ?, ?, ?)", source, *item, time.time())

    def former_items(self, source: str) -> list[KnownItem]:
        """Return the items that release 0.1 dealt with, which it knew by their links."""
        query = "SELECT id, id, id, stamp, revision FROM former_items WHERE source = ?"
        return [KnownItem(*row) for row in self._rows(query, source)]

    def keep_only_recent(self, source: str, listed: Iterable[str]) -> None:
        now = time.time()
        with self._database as database:
            rows = [(now, source, name) for name in listed]
            database.executemany("UPDATE items SET listed = ? WHERE source = ? AND name = ?", rows)
            for table in ("items", "former_items"):
                statement = f"DELETE FROM {table} WHERE source = ? AND listed < ?"
                database.execute(statement, (source, now - _FORGET_AFTER_S))

    def _rows(self, query: str, *values: str) -> list[Any]:
        return self._database.execute(query, values).fetchall()

    def _write(self, statement: str, *values: object) -> None:
        with self._database:
            self._database.execute(statement, values)
