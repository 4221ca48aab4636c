"""What a set of terms is called, in lists, alerts and the feed alike."""

import re
import sqlite3
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote

from gistline.findings.vendors import host_in, vendor_in
from gistline.messages import Described, SourceHealth

_ORIGIN = re.compile(r"https?://[^/?#]*")


class Naming(NamedTuple):
    vendor: str
    name: str

    @classmethod
    def of(
        cls, id: str, vendor: str | None, title: str | None, url: str | None, source: str | None
    ) -> Naming:
        return cls(vendor or host_in(id) or host_in(url) or source or id, title or _short(id))

    @classmethod
    def of_source(cls, health: SourceHealth, titles: Mapping[str, str]) -> Naming:
        if health.kind == "feed" or health.is_named:
            return cls(health.vendor, health.name)
        return cls.of(health.id, health.vendor, titles.get(health.id), None, None)


def naming_of(database: sqlite3.Connection, id: str, described: Described) -> Naming:
    """What the sources file says now outranks what it said when the document was sent."""
    rows = database.execute("SELECT vendor, title FROM sources WHERE key = ?", [id]).fetchall()
    rows.append((vendor_in(described), described.title))
    rows += database.execute("SELECT vendor, title FROM terms WHERE id = ?", [id]).fetchall()
    vendor, title = (next(filter(None, column), None) for column in zip(*rows, strict=True))
    return Naming.of(id, vendor, title, described.url, described.source)


def _short(id: str) -> str:
    """A PDF often has no title. Beside its vendor, the end of its address is enough."""
    origin = _ORIGIN.match(id)
    return (origin and (unquote(id[origin.end() :]).strip("/") or host_in(id))) or id
