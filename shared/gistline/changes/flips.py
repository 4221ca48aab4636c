"""Notices a page that goes back to a text that it had a few days ago."""

import time
from contextlib import suppress
from datetime import UTC, datetime

from gistline.messages import Changes, Document, Moment, revision_of

FLIP_NOTICE = "The page is back to a text that it had within the last week."

_WEEK = 7 * 24 * 3600 * 1000
_MOST_MARKS = 40


def moment_of(document: Document, last: Moment | None) -> Moment:
    """Neither clock runs backwards, or a page's own dates would flip along with it."""
    arrived = document.origin.time if document.origin else time.time_ns() // 1_000_000
    published = 0
    with suppress(ValueError):
        date = datetime.fromisoformat(document.published_at or "")
        published = int(1000 * date.replace(tzinfo=date.tzinfo or UTC).timestamp())
    if last is None:
        return Moment(arrived, published)
    return Moment(max(arrived, last.arrived), max(published, last.published))


def is_recent(then: Moment | None, now: Moment) -> bool:
    """By both clocks, since an archive's versions all arrive at once."""
    if then is None:
        return False
    return max(now.arrived - then.arrived, now.published - then.published) <= _WEEK


def is_flip(report: Changes, marks: dict[str, Moment], now: Moment) -> bool:
    """A page with a counter never has the same text twice, but the same changes are undone."""
    signs = report.revision, _sign_of(report, "new", "old")
    return report.changed and any(is_recent(marks.get(sign), now) for sign in signs)


def with_marks_of(report: Changes, marks: dict[str, Moment], now: Moment) -> dict[str, Moment]:
    """Add what would show a return to the text that the report leaves."""
    signs = [report.previous_revision, _sign_of(report, "old", "new")] if report.changed else []
    kept = [each for each in marks.items() if is_recent(each[1], now) and each[0] not in signs]
    return dict([*kept, *((sign, now) for sign in signs)][-_MOST_MARKS:])


def _sign_of(report: Changes, *ages: str) -> str:
    """Name the report's worst changes, read in one direction."""
    worst = [change for change in report.changes if change.severity == report.severity]
    sides = ([getattr(change, age) for age in ages] for change in worst)
    return revision_of(repr(sorted([side.text if side else "" for side in pair] for pair in sides)))
