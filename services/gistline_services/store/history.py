"""Writes the history of terms: each version's text, findings and report, for good.

On Kafka those three come from different topics, in any order, and perhaps twice.
"""

import sqlite3
import zlib
from collections.abc import Sequence
from typing import Any

from gistline import wire
from gistline.changes.headlines import headline
from gistline.findings.vendors import vendor_in
from gistline.messages import Changes, Described, Finding, Origin
from gistline_services.store.entries import FindingBrief, ReportBrief
from gistline_services.store.times import as_text

UNRATED = "unrated"  # Stands for the severity of a change in a report that is older than those.
REAL_CHANGES = ("major", "minor", UNRATED)

_MOST_WORST = 3
_ORDER = "time {0}, position {0}"
_LAST_CHANGE = f"""
    SELECT brief FROM reports INDEXED BY reports_by_time
    WHERE id = :id AND severity IN {REAL_CHANGES} ORDER BY time DESC, cursor DESC LIMIT 1
"""
# A broken capture is in the history, but is not what the terms say.
_CURRENT = f"""
    SELECT revision, time FROM history WHERE id = :id AND NOT EXISTS (
        SELECT 1 FROM reports WHERE (id, position, revision, muted)
        = (history.id, history.position, history.revision, 'broken')
    ) ORDER BY {_ORDER.format("DESC")} LIMIT 1
"""


class History:
    """The caller commits."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def knows(self, id: str) -> bool:
        return bool(self._rows("SELECT 1 FROM terms WHERE id = ?", id))

    def titles(self) -> dict[str, str]:
        return dict(self._rows("SELECT id, title FROM terms WHERE title NOTNULL"))

    def has_text(self, id: str, revision: str) -> bool:
        query = "SELECT 1 FROM texts WHERE id = ? AND revision = ? AND text IS NOT NULL"
        return bool(self._rows(query, id, revision))

    def add_version(self, id: str, revision: str, text: str, place: Origin) -> None:
        if not self.has_text(id, revision):
            self._write(
                "INSERT INTO texts (id, revision, text) VALUES (?, ?, ?) "
                "ON CONFLICT (id, revision) DO UPDATE SET text = excluded.text",
                *(id, revision, zlib.compress(text.encode())),
            )
        # Within a partition, the order of records outranks their producers' clocks.
        query = "SELECT max(time) FROM history WHERE id = ? AND part = ? AND position < ?"
        [[earlier]] = self._rows(query, id, place.partition, place.offset)
        turn = (id, max(place.time / 1000, earlier or 0), place.offset)
        before, after = self._neighbour(turn, "<=", "DESC"), self._neighbour(turn, ">", "ASC")
        if before and before[-1] == revision:
            return
        if after and after[-1] == revision:  # The same text, seen first at a later place.
            self._write(
                "DELETE FROM history WHERE (id, time, position, revision) = (?,?,?,?)", *after
            )
        self._write("REPLACE INTO history VALUES (?, ?, ?, ?, ?)", *turn, revision, place.partition)
        self._refresh(id)

    def describe(self, id: str, described: Described) -> None:
        """What a later version leaves out stays as it was."""
        self._write(
            "INSERT INTO terms (id, vendor, title, url, source) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET vendor = coalesce(excluded.vendor, vendor), "
            "title = coalesce(excluded.title, title), url = coalesce(excluded.url, url), "
            "source = coalesce(excluded.source, source)",
            *(id, vendor_in(described), described.title, described.url, described.source),
        )

    def add_findings(
        self, id: str, revision: str, findings: Sequence[Finding], notice: str | None
    ) -> None:
        self._write(
            "INSERT INTO texts VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT (id, revision) DO UPDATE "
            "SET notice = excluded.notice, worst = excluded.worst, findings = excluded.findings",
            *(id, revision, notice, wire.encode(worst_of(findings))),
            zlib.compress(wire.encode(findings)),
        )
        self._refresh(id)

    def add_report(self, report: Changes, cursor: int, place: Origin) -> None:
        when = place.time / 1000
        brief = ReportBrief(
            cursor=cursor,
            time=as_text(when),
            revision=report.revision,
            previous_revision=report.previous_revision,
            changed=report.changed,
            severity=report.severity,
            muted=report.muted,
            changes=len(report.changes),
            headline=headline(report.changes[0]) if report.changes else None,
            notice=report.notice,
        )
        self._write(
            "REPLACE INTO reports VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(report.id, place.offset, report.revision, cursor, when),
            *(severity_of(report), report.muted, wire.encode(brief)),
        )
        self._refresh(report.id)

    def why_broken(self, id: str) -> str | None:
        """Return the notice of a document's latest report, if that is of a broken capture."""
        query = "SELECT muted, brief FROM reports WHERE id = ? ORDER BY time DESC, cursor DESC"
        for muted, brief in self._rows(f"{query} LIMIT 1", id):
            if muted == "broken":
                return wire.parse_object(brief)["notice"] or "the page is not the terms"
        return None

    def _neighbour(self, turn: tuple[str, float, int], sign: str, direction: str) -> Any:
        rows = self._rows(
            f"SELECT id, time, position, revision FROM history WHERE id = ? "
            f"AND (time, position) {sign} (?, ?) ORDER BY {_ORDER.format(direction)} LIMIT 1",
            *turn,
        )
        return rows[0] if rows else None

    def _refresh(self, id: str) -> None:
        for statement in (
            "INSERT OR IGNORE INTO terms (id) VALUES (:id)",
            f"UPDATE terms SET (revision, time) = ({_CURRENT}), last_change = ({_LAST_CHANGE}), "
            "versions = (SELECT count(*) FROM history WHERE id = :id) WHERE id = :id",
            "UPDATE terms SET (notice, worst) = (SELECT notice, worst FROM texts "
            "WHERE id = :id AND revision = terms.revision) WHERE id = :id",
        ):
            self._database.execute(statement, {"id": id})

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._database.execute(query, values).fetchall()

    def _write(self, statement: str, *values: object) -> None:
        self._database.execute(statement, values)


def severity_of(report: Changes) -> str:
    return report.severity or (UNRATED if report.changed else "none")


def worst_of(findings: Sequence[Finding]) -> list[FindingBrief]:
    worst = [each for rating in ("blocker", "bad") for each in findings if each.rating == rating]
    return [FindingBrief(each.key, each.rating, each.with_fact()) for each in worst[:_MOST_WORST]]
