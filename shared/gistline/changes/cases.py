"""Gathers all that is known of each edit: its redline, its findings, and grounds for a grade."""

from typing import NamedTuple

from gistline.changes.asides import is_statistic, tells_of_an_edition
from gistline.changes.difference import Difference
from gistline.changes.edits import words_of
from gistline.changes.grading import Grounds
from gistline.changes.importance import importance
from gistline.changes.matching import Edit
from gistline.changes.meaning import Meaning, is_rule
from gistline.changes.redline import draw_redline
from gistline.changes.stakes import figures_in, is_negated
from gistline.changes.traits import Observer
from gistline.changes.version import Version
from gistline.findings.classifier import Classifier
from gistline.findings.scope import find_scope
from gistline.messages import Change, ChangeType

_LONGEST_LABEL = 7  # Words.


class Case(NamedTuple):
    change: Change
    key: tuple[str, str]  # Equal for identical changes.
    grounds: Grounds
    importance: float


def cases_of(
    edits: list[Edit], old: Version, new: Version, classifier: Classifier, is_english: bool
) -> list[Case]:
    """Return them in the document's order."""
    edits = sorted(edits, key=lambda edit: edit.new or edit.old)
    reaches = [_reach(edit, old, new) for edit in edits]
    in_old = {clause for reach in reaches for clause in reach.old}
    in_new = {clause for reach in reaches for clause in reach.new}
    changed = [*old.clauses_on(in_old), *new.clauses_on(in_new)]
    supports = classifier.supports(each.passage for each in changed) if is_english else {}
    before = Meaning(old, in_old, classifier, supports)
    after = Meaning(new, in_new, classifier, supports)
    differences = [_difference(edit, old, new, is_english) for edit in edits]
    observer = Observer(old, new, differences, is_english)

    cases = []
    for edit, reach, difference in zip(edits, reaches, differences, strict=True):
        touched = [*before.supported_by(edit.old), *after.supported_by(edit.new)]
        # Where the words say the same, a finding that differs is the classifier's wavering.
        is_wavering = _is_restyled(reach, difference, old, new) and not any(map(is_rule, touched))
        told = Edit([], []) if is_wavering else reach
        lost = before.take_news(told.old, after, told.new)
        gained = after.take_news(told.new, before, told.old, replacing=lost)
        gained = [finding for finding in gained if not after.belies(finding)]
        if tells_of_an_edition(difference.old or difference.new):  # Such a notice comes and goes.
            gained, lost = ([f for f in own if f.key != "old-versions"] for own in (gained, lost))
        change = Change(_type_of(edit), *draw_redline(edit, old, new), gained, lost)
        support = max((each.support.chance for each in touched), default=0)
        has_stakes = _has_stakes(change, difference, is_english)
        is_asked_for = any(map(is_rule, touched)) and bool(difference.gone or difference.came)
        # In English, the words of a sentence that came or went tell whether it is a banner's.
        is_in_sentence = _is_sentence(change) and (change.type == "reworded" or not is_english)
        grounds = Grounds(
            observer.traits_of(edit, difference, support),
            has_stakes=has_stakes or bool(gained or lost) or reach != edit,
            is_certain=is_asked_for or (has_stakes and is_in_sentence),
        )
        news = [after.statement_of(each) for each in gained], list(map(before.statement_of, lost))
        weight = importance(difference, *news, [each.support for each in touched], has_stakes)
        cases.append(Case(change, (old.key_of(edit.old), new.key_of(edit.new)), grounds, weight))
    return cases


def _difference(edit: Edit, old: Version, new: Version, is_english: bool) -> Difference:
    as_written = f"{old.text_of(edit.old)}. {new.text_of(edit.new)}".strip(". ")
    return Difference(words_of(old, edit.old), words_of(new, edit.new), as_written, is_english)


def _is_restyled(reach: Edit, difference: Difference, old: Version, new: Version) -> bool:
    """A clause that keeps its very words has moved, which can change what it says."""
    is_reworded = len(reach.old) == len(reach.new) == 1 and difference.says_the_same
    return is_reworded and old.key_of(reach.old) != new.key_of(reach.new)


def _has_stakes(change: Change, difference: Difference, is_english: bool) -> bool:
    # "Save 20% now!" is left to the grader, which can tell an offer from a term.
    is_exclaimed = all(side.text.endswith("!") for side in (change.old, change.new) if side)
    is_counted = change.type != "reworded" and is_statistic(difference.old or difference.new)
    is_term = not (is_exclaimed or is_counted)
    if is_term and figures_in(difference.old) != figures_in(difference.new):
        return True
    if not (change.old and change.new):
        return not is_english and _is_sentence(change)
    # Where synonyms can't be told, any other word may be another meaning.
    if not is_english and (_is_sentence(change) or len(difference.new) > _LONGEST_LABEL):
        classes = set(map(difference.class_of, (*difference.gone, *difference.came)))
        if classes - {"address"}:
            return True
    return is_negated(difference.old, difference.new)


def _is_sentence(change: Change) -> bool:
    return all(side.text.endswith((".", "。")) for side in (change.old, change.new) if side)


def _reach(edit: Edit, old: Version, new: Version) -> Edit:
    """A heading that comes to name another plan or region changes all that stands under it."""
    if not (edit.old and edit.new):
        return edit
    under_old, under_new = old.under_heading.get(edit.old[0]), new.under_heading.get(edit.new[0])
    if not (under_old and under_new) or _scope(old, edit.old) == _scope(new, edit.new):
        return edit
    return Edit(edit.old + under_old, edit.new + under_new)


def _scope(version: Version, clauses: list[int]) -> str:
    return (find_scope(version.text_of(clauses)) or "").lower().rstrip("s")


def _type_of(edit: Edit) -> ChangeType:
    if edit.old and edit.new:
        return "reworded"
    return "added" if edit.new else "removed"
