"""A report of changes, in full."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from gistline.changes import wording
from gistline.messages import Change, Changes, Finding, Severity
from gistline_services.gateway.desk.intake import notices_in

_FLIP = "The page went back to a text that it had shortly before, so nobody was alerted."
_BEFORE, _GLIMPSE = 80, 280  # Characters.


@dataclass
class MeaningView:
    label: str
    statement: str
    effect: Literal["worse", "better"] | None


@dataclass
class SideView:
    label: str
    is_new: bool
    is_whole: bool
    pieces: list[tuple[str, bool]]


@dataclass
class ChangeView:
    title: str
    severity: Severity | None
    meanings: list[MeaningView]
    sides: list[SideView]


@dataclass
class Redline:
    heading: str
    severity: Severity | None
    notices: list[str]
    dates: str | None
    overview: list[MeaningView]
    changes: list[ChangeView]
    text: str


def redline_of(report: Changes) -> Redline:
    return Redline(
        wording.graded_tally(report.changes),
        report.severity,
        notices_of(report),
        wording.date_line(report.dates) if report.dates else None,
        meanings_of(report.changes) if wording.overview(report.changes) else [],
        [_change(change) for change in report.changes],
        report.text,
    )


def notices_of(report: Changes) -> list[str]:
    return notices_in(report.notice, _FLIP if report.muted == "flip" else None)


def meanings_of(changes: Sequence[Change]) -> list[MeaningView]:
    former = {each.statement for change in changes for each in change.lost}
    meanings = [
        MeaningView(
            label, finding.with_fact(), _effect(label, finding, finding.statement in former)
        )
        for label, finding in wording.news_of(*changes)
    ]
    return sorted(meanings, key=lambda meaning: meaning.effect != "worse")


def _effect(label: str, finding: Finding, was_said: bool) -> Literal["worse", "better"] | None:
    """Only a new protection is good news.

    One with a new figure may have shrunk, and a bad statement that is gone may have been missed.
    """
    if label == wording.WORDING["lost"]:
        return "worse" if finding.rating == "good" else None
    if was_said or finding.rating == "neutral":
        return None
    return "better" if finding.rating == "good" else "worse"


def glimpse_of(change: Change) -> list[SideView]:
    """Return a change's first changed words, with a few on each side."""
    return [replace(side, pieces=list(_opening(side.pieces))) for side in _change(change).sides]


def _opening(pieces: Sequence[tuple[str, bool]]) -> Iterator[tuple[str, bool]]:
    room = _GLIMPSE
    for at, (words, has_changed) in enumerate(pieces):
        if at == 0 and len(pieces) > 1 and len(words) > _BEFORE:
            words = "… " + words[-_BEFORE:].partition(" ")[2]
        if len(words) > room:
            yield from [(words[:room].rpartition(" ")[0], has_changed), (" …", False)]
            return
        yield words, has_changed
        room -= len(words)


def _change(change: Change) -> ChangeView:
    sides = [
        # Elsewhere a long passage that came or went whole is cut short.
        SideView(
            side.label.rstrip(": "),
            side.is_new,
            side.is_whole,
            list(side._replace(is_whole=False).pieces()),
        )
        for side in wording.sides_of(change)
    ]
    return ChangeView(wording.title_of(change), change.severity, meanings_of([change]), sides)
