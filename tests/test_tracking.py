"""The order of versions, by their origins."""

import pytest

from gistline.changes.tracking import track
from gistline.errors import OvertakenError
from gistline.memory import Draft
from gistline.messages import Document, Origin, revision_of
from gistline.pipeline.model import load_model


def outcomes(*arrivals):
    """Take versions as (name, partition, offset, time), and tell what came of each."""
    memory, names = Draft(), {}
    for name, *place in arrivals:
        text = f"We keep your data for {ord(name)} days."
        names[revision := revision_of(text)] = name
        version = Document(text, id="shop", kind="terms", revision=revision, origin=Origin(*place))
        try:
            report = track(version, memory, load_model())
            yield names[report.previous_revision] + names[report.revision] if report else "-"
        except OvertakenError:
            yield "skipped"


A, B, C = ("a", 0, 5, 100), ("b", 0, 6, 110), ("c", 1, 0, 120)
B_BY_A_SLOW_CLOCK = ("b", 0, 6, 90)


@pytest.mark.parametrize(
    ("arrivals", "expected"),
    [
        ([A, B, C], "- ab bc"),
        ([A, A, B, A, B], "- - ab skipped -"),
        ([A, C, B], "- ac skipped"),
        ([C, A, B, A], "- ac skipped skipped"),
        ([A, B, ("c", 0, 0, 200), ("d", 0, 1, 200)], "- ab bc cd"),
        ([A, B_BY_A_SLOW_CLOCK, A, B_BY_A_SLOW_CLOCK], "- ab skipped -"),
    ],
    ids=["in order", "redelivered", "overtaken", "first overtaken", "recreated", "clock"],
)
def test_the_newest_is_reported_and_nothing_is_reversed(arrivals, expected):
    assert " ".join(outcomes(*arrivals)) == expected
