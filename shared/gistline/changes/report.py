"""Compares two versions of a document."""

import re
from dataclasses import replace
from typing import cast

from gistline.changes.edits import find_edits
from gistline.changes.importance import importance
from gistline.changes.matching import Edit
from gistline.changes.meaning import Meaning
from gistline.changes.redline import draw_redline
from gistline.changes.upgrade import edits_that_were_made
from gistline.changes.version import Version
from gistline.changes.wording import write_report
from gistline.errors import InputError
from gistline.findings.classifier import Classifier, Supports
from gistline.findings.explain import NOT_ENGLISH
from gistline.messages import Change, Changes, ChangeType, Dates, Document, Rereading
from gistline.reading.intake import admit
from gistline.scoring.readability import count


def report_changes(
    old_document: Document,
    new_document: Document,
    classifier: Classifier,
    rereading: Rereading | None = None,
) -> Changes:
    """`rereading` is the new version's, and is given if release 0.1 read the old one."""
    old_document, new_document = _admit(old_document, "old"), _admit(new_document, "new")
    old, new = Version.pair(old_document.text, new_document.text)
    edits = find_edits(old, new)
    if rereading and edits:
        edits = edits_that_were_made(edits, old, new, rereading)
    is_english = not edits or all(count(version.texts)[0].english for version in (old, new))
    changes = _describe(edits, old, new, classifier, is_english) if edits else []
    dates = _moved_dates(old.stamps, new.stamps)
    if rereading and dates and not (dates.old and dates.new):  # Only one reader saw the line.
        dates = None
    return Changes(
        id=cast(str, new_document.id),
        revision=cast(str, new_document.revision),
        origin=new_document.origin,
        previous_revision=cast(str, old_document.revision),
        changed=bool(changes),
        text=write_report(changes, dates),
        dates=dates,
        changes=changes,
        notice=new_document.notice_with(None if is_english else NOT_ENGLISH),
        severity="major" if changes else "none",
        **new_document.description(),
    )


def _admit(document: Document, age: str) -> Document:
    try:
        return admit(replace(document, kind=document.kind or "terms"))
    except InputError as error:
        raise type(error)(f"the {age} version: {error}") from None


def _describe(
    edits: list[Edit], old: Version, new: Version, classifier: Classifier, is_english: bool
) -> list[Change]:
    supports = _relevant_supports(edits, old, new, classifier) if is_english else {}
    before, after = (Meaning(version, classifier, supports) for version in (old, new))

    ranked: list[tuple[float, Change]] = []
    for edit in sorted(edits, key=lambda edit: edit.new or edit.old):
        redline = draw_redline(edit, old, new)
        gained = after.take_news(edit.new, before, edit.old)
        lost = before.take_news(edit.old, after, edit.new)
        change = Change(_type_of(edit), redline.old, redline.new, gained, lost, "major")
        touched = [*before.supported_by(edit.old), *after.supported_by(edit.new)]
        ratings = [support.statement.rating for support, _ in touched]
        weight = importance(change, redline.deleted, redline.inserted, ratings)
        ranked.append((weight, change))
    return [change for _, change in sorted(ranked, key=lambda pair: -pair[0])]


def _relevant_supports(
    edits: list[Edit], old: Version, new: Version, classifier: Classifier
) -> Supports:
    """Read the changed clauses, and the others only if those say something."""
    in_old = {clause for edit in edits for clause in edit.old}
    in_new = {clause for edit in edits for clause in edit.new}
    changed = [each.passage for each in old.clauses if not in_old.isdisjoint(each.sentences)]
    changed += [each.passage for each in new.clauses if not in_new.isdisjoint(each.sentences)]
    supports = classifier.supports(changed)
    if any(each.chance >= classifier.threshold for own in supports.values() for each in own):
        passages = {clause.passage for clause in (*old.clauses, *new.clauses)}
        supports |= classifier.supports(passages.difference(changed))
    return supports


def _type_of(edit: Edit) -> ChangeType:
    if edit.old and edit.new:
        return "reworded"
    return "added" if edit.new else "removed"


def _moved_dates(old: list[str], new: list[str]) -> Dates | None:
    dates = Dates(_only_in(old, new), _only_in(new, old))
    return dates if dates.old or dates.new else None


def _only_in(stamps: list[str], others: list[str]) -> str | None:
    known = set(map(_letters, others))
    return "; ".join(dict.fromkeys(each for each in stamps if _letters(each) not in known)) or None


def _letters(text: str) -> str:
    return " ".join(re.findall(r"\d+|[^\W\d_]+", text.lower()))
