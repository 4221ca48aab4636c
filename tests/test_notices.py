"""What an alert and an export say of a report."""

import pytest

import gistline
from gistline.changes.headlines import headline
from gistline_services.alerts.notices import report_alert
from gistline_services.exports import export
from gistline_services.store.naming import Naming
from support.texts import TERMS

TRAINING = "We may use your content to train AI models."
SHOP = Naming("Shop", "Terms")


def alert_for(old, new, naming=SHOP):
    return report_alert(gistline.compare(old, new), b"", naming, 0)


def test_of_a_long_passage_an_alert_quotes_what_its_headline_rests_on():
    gone = " ".join(
        f"Chapter {n} of the handbook describes room {n} of the shop." for n in range(40)
    )
    alert = alert_for(f"{TERMS}\n\n{gone} {TRAINING}", TERMS)
    assert alert.text.startswith("No longer says: They can use your content or data to train AI.")
    assert f"Old: “{TRAINING}”" in alert.text


def test_a_subject_names_the_vendor_once_and_a_quote_has_no_bullet():
    alert = alert_for(TERMS, f"{TERMS}\n\n* {TRAINING}", Naming("shop", "shop"))
    assert (alert.subject, f"New: “{TRAINING}”" in alert.text) == ("Major change to shop", True)


def test_the_export_of_a_rewrite_opens_with_its_statements():
    def priced(price):
        return TERMS + "".join(f"\n\nPlan {n} costs ${price + n} a month." for n in range(12))

    markdown = export(gistline.compare(priced(20), f"{priced(50)}\n\n{TRAINING}"), "markdown")
    assert b"- Now says: They can use your content" in markdown.partition(b"## 1.")[0]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("The hall opens for 30 days.", "The hall opens for 7 days.", "“30 days” to “7 days”."),
        ("The hall has a door.", "The hall has a door and a gate.", "Added “and a gate”"),
        ("The hall has " + "a door, " * 30 + "and a gate.", "", "a door, a door, a …”"),
    ],
)
def test_a_change_with_no_statement_is_headed_by_its_own_words(old, new, expected):
    [change] = gistline.compare(f"{TERMS}\n\n{old}", f"{TERMS}\n\n{new}").changes
    assert headline(change).endswith(expected)
