"""The lists that `gistline history` prints."""

from collections.abc import Sequence

from orjson import Fragment

from gistline.changes.wording import tally
from gistline_services.cli.terminal import note, print_json, print_table
from gistline_services.store.archive import Archive
from gistline_services.store.entries import ReportBrief, TermsEntry, by_vendor


def print_documents(entries: Sequence[TermsEntry], as_json: bool) -> None:
    if as_json:
        print_json(by_vendor(entries))
        return
    if not entries:
        note("No terms are stored. On Kafka the history is with `serve`, not `watch`.")
    rows = [
        (
            each.vendor,
            each.id,
            each.versions,
            _minute(change.time if change else None),
            _said(change),
        )
        for each in entries
        for change in [each.last_change]
    ]
    print_table("", ["vendor", "id", "versions", "last change (UTC)", "what"], rows)


def print_versions(archive: Archive, id: str, as_json: bool) -> None:
    if as_json:
        print_json(Fragment(archive.encoded_versions(id)))
        return
    rows = [
        (each.number, each.revision, _minute(each.time), _said(each.change))
        for each in archive.versions(id)
    ]
    print_table("", ["version", "revision", "time (UTC)", "change"], rows)


def _minute(time: str | None) -> str:
    return (time or "")[:16].replace("T", " ")


def _said(change: ReportBrief | None) -> str:
    if change is None:
        return ""
    if change.muted == "broken":
        return change.notice or "A broken capture"
    facts = ", ".join(
        filter(None, [tally(change.changes), change.severity if change.changed else None])
    )
    return f"{facts}. {change.headline}" if change.headline else facts
