"""Reads the history of terms."""

import sqlite3
import zlib
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import orjson
from orjson import Fragment

from gistline import wire
from gistline.changes.report import report_changes
from gistline.errors import InputError
from gistline.findings.vendors import ExplainedTerms, VendorTable, tabulate
from gistline.library import Summarizer
from gistline.messages import Changes, Document, Finding
from gistline.pipeline.model import Model
from gistline.pipeline.stages import Setup
from gistline_services.store.entries import (
    FindingBrief,
    ReportBrief,
    TermsEntry,
    VersionEntry,
    WholeVersion,
)
from gistline_services.store.history import worst_of
from gistline_services.store.naming import Naming
from gistline_services.store.times import as_text

LATEST = "latest"

_DOCUMENTS = """
    SELECT id, coalesce(sources.vendor, terms.vendor), coalesce(sources.title, terms.title),
        url, source, revision, time, versions, worst, notice, last_change
    FROM terms LEFT JOIN sources ON key = id WHERE revision IS NOT NULL
"""
_HISTORY = "FROM history WHERE id = ? ORDER BY time, position"
_VERSIONS = f"""
    SELECT revision, time, (
        SELECT brief FROM reports
        WHERE (id, position, revision) = (history.id, history.position, history.revision)
    ) {_HISTORY} LIMIT ? OFFSET ?
"""


class NotStoredError(InputError):
    """There is no such document, version or result."""


class Archive:
    def __init__(self, database: sqlite3.Connection, model: Model) -> None:
        self._database, self._model = database, model

    def documents(self, vendors: Collection[str] = ()) -> list[TermsEntry]:
        """Return them by vendor and name."""
        entries = [_entry(*row) for row in self._rows(_DOCUMENTS)]
        wanted = {vendor.casefold() for vendor in vendors}
        return sorted(
            (entry for entry in entries if not wanted or entry.vendor.casefold() in wanted),
            key=lambda entry: (entry.vendor.casefold(), entry.vendor, entry.name.casefold()),
        )

    def document(self, id: str) -> TermsEntry:
        for row in self._rows(f"{_DOCUMENTS} AND id = ?", id):
            return _entry(*row)
        raise NotStoredError("no terms are stored under this address")

    def versions(self, id: str, first: int = 1, most: int = -1) -> list[VersionEntry]:
        rows = self._rows(_VERSIONS, id, most, first - 1)
        return [
            VersionEntry(number, revision, as_text(when), _brief(brief))
            for number, (revision, when, brief) in enumerate(rows, first)
        ]

    def encoded_versions(self, id: str) -> bytes:
        """Return `{"versions": ...}` as JSON. Decoding each stored brief is most of the cost."""
        versions = [
            {
                "number": at,
                "revision": revision,
                "time": as_text(when),
                "change": brief and Fragment(brief),
            }
            for at, (revision, when, brief) in enumerate(self._rows(_VERSIONS, id, -1, 0), 1)
        ]
        return orjson.dumps({"versions": versions})

    def find(self, id: str, name: str) -> VersionEntry:
        """A version's name is its revision, its number, or `latest`."""
        if not (versions := self._rows(f"SELECT revision {_HISTORY}", id)):
            raise NotStoredError(f"there is no history of terms with the id {id!r}")
        for number in range(len(versions), 0, -1):
            if name in (*versions[number - 1], str(number), LATEST):
                return self.versions(id, number, 1)[0]
        raise NotStoredError(
            f"{id!r} has no version {name!r}: give a revision, "
            f"a number from 1 to {len(versions)}, or {LATEST}"
        )

    def read(self, id: str, version: VersionEntry) -> WholeVersion:
        findings, notice = self._findings(id, version.revision)
        query = "SELECT message FROM results WHERE cursor = ?"
        reports = self._rows(query, version.change.cursor) if version.change else []
        return WholeVersion(
            **vars(version),
            id=id,
            text=self.text(id, version.revision),
            findings=findings,
            notice=notice,
            report=wire.decode(reports[0][0], Changes) if reports else None,
        )

    def compare(self, id: str, old: str | None, new: str) -> Changes:
        """Without `old`, compare with the last version before that is no broken capture."""
        later = self.find(id, new)
        earlier = self._good_before(id, later) if old is None else self.find(id, old)
        [[title, url, source]] = self._rows("SELECT title, url, source FROM terms WHERE id = ?", id)
        before, after = (
            Document(self.text(id, each.revision), id=id, title=title, url=url, source=source)
            for each in (earlier, later)
        )
        return report_changes(before, after, self._model)

    def _good_before(self, id: str, later: VersionEntry) -> VersionEntry:
        for number in range(later.number - 1, 0, -1):
            [each] = self.versions(id, number, 1)
            if not (each.change and each.change.muted == "broken"):
                return each
        raise NotStoredError(f"{id!r} has no version before {later.revision}")

    def table(self, vendors: Collection[str] = ()) -> VendorTable:
        return self.table_of(self.documents(vendors))

    def table_of(self, entries: Iterable[TermsEntry]) -> VendorTable:
        explained = [
            ExplainedTerms(each.vendor, each.id, each.name, *self._findings(each.id, each.revision))
            for each in entries
        ]
        return tabulate(explained, self._model.classifier.catalogue)

    def unexplained(self) -> list[tuple[str, str]]:
        """Return the id and revision of each current version whose findings are not stored."""
        return self._rows("SELECT id, revision FROM terms WHERE revision NOTNULL AND worst ISNULL")

    def with_findings(self, entries: Iterable[TermsEntry]) -> Iterator[TermsEntry]:
        """For a reader of the file, who can't store the findings that are missing."""
        unexplained = set(self.unexplained())
        for entry in entries:
            if (entry.id, entry.revision) in unexplained:
                findings, entry.notice = self.explain(entry.id, entry.revision)
                entry.worst = worst_of(findings)
            yield entry

    def explain(self, id: str, revision: str) -> tuple[list[Finding], str | None]:
        """Find a version's findings anew, and the notice that goes with them."""
        document = Document(self.text(id, revision), kind="terms", method="plain")
        try:
            [summary] = Summarizer(Setup(self._model), {})([document])
        except InputError as error:
            return [], f"There are no findings, because {error}."
        return summary.findings, summary.notice

    def _findings(self, id: str, revision: str) -> tuple[list[Finding], str | None]:
        query = "SELECT findings, notice FROM texts WHERE id = ? AND revision = ?"
        [[packed, notice]] = self._rows(query, id, revision)
        if packed is None:
            return self.explain(id, revision)
        return [Finding(**each) for each in orjson.loads(zlib.decompress(packed))], notice

    def text(self, id: str, revision: str) -> str:
        query = "SELECT text FROM texts WHERE id = ? AND revision = ?"
        return zlib.decompress(self._rows(query, id, revision)[0][0]).decode()

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._database.execute(query, values).fetchall()


def _entry(id: str, *row: Any) -> TermsEntry:
    vendor, title, url, source, revision, when, versions, worst, notice, last_change = row
    return TermsEntry(
        *(id, *Naming.of(id, vendor, title, url, source)),
        *(url, source, revision, as_text(when), versions),
        [FindingBrief(**each) for each in orjson.loads(worst or "[]")],
        notice,
        _brief(last_change),
    )


def _brief(encoded: bytes | None) -> ReportBrief | None:
    return ReportBrief(**orjson.loads(encoded)) if encoded else None
