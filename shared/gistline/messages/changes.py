"""Reports of what changed, and the version that the next one is compared with."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, get_args

from gistline.messages.common import Described, Envelope
from gistline.messages.summaries import Finding

ChangeType = Literal["added", "removed", "reworded"]
Severity = Literal["major", "minor", "noise", "none"]
Muted = Literal["broken", "flip"]

WORST_FIRST: tuple[Severity, ...] = get_args(Severity)


def worst(severities: Iterable[Severity | None]) -> Severity:
    return min(filter(None, severities), key=WORST_FIRST.index, default="none")


def is_at_least(severity: Severity | None, least: Severity) -> bool:
    return worst([severity, least]) == severity


@dataclass
class Excerpt:
    """One version's side of a change. `text` is its span, with white space collapsed."""

    text: str
    start: int
    end: int
    marks: list[tuple[int, int]]
    """Where each run of changed words starts and ends, in code points of this `text`."""


@dataclass
class Change:
    """A clause that was added, removed or reworded."""

    type: ChangeType
    old: Excerpt | None
    new: Excerpt | None
    gained: list[Finding]
    """What only the new version says. Offsets are in the new version."""
    lost: list[Finding]
    """What only the old version said. Offsets are in the old version."""
    severity: Severity | None = None
    """Null only in an older message."""
    count: int = 1
    """How many places have this same change. The offsets are those of the first."""


@dataclass
class Dates:
    """Each version's "last updated" or "effective" line, or null where it has none."""

    old: str | None
    new: str | None


@dataclass(kw_only=True)
class Changes(Described, Envelope):
    """What changed between two versions of a document. The envelope is the new version's."""

    previous_revision: str
    changed: bool
    """False if the versions differ only in layout, order, numbering, link targets or `dates`."""
    text: str
    """The report for a reader, with changed words marked as [-old-] and {+new+}."""
    dates: Dates | None
    """Null unless the date moved."""
    changes: list[Change]
    """The most important first."""
    notice: str | None = None
    """What the reader should know about this report, such as why it has no findings."""
    severity: Severity | None = None
    """That of its worst change, or `none` if `changed` is false. Null only in an older message."""
    muted: Muted | None = None
    """Why nobody need be alerted, whatever the severity. `broken`: the new version is not the
    terms, but an error page or the like. `flip`: the page went back to a text that it just had."""


@dataclass
class Moment:
    """When a version came, by two clocks, in milliseconds since 1970."""

    arrived: int
    published: int
    """The latest `published_at` so far, or 0."""


@dataclass(kw_only=True)
class StoredVersion(Envelope):
    """The last text seen under an id that was not a broken capture."""

    text: str
    reader: int = 1
    """1 is release 0.1's, and also stands for text that came as text."""
    is_unreported: bool = False
    """No other version has come yet, so no report has had this one."""
    seen: Moment | None = None
    marks: dict[str, Moment] = field(default_factory=dict)
    """Hashes of recent texts and of the changes that left them, by which a flip is known."""
    former_text: str | None = None
    """The text before one that was wholly unlike it, in case the page goes back."""
    former_until: Moment | None = None
