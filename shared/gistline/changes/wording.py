"""How a report is put into words, for the library, the terminal and the page alike."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gistline.messages import Change, Dates, Excerpt, Finding
from gistline.text.residue import blank_markup
from gistline.text.texts import collapse

# The page is served these, too.
WORDING = {
    "none": "No change in wording",
    "one": "1 change",
    "many": "{count} changes",
    "dates": "Date: {old} → {new}",
    "undated": "none",
    "added": "Added",
    "removed": "Removed",
    "reworded": "Reworded",
    "gained": "Now says: ",
    "lost": "No longer says: ",
    "old": "Old: ",
    "new": "New: ",
}
_BLANKS = re.compile("  +")


class LabelledExcerpt(NamedTuple):
    label: str
    excerpt: Excerpt
    is_new: bool

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """Yield the excerpt without its markup, in pieces, and whether each has changed."""
        text, at = blank_markup(self.excerpt.text), 0
        for start, end in self.excerpt.marks:
            yield from [
                (_BLANKS.sub(" ", text[at:start]), False),
                (_BLANKS.sub(" ", text[start:end]), True),
            ]
            at = end
        yield _BLANKS.sub(" ", text[at:]), False

    def bracketed(self) -> str:
        marks = "{{+{}+}}" if self.is_new else "[-{}-]"
        return collapse(
            "".join(marks.format(text) if changed else text for text, changed in self.pieces())
        )


def tally(count: int) -> str:
    return WORDING["many" if count > 1 else "one" if count else "none"].format(count=f"{count:,}")


def date_line(dates: Dates) -> str:
    undated = WORDING["undated"]
    return WORDING["dates"].format(old=dates.old or undated, new=dates.new or undated)


def news_of(change: Change) -> list[tuple[str, Finding]]:
    """Return the findings gained and lost, each with its label.

    A statement that is in both has only a new fact, so it is not said to be lost.
    """
    kept = {each.statement for each in change.gained}
    return [
        *((WORDING["gained"], each) for each in change.gained),
        *((WORDING["lost"], each) for each in change.lost if each.statement not in kept),
    ]


def sides_of(change: Change) -> list[LabelledExcerpt]:
    excerpts = {"old": change.old, "new": change.new}
    return [
        LabelledExcerpt(WORDING[age], each, age == "new") for age, each in excerpts.items() if each
    ]


def headline(change: Change) -> str:
    """Return one line of plain English: what the change means or, failing that, what was done."""
    for label, finding in news_of(change):
        return label + finding.with_fact()
    return WORDING[change.type]


def write_report(changes: Sequence[Change], dates: Dates | None) -> str:
    lines = [f"{tally(len(changes))}.", *([date_line(dates)] if dates else [])]
    for number, change in enumerate(changes, 1):
        lines += ["", f"{number}. {WORDING[change.type]}"]
        lines += [label + finding.with_fact() for label, finding in news_of(change)]
        lines += [side.label + side.bracketed() for side in sides_of(change)]
    return "\n".join(lines)
