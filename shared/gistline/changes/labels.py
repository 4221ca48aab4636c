"""Decides for two versions at once which numbers are only labels."""

from gistline.text.numbering import Number, Place, numbers_in
from gistline.text.texts import Span


def find_labels(old: str, new: str) -> tuple[list[Span], list[Span]]:
    versions = [numbers_in(old), numbers_in(new)]
    # An edit that breaks a sequence doesn't turn its other numbers into figures.
    known = {(each.name, each.context) for own in versions for each in own if each.is_label}
    old_labels, new_labels = (
        [each for each in own if (each.name, each.context) in known] for own in versions
    )
    # Nor is it renumbering if one number changes and those around it don't.
    before, after = _by_surroundings(old_labels), _by_surroundings(new_labels)
    alone = {
        each
        for place in before.keys() & after.keys()
        if _places(before[place]).isdisjoint(_places(after[place]))
        for each in (before[place], after[place])
    }
    return (
        [each.span for each in old_labels if each not in alone],
        [each.span for each in new_labels if each not in alone],
    )


def _by_surroundings(labels: list[Number]) -> dict[object, Number]:
    marks = [None, *((each.name, each.context) for each in labels), None]
    return {(marks[at], each.context, marks[at + 2]): each for at, each in enumerate(labels)}


def _places(number: Number) -> set[Place]:
    return {place for _, place in number.readings()}
