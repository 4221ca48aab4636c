"""Remembers the last version of each document, so that users need send only the new one."""

from dataclasses import replace
from typing import cast

from gistline import wire
from gistline.changes.report import report_changes
from gistline.errors import OvertakenError
from gistline.findings.classifier import Classifier
from gistline.memory import Memory, is_later
from gistline.messages import Changes, Document, StoredVersion


def track(document: Document, memory: Memory, classifier: Classifier) -> Changes | None:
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
            return _take_late(document, last, memory, classifier)
        # The latest time so far, or after a clock went back a redelivery would pass for new.
        origin = replace(origin, time=max(origin.time, last.origin.time))
    version = StoredVersion(
        id=name,
        revision=cast(str, document.revision),
        origin=origin,
        text=document.text,
        reader=2 if document.rereading else 1,
        is_unreported=last is None,
    )
    memory.put(name, wire.encode(version))
    return _report(last, document, classifier) if last else None


def _report(last: StoredVersion, document: Document, classifier: Classifier) -> Changes:
    """Today's reader gives other text than release 0.1's, which is no change to the terms."""
    rereading = document.rereading if last.reader == 1 else None
    if rereading and rereading.previous_text:
        return report_changes(Document(rereading.previous_text), document, classifier)
    return report_changes(Document(last.text), document, classifier, rereading)


def _take_late(
    late: Document, last: StoredVersion, memory: Memory, classifier: Classifier
) -> Changes | None:
    """A version that overtook its forerunner passed for a first, and gets its report now."""
    if late.revision == last.revision:
        return None
    if not (last.is_unreported and late.kind == "terms"):
        raise OvertakenError(f"version {late.revision} is older than {last.revision}")
    memory.put(last.id, wire.encode(replace(last, is_unreported=False)))
    newest = Document(last.text, id=last.id, origin=last.origin, **late.description())
    return report_changes(Document(late.text), newest, classifier)
