"""How a report is put into words, for the library, the terminal and the page alike."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gistline.messages import Change, Dates, Excerpt, Finding
from gistline.text.residue import blank_markup
from gistline.text.texts import collapse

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
    "former": "Used to say: ",
    "places": "{count} places",
    "more": " … and {count} more words",
    "old": "Old: ",
    "new": "New: ",
}
_REWRITE = 10  # Changes. From so many on, a report opens with its statements.
_MOST_SHOWN, _SHOWN_OF_LONGER = 4000, 600  # Characters of a passage that came or went whole.
_BLANKS = re.compile("  +")


class LabelledExcerpt(NamedTuple):
    label: str
    excerpt: Excerpt
    is_new: bool
    is_whole: bool  # It was added or removed.

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """Yield the excerpt without its markup, in pieces, and whether each has changed."""
        text, at = blank_markup(self.excerpt.text), 0
        if len(text) > _MOST_SHOWN and self.is_whole:
            shown = text[:_SHOWN_OF_LONGER].rsplit(" ", 1)[0]
            yield _BLANKS.sub(" ", shown), True
            yield WORDING["more"].format(count=f"{len(text[len(shown) :].split()):,}"), False
            return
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


def graded_tally(changes: Sequence[Change]) -> str:
    """Such as "6 changes: 4 major, 2 minor"."""
    counts = Counter(change.severity for change in changes if change.severity)
    grades = [f"{count:,} {name}" if len(counts) > 1 else name for name, count in counts.items()]
    return ": ".join(filter(None, [tally(len(changes)), ", ".join(grades)]))


def title_of(change: Change) -> str:
    """Such as "Reworded (major, 3 places)"."""
    places = WORDING["places"].format(count=f"{change.count:,}") if change.count > 1 else None
    notes = ", ".join(filter(None, [change.severity, places]))
    return f"{WORDING[change.type]} ({notes})" if notes else WORDING[change.type]


def news_of(*changes: Change) -> list[tuple[str, Finding]]:
    """Return the findings gained and lost, each with its label.

    A statement that is in both has only a new fact or scope, so it is not said to be lost.
    """
    gained = _firsts(each for change in changes for each in change.gained)
    news = [(WORDING["gained"], each) for each in gained.values()]
    for lost in _firsts(each for change in changes for each in change.lost).values():
        if not (now := gained.get(lost.statement)):
            news.append((WORDING["lost"], lost))
        elif lost.scope not in (None, now.scope) or (lost.fact and not now.fact):
            news.append((WORDING["former"], lost))
    return news


def _firsts(findings: Iterable[Finding]) -> dict[str, Finding]:
    firsts: dict[str, Finding] = {}
    for finding in findings:
        firsts.setdefault(finding.statement, finding)
    return firsts


def overview(changes: Sequence[Change]) -> list[tuple[str, Finding]]:
    """Return the statements that a rewrite gains and loses. A short report needs no overview."""
    return news_of(*changes) if len(changes) >= _REWRITE else []


def sides_of(change: Change) -> list[LabelledExcerpt]:
    excerpts = {"old": change.old, "new": change.new}
    return [
        LabelledExcerpt(WORDING[age], each, age == "new", change.type != "reworded")
        for age, each in excerpts.items()
        if each
    ]


def write_report(changes: Sequence[Change], dates: Dates | None, warning: str | None) -> str:
    lines = [
        f"{graded_tally(changes)}.",
        *filter(None, [warning, date_line(dates) if dates else None]),
    ]
    lines += [label + finding.with_fact() for label, finding in overview(changes)]
    for number, change in enumerate(changes, 1):
        lines += ["", f"{number}. {title_of(change)}"]
        lines += [label + finding.with_fact() for label, finding in news_of(change)]
        lines += [side.label + side.bracketed() for side in sides_of(change)]
    return "\n".join(lines)
