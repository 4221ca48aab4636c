"""Remembers the last version of each document, so that users need send only the new one."""

from typing import cast

from gistline import wire
from gistline.changes.report import report_changes
from gistline.findings.classifier import Classifier
from gistline.memory import Memory
from gistline.messages import Changes, Document, Origin, StoredVersion


def track(document: Document, memory: Memory, classifier: Classifier) -> Changes | None:
    """Remember an ingested document, and report how it differs from the version before.

    There is no report for a first version, and nothing is done for news or for a stale version.
    """
    name = cast(str, document.id)
    stored = memory.get(name)
    last = wire.decode(stored, StoredVersion) if stored else None
    # Terms stay tracked even if one version reads like news.
    if document.kind != "terms" if last is None else _is_stale(document.origin, last.origin):
        return None
    version = StoredVersion(
        id=name,
        revision=cast(str, document.revision),
        origin=document.origin,
        text=document.text,
        reader=2 if document.rereading else 1,
    )
    memory.put(name, wire.encode(version))
    return _report(last, document, classifier) if last else None


def _report(last: StoredVersion, document: Document, classifier: Classifier) -> Changes:
    """Today's reader gives other text than release 0.1's, which is no change to the terms."""
    rereading = document.rereading if last.reader == 1 else None
    if rereading and rereading.previous_text:
        return report_changes(Document(rereading.previous_text), document, classifier)
    return report_changes(Document(last.text), document, classifier, rereading)


def _is_stale(new: Origin | None, last: Origin | None) -> bool:
    """Order by offset within a partition, else by time. Outside Kafka, arrival is all there is."""
    if new is None or last is None:
        return False
    if new.partition == last.partition:
        return new.offset <= last.offset
    return (new.time, new.partition) < (last.time, last.partition)
