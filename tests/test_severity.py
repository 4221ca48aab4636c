"""How much a change matters, and the order and merging of a report's changes."""

import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gistline
from gistline.weights import SHIPPED
from support.captures import BROKEN, GERMAN, POLICY
from support.processes import run

NAMES = ["Aldous", "Brindle", "Corvane", "Dunmere", "Elstow", "Farrowby", "Gantry", "Hollin"]


def edited(before, after, text=POLICY, **keywords):
    assert before in text
    return gistline.compare(text, text.replace(before, after), **keywords)


@pytest.mark.parametrize(
    ("before", "after", "severity"),
    [
        ("$4", "$6", "major"),
        ("a month", "a week", "major"),
        ("90 days", "ninety hours", "major"),
        ("at least 16", "at least 13", "major"),
        ("must not try", "must try", "major"),
        ("indirect", "direct", "major"),
        ("We will tell", "We may tell", "major"),
        ("content only to", "content to", "major"),
        ("Ireland", "Panama", "major"),
        ("break the law", "break the law, mine coins or send bulk mail", "major"),
        ("Liability\n", "We may inspect your devices.\n\nLiability\n", "major"),
        (" We will tell you before we change a price.", "", "major"),
        ("90 days", "ninety (90) days", "minor"),
        ("We do not sell", "We don't sell", "minor"),
        ("tell you before", "notify you prior to", "minor"),
        ("responsible", "responsable", "minor"),
        ("help@example.com", "support@example.com", "minor"),
        ("Pebblenote Terms", "Shop\n\nNews\n\nPebblenote Terms", "noise"),
        ("Your account\n", "YOUR ACCOUNT\n", "none"),
    ],
)
def test_a_change_is_graded_by_its_substance(before, after, severity):
    assert edited(before, after).severity == severity


@pytest.mark.parametrize(
    "line", ["{} readers found this helpful", "Asked {} days ago", "Winter sale: save {}% now!"]
)
def test_a_counter_or_a_banner_is_no_price_or_period(line):
    old, new = (f"{POLICY}\n{line.format(number)}\n" for number in (20, 25))
    assert gistline.compare(old, new).severity == "noise"


@pytest.mark.parametrize(
    "line",
    [
        "We've revised these terms, effective 2 July 2027. The previous terms can be read here.",
        "May 6, 2027: Reordered the sections on liability, and corrected a heading.",
        "For more information on how we use your content, please see our guide.",
        "Pebblenote Inc., 75 Juniper Street, Suite 4, Austin, TX 73301.",
        "The average number of readers in the past six months was 52,000.",
    ],
)
def test_a_line_that_sets_no_terms_is_not_major(line):
    assert edited("Please write", f"{line}\n\nPlease write").severity != "major"


@pytest.mark.parametrize(
    "line",
    [
        "Under the new policy, from 2 July 2027 we will sell your personal data to advertisers.",
        "We may share your location with insurers; for more information, please see our guide.",
        "You must post any claim to 75 Juniper Street, Suite 4, within 10 days.",
        "We may close your account if your balance in the past six months was under $5.",
    ],
)
def test_a_term_that_resembles_such_a_line_is_major(line):
    assert edited("Please write", f"{line}\n\nPlease write").severity == "major"


def test_a_finding_does_not_change_with_the_way_it_is_put():
    old = f"{POLICY}\nOur total liability will not exceed one hundred dollars (USD 100)."
    [change] = edited("(USD 100)", "($100)", old).changes
    assert (change.severity, change.gained, change.lost) == ("minor", [], [])
    [change] = edited("one hundred dollars (USD 100)", "fifty dollars ($50)", old).changes
    assert (change.severity, change.gained[0].key) == ("major", "liability-cap")


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.sampled_from(["${}", "{} €", "{}%", "{} days", "{} months", "USD {} per seat"]),
    st.sampled_from(["{}", "Team | {} | Yes", "Gold tier: {}", "The limit for members is {}."]),
    st.lists(st.integers(2, 999), min_size=2, max_size=2, unique=True),
    st.sampled_from(["Fees\n", "Liability\n", "Please write"]),
)
def test_a_changed_price_or_period_among_the_terms_is_major(figure, line, numbers, place):
    old, new = (
        POLICY.replace(place, f"{line.format(figure.format(each))}\n\n{place}") for each in numbers
    )
    assert gistline.compare(old, new).severity == "major"


@pytest.mark.parametrize(
    ("before", "after", "severity"),
    [
        ("4 €", "6 €", "major"),
        ("Daten nicht", "Daten", "major"),
        ("prüfen", "löschen", "major"),
        ("für 30 Tage.", "für 30 Tage. Wir geben Ihren Standort an Werbepartner weiter.", "major"),
        ("Abonnement", "Abonement", "minor"),
        ("hilfe@", "kontakt@", "minor"),
        ("Nutzungsbedingungen", "Anmelden\n\nWarenkorb\n\nNutzungsbedingungen", "noise"),
    ],
)
def test_another_language_is_graded_too(before, after, severity):
    assert edited(before, after, GERMAN).severity == severity


def test_a_script_without_spaces_is_graded_too():
    terms = (
        "服务条款\n\n我们不会出售您的个人信息。您可以随时注销您的账户。\n\n本条款适用于所有用户。"
    )
    assert edited("不会", "会", terms).severity == edited("注销", "冻结", terms).severity == "major"


def test_a_teams_rule_makes_a_change_major(tmp_path):
    (rules := tmp_path / "rules.toml").write_text('[[rule]]\nname = "Help"\nwords = ["questions"]')
    assert edited("help@", "support@", rules=rules).severity == "major"
    assert edited("responsible", "responsable", rules=rules).severity == "minor"


@pytest.mark.parametrize(
    ("limited", "general"),
    [
        (
            "If you live in Texas, we may sell your personal data.",
            "We may sell your personal data.",
        ),
        (
            "Free plan\n\nWe may use your content to train AI models.",
            "Every plan\n\nWe may use your content to train AI models.",
        ),
    ],
)
def test_a_statement_that_widens_or_narrows_is_a_changed_finding(limited, general):
    old, new = (f"Terms\n\nYou must follow the law.\n\n{each}" for each in (limited, general))
    [widened], [narrowed] = gistline.compare(old, new).changes, gistline.compare(new, old).changes
    assert widened.severity == narrowed.severity == "major"
    assert widened.gained[0].key == widened.lost[0].key == narrowed.gained[0].key
    assert widened.gained[0].scope is None
    assert widened.lost[0].scope == narrowed.gained[0].scope is not None
    assert f"Used to say: {widened.lost[0].with_fact()}" in gistline.compare(old, new).text


def test_identical_changes_are_merged():
    old = POLICY + "".join(f"\nThe {name} feature is optional.\n\nLearn more\n" for name in NAMES)
    report = edited("Learn more", "Read more", old)
    [change] = report.changes
    assert (change.count, change.old.start) == (len(NAMES), old.index("Learn more"))
    assert "8 places" in report.text


def test_a_rewrite_opens_with_its_statements_and_its_weightiest_change():
    padding = "".join(
        f"\nThe {name} partner may collect and share your {what} for advertising.\n"
        for name in NAMES
        for what in ("location", "browsing history")
    )
    new = POLICY.replace(" We do not sell your personal data.", "") + padding
    report = gistline.compare(POLICY, f"{new}\nWe may use your notes to train our AI models.")
    opening = report.text.split("\n\n")[0].split("\n")
    assert opening[1] == "Now says: They can use your content or data to train AI."
    assert "No longer says: They say they do not sell your personal data." in opening
    assert report.changes[0].gained[0].key == "trains-ai"


def test_the_worst_comes_first_and_is_the_reports():
    new = "Shop\n\n" + POLICY.replace("responsible", "responsable").replace("Ireland", "Panama")
    report = gistline.compare(POLICY, new)
    assert [change.severity for change in report.changes] == ["major", "minor", "noise"]
    assert report.text.startswith("3 changes: 1 major, 1 minor, 1 noise.")


def test_a_model_folder_without_these_weights_uses_the_shipped_ones(tmp_path):
    shutil.copy(SHIPPED / "kind.safetensors", tmp_path)
    assert edited("$4", "$6", model=tmp_path) == edited("$4", "$6")


@pytest.mark.parametrize(
    ("option", "status"),
    [([], 0), (["--fail-on", "major"], 0), (["--fail-on", "minor"], 3), (["--fail-on=noise"], 3)],
)
def test_the_command_fails_at_a_severity_or_worse(tmp_path, option, status):
    (tmp_path / "old").write_text(POLICY)
    (tmp_path / "new").write_text(POLICY.replace("help@", "support@"))
    done = run("changes", "old", "new", "--json", *option, cwd=tmp_path)
    assert (done.returncode, json.loads(done.stdout)["severity"]) == (status, "minor")


@pytest.mark.parametrize(
    ("option", "status"), [([], 0), (["--fail-on", "major"], 1), (["--fail-on", "noise"], 3)]
)
def test_a_check_does_not_pass_on_a_broken_capture(tmp_path, option, status):
    (tmp_path / "old").write_text(POLICY)
    (tmp_path / "new").write_text(BROKEN["an error page"])
    done = run("changes", "old", "new", "--json", *option, cwd=tmp_path)
    assert (done.returncode, json.loads(done.stdout)["muted"]) == (status, "broken")
    assert ("could not be compared" in done.stderr) == (status == 1)


def test_a_fact_that_is_replaced_is_not_said_to_be_lost():
    old = f"{POLICY}\nOur shop's terms are governed by the laws of Spain."
    report = edited("laws of Spain", "laws of Ireland", old)
    assert "Now says: The terms pick whose laws or courts apply. (laws of Ireland)" in report.text
    assert "No longer" not in report.text


def test_a_new_item_tells_its_own_news():
    new = POLICY + "\nWe may also:\n\n- use your content to train AI models.\n"
    old = POLICY + "\nWe may:\n\n- count your visits to the service each day.\n"
    [change] = [each for each in gistline.compare(old, new).changes if each.gained]
    assert "train AI" in change.new.text


def test_an_exclaimed_price_among_the_terms_is_still_major():
    assert edited("$4", "$6", POLICY.replace("a month.", "a month!")).severity == "major"
