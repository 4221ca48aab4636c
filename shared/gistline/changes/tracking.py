"""Remembers the last version of each document, so that users need send only the new one."""

from dataclasses import replace
from typing import cast

from gistline import wire
from gistline.changes.flips import FLIP_NOTICE, is_flip, is_recent, moment_of, with_marks_of
from gistline.changes.report import Collation, TermsModel, compare_versions, report_changes
from gistline.errors import OvertakenError
from gistline.limits import LONGEST_TEXT
from gistline.memory import Memory, is_later
from gistline.messages import Changes, Document, Moment, StoredVersion


def track(document: Document, memory: Memory, model: TermsModel) -> Changes | None:
    """Remember an ingested document, and report how it differs from the version before.

    There is no report for a first version, and nothing is done for news.
    """
    name, origin = cast(str, document.id), document.origin
    stored = memory.get(name)
    last = wire.decode(stored, StoredVersion) if stored else None
    if last is None and document.kind != "terms":  # Once tracked, a version may read like news.
        return None
    if last and last.origin and origin:  # Outside Kafka, arrival is all there is.
        if not is_later(origin, last.origin):
            return _take_late(document, last, memory, model)
        # The latest time so far, or after a clock went back a redelivery would pass for new.
        origin = replace(origin, time=max(origin.time, last.origin.time))
    version = StoredVersion(
        id=name,
        revision=cast(str, document.revision),
        origin=origin,
        text=document.text,
        reader=2 if document.rereading else 1,
        is_unreported=last is None,
        seen=moment_of(document, last.seen if last else None),
    )
    report, version = _follow(last, version, document, model) if last else (None, version)
    memory.put(name, wire.encode(version))
    return report


def _follow(
    last: StoredVersion, version: StoredVersion, document: Document, model: TermsModel
) -> tuple[Changes, StoredVersion]:
    """Return the report, and what to remember."""
    now = cast(Moment, version.seen)
    report, misfit = _compare(last, document, model)
    if misfit and misfit.mishap == "broken":
        return report, replace(last, origin=version.origin, seen=now)

    former, left = last.former_text, last.former_until
    is_due = is_recent(left, now)
    is_back = False
    if former and report.changed and (is_due or report.muted):
        other = compare_versions(Document(former), document, model, None)
        # Of the two texts, it continues the one that it is nearer to.
        if is_back := not other.misfit and (bool(misfit) or _size(other.report) < _size(report)):
            report = other.report
    if is_back or (misfit and misfit.mishap != "mended" and not (former and is_due)):
        former, left = last.text, now
    if former and len(former) + len(version.text) <= LONGEST_TEXT:  # One record holds both.
        version = replace(version, former_text=former, former_until=left)

    if not report.muted and (is_flip(report, last.marks, now) or (is_back and not report.changed)):
        notice = " ".join(filter(None, [report.notice, FLIP_NOTICE]))
        report = replace(report, muted="flip", notice=notice)
    return report, replace(version, marks=with_marks_of(report, last.marks, now))


def _size(report: Changes) -> int:
    sides = (side for change in report.changes for side in (change.old, change.new) if side)
    return sum(len(side.text) for side in sides)


def _compare(last: StoredVersion, document: Document, model: TermsModel) -> Collation:
    """Today's reader gives other text than release 0.1's, which is no change to the terms."""
    rereading = document.rereading if last.reader == 1 else None
    if rereading and rereading.previous_text:
        return compare_versions(Document(rereading.previous_text), document, model, None)
    return compare_versions(Document(last.text), document, model, rereading)


def _take_late(
    late: Document, last: StoredVersion, memory: Memory, model: TermsModel
) -> Changes | None:
    """A version that overtook its forerunner passed for a first, and gets its report now."""
    if late.revision == last.revision or late.origin == last.origin:
        return None
    if not (last.is_unreported and late.kind == "terms"):
        raise OvertakenError(f"version {late.revision} is older than {last.revision}")
    memory.put(last.id, wire.encode(replace(last, is_unreported=False)))
    newest = Document(last.text, id=last.id, origin=last.origin, **late.description())
    return report_changes(Document(late.text), newest, model)
