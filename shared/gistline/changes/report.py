"""Compares two versions of a document."""

import re
from dataclasses import replace
from typing import NamedTuple, Protocol, cast

from gistline.changes.captures import Misfit, find_misfit
from gistline.changes.cases import cases_of
from gistline.changes.edits import find_edits, joined
from gistline.changes.grading import Grader
from gistline.changes.matching import Edit
from gistline.changes.ordering import in_order
from gistline.changes.redline import opening_of
from gistline.changes.upgrade import edits_that_were_made
from gistline.changes.version import Version
from gistline.changes.wording import write_report
from gistline.errors import InputError
from gistline.findings.classifier import Classifier
from gistline.findings.explain import NOT_ENGLISH
from gistline.messages import Change, Changes, Dates, Document, Rereading
from gistline.messages.changes import worst
from gistline.reading.intake import admit
from gistline.text.kind import KindDetector


class TermsModel(Protocol):
    @property
    def classifier(self) -> Classifier: ...

    @property
    def grader(self) -> Grader: ...

    @property
    def kinds(self) -> KindDetector: ...


class Collation(NamedTuple):
    report: Changes
    misfit: Misfit | None


def report_changes(
    old: Document, new: Document, model: TermsModel, rereading: Rereading | None = None
) -> Changes:
    """`rereading` is the new version's, and is given if release 0.1 read the old one."""
    return compare_versions(old, new, model, rereading).report


def compare_versions(
    old_document: Document, new_document: Document, model: TermsModel, rereading: Rereading | None
) -> Collation:
    old_document, new_document = _admit(old_document, "old"), _admit(new_document, "new")
    old, new = Version.pair(old_document.text, new_document.text)
    edits = find_edits(old, new)
    if rereading and edits:
        edits = edits_that_were_made(edits, old, new, rereading)
    misfit = find_misfit(edits, old, new, model.kinds) if edits else None
    dates, notices = _moved_dates(old.stamps, new.stamps), [misfit.notice] if misfit else []
    if rereading and dates and not (dates.old and dates.new):  # Only one reader saw the line.
        dates = None
    if misfit and not misfit.may_be_real:
        changes, dates = (
            [Change("reworded", opening_of(old), opening_of(new), [], [], "noise")],
            None,
        )
    elif edits:
        changes = _describe(edits, old, new, model, misfit)
        notices += [] if old.is_english and new.is_english else [NOT_ENGLISH]
    else:
        changes = []
    report = Changes(
        id=cast(str, new_document.id),
        revision=cast(str, new_document.revision),
        origin=new_document.origin,
        previous_revision=cast(str, old_document.revision),
        changed=bool(changes),
        text=write_report(changes, dates, misfit.notice if misfit else None),
        dates=dates,
        changes=changes,
        notice=new_document.notice_with(" ".join(notices)),
        severity=worst(change.severity for change in changes),
        muted="broken" if misfit and misfit.mishap in ("broken", "translated") else None,
        **new_document.description(),
    )
    return Collation(report, misfit)


def _admit(document: Document, age: str) -> Document:
    try:
        return admit(replace(document, kind=document.kind or "terms"))
    except InputError as error:
        raise type(error)(f"the {age} version: {error}") from None


def _describe(
    edits: list[Edit], old: Version, new: Version, model: TermsModel, misfit: Misfit | None
) -> list[Change]:
    if misfit:
        edits = joined(edits, additions_too=misfit.mishap == "swapped")
    cases = cases_of(edits, old, new, model.classifier, old.is_english and new.is_english)
    changes = in_order(cases, model.grader)
    if misfit:  # However it is graded in parts, so great a loss is never passed over.
        changes[0].severity = "major"
    return changes


def _moved_dates(old: list[str], new: list[str]) -> Dates | None:
    dates = Dates(_only_in(old, new), _only_in(new, old))
    return dates if dates.old or dates.new else None


def _only_in(stamps: list[str], others: list[str]) -> str | None:
    known = set(map(_letters, others))
    return "; ".join(dict.fromkeys(each for each in stamps if _letters(each) not in known)) or None


def _letters(text: str) -> str:
    return " ".join(re.findall(r"\d+|[^\W\d_]+", text.lower()))
