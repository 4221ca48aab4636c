"""Vendors against the key statements."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from gistline.findings.catalogue import Catalogue
from gistline.messages import Described, Finding, Rating
from gistline.text.texts import collapse

NOT_FOUND = "not found"  # Never "no": a finding can be missed.


@dataclass
class ExplainedTerms:
    vendor: str
    id: str
    name: str
    findings: Sequence[Finding]
    notice: str | None = None


@dataclass
class KeyStatement:
    key: str
    statement: str
    rating: Rating
    topic: str


@dataclass
class Evidence:
    id: str
    finding: Finding


@dataclass
class VendorCell:
    text: str
    """Its quotes, or "not found"."""
    evidence: list[Evidence]
    """One for each of the vendor's documents that makes the statement."""


@dataclass
class VendorRow:
    vendor: str
    documents: dict[str, str] = field(default_factory=dict)
    """Their names, by id."""
    notices: list[str] = field(default_factory=list)
    """Such as why a document has no findings."""
    cells: dict[str, VendorCell] = field(default_factory=dict)
    """By the statement's key."""


@dataclass
class VendorTable:
    statements: list[KeyStatement]
    vendors: list[VendorRow]


def vendor_in(described: Described) -> str | None:
    vendor = (described.metadata or {}).get("vendor")
    return (vendor.strip() or None) if isinstance(vendor, str) else None


def host_in(address: str | None) -> str | None:
    with suppress(ValueError):
        return urlsplit(address).hostname if address and "://" in address else None
    return None


def tabulate(documents: Iterable[ExplainedTerms], catalogue: Catalogue) -> VendorTable:
    """The columns are the key statements by topic, then the team's rules that any vendor meets."""
    topics = list(dict.fromkeys(statement.topic for statement in catalogue if statement.key_test))
    columns = {
        each.key: KeyStatement(each.key, each.text, each.rating, each.topic)
        for topic in topics
        for each in catalogue
        if each.key_test and each.topic == topic
    }
    by_vendor: dict[str, list[ExplainedTerms]] = {}
    for document in documents:
        by_vendor.setdefault(document.vendor, []).append(document)
        for each in document.findings:
            if each.key and each.key.startswith("rule:"):
                columns[each.key] = KeyStatement(each.key, each.statement, each.rating, each.topic)
    rows = [_row(vendor, own, columns) for vendor, own in by_vendor.items()]
    return VendorTable(list(columns.values()), rows)


def _row(vendor: str, documents: list[ExplainedTerms], keys: Iterable[str]) -> VendorRow:
    row = VendorRow(vendor, {document.id: document.name for document in documents})
    row.notices = [f"{each.name}: {each.notice}" for each in documents if each.notice]
    found: dict[str | None, list[Evidence]] = {}
    for document in documents:
        for finding in document.findings:
            found.setdefault(finding.key, []).append(Evidence(document.id, finding))
    for key in keys:
        evidence = found.get(key, [])
        quotes = [
            _quoted(each.finding, row.documents[each.id] if len(documents) > 1 else None)
            for each in evidence
        ]
        row.cells[key] = VendorCell("\n".join(quotes) or NOT_FOUND, evidence)
    return row


def _quoted(finding: Finding, document: str | None) -> str:
    quote = " … ".join(collapse(part) for part in (finding.lead_in, finding.quote) if part)
    scope = finding.scope and f"only: {finding.scope}"
    notes = collapse("; ".join(filter(None, [scope, document, finding.section])))
    return f"“{quote}” ({notes})" if notes else f"“{quote}”"
