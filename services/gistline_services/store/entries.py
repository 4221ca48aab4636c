"""What the history says of documents and their versions, to the API and the command alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from gistline.messages import Changes, Finding, Rating, Severity
from gistline.messages.changes import Muted


@dataclass
class ReportBrief:
    cursor: int
    """The whole report is the result with this cursor."""
    time: str
    revision: str
    previous_revision: str
    changed: bool
    severity: Severity | None
    muted: Muted | None
    changes: int
    headline: str | None
    """Its worst change, in a line."""
    notice: str | None


@dataclass
class FindingBrief:
    key: str | None
    rating: Rating
    statement: str


@dataclass
class TermsEntry:
    id: str
    vendor: str
    name: str
    url: str | None
    source: str | None
    revision: str
    """Of the latest version that is no broken capture."""
    time: str
    versions: int
    worst: list[FindingBrief]
    notice: str | None
    last_change: ReportBrief | None
    """The latest report of a change to the terms themselves."""


@dataclass
class VendorEntry:
    vendor: str
    documents: list[TermsEntry]


@dataclass
class VendorList:
    vendors: list[VendorEntry]


def by_vendor(entries: Iterable[TermsEntry]) -> VendorList:
    groups = groupby(entries, lambda entry: entry.vendor)
    return VendorList([VendorEntry(vendor, list(own)) for vendor, own in groups])


@dataclass
class VersionEntry:
    number: int
    """From 1, for the oldest."""
    revision: str
    time: str
    """When it came."""
    change: ReportBrief | None
    """How it differs from the version before."""


@dataclass
class WholeVersion(VersionEntry):
    id: str
    text: str
    findings: list[Finding]
    notice: str | None
    report: Changes | None
