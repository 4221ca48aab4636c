"""Versions that are not the terms, and pages that flip."""

from dataclasses import replace

import pytest

import gistline
from gistline import Document, wire
from gistline.changes.tracking import track
from gistline.memory import Draft
from gistline.messages import Origin, StoredVersion, revision_of
from gistline.pipeline.model import load_model
from support.captures import BROKEN, GERMAN, POLICY
from support.texts import ARTICLE

DEARER = POLICY.replace("$4", "$6")
CUT = POLICY[: POLICY.index("Your account")]
ERROR = BROKEN["an error page"]
DAY = 24 * 3600 * 1000


def reports(*texts, days=None, dates=None):
    memory, made = Draft(), []
    for at, text in enumerate(texts):
        origin = Origin(0, at, days[at] * DAY) if days else None
        version = Document(text, id="shop", kind="terms", revision=revision_of(text), origin=origin)
        made.append(track(replace(version, published_at=dates and dates[at]), memory, load_model()))
    return made[1:]


def verdicts(*texts, **times):
    return " ".join(report.muted or report.severity for report in reports(*texts, **times))


@pytest.mark.parametrize(
    "frame", ["{}", "Help\n\nStatus\n\n{}\n\nPebblenote is made in Cork, Ireland."]
)
@pytest.mark.parametrize(("seems", "page"), [*BROKEN.items(), ("another page", ARTICLE)])
def test_a_broken_capture_gets_a_notice_and_one_change(seems, page, frame):
    terms, page = frame.format(POLICY), frame.format(page)
    broke, mended = gistline.compare(terms, page), gistline.compare(page, terms)
    assert (broke.muted, mended.muted) == ("broken", None)
    for report, age in [(broke, "new"), (mended, "old")]:
        assert (report.severity, len(report.changes)) == ("noise", 1)
        assert f"The {age} version looks like {seems}" in report.notice
        assert report.notice in report.text


@pytest.mark.parametrize(
    "new",
    [
        CUT,
        "We may do as we like with your data.",
        "Pebblenote has closed down. All notes will be erased on 1 May 2027.",
    ],
)
def test_a_drastic_cut_is_major_and_says_what_was_lost(new):
    report = gistline.compare(POLICY, new)
    assert (report.severity, report.muted) == ("major", None)
    assert report.notice
    assert len(report.changes) <= 3
    assert "No longer says: They say they do not sell your personal data." in report.text


def test_terms_may_speak_of_errors_and_logging_in():
    report = gistline.compare(POLICY, POLICY + "\nIf a page is not found, try again later.\nLog in")
    assert (report.notice, report.muted) == (None, None)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([POLICY, ERROR, POLICY], "broken none"),
        ([POLICY, ERROR, BROKEN["a bot check"], DEARER], "broken broken major"),
        ([ERROR, POLICY, DEARER], "noise major"),
        ([POLICY, GERMAN, POLICY, GERMAN, DEARER], "broken flip flip major"),
        ([POLICY, GERMAN, GERMAN.replace("4 €", "6 €")], "broken major"),
        ([POLICY, CUT, POLICY, CUT, POLICY], "major flip flip flip"),
        ([POLICY, DEARER, POLICY, DEARER, POLICY], "major flip flip flip"),
        ([POLICY, DEARER, ERROR, POLICY], "major broken flip"),
        ([POLICY, DEARER, POLICY, POLICY.replace("$4", "$9")], "major flip major"),
        ([POLICY, POLICY, DEARER, DEARER], "none major none"),
    ],
)
def test_what_a_tracked_page_alerts(texts, expected):
    assert verdicts(*texts) == expected


@pytest.mark.parametrize("between", [ERROR, GERMAN, CUT])
def test_a_recovery_is_compared_with_the_terms_before(between):
    recovery = reports(POLICY, between, DEARER)[-1]
    assert recovery.previous_revision == revision_of(POLICY)
    assert (recovery.text, recovery.muted) == (gistline.compare(POLICY, DEARER).text, None)


def test_a_flip_is_known_despite_a_counter():
    pages = [f"{text}\nViews: {at}" for at, text in enumerate([POLICY, DEARER] * 2, 100)]
    assert verdicts(*pages) == "major flip flip"


@pytest.mark.parametrize("other", [DEARER, CUT])
def test_a_revert_long_afterwards_matters(other):
    assert verdicts(POLICY, other, POLICY, days=[0, 300, 302]) == "major flip"
    assert verdicts(POLICY, other, POLICY, days=[0, 300, 330]) == "major major"
    dates = ["2025-01-01", "2025-03-01T10:00:00Z", "2025-09-01"]
    assert verdicts(POLICY, other, POLICY, dates=dates) == "major major"


def test_a_pages_own_dates_may_flip_with_it():
    dates = ["2025-01-01", "2026-01-01"] * 2
    assert verdicts(*[POLICY, DEARER] * 2, dates=dates) == "major flip flip"


def test_the_memory_does_not_grow_with_the_versions():
    memory, sizes = Draft(), []
    for days in range(100, 160):
        text = f"We keep your data for {days} days."
        track(
            Document(text, id="a", kind="terms", revision=revision_of(text)), memory, load_model()
        )
        sizes.append(len(wire.decode(memory.get("a"), StoredVersion).marks))
    assert sizes[-1] == sizes[30]
