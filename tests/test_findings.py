"""What a finding tells its reader: its scope, fact, section and quote, and its place."""

import json

import pytest

import gistline
from support.texts import CASES

# For each line of clauses.jsonl, in order: what must be found or, with "-", must not be.
EXPECTED = """
    -biometrics, -two-factor, -leave-any-time, -complaints, -advance-notice, -limits-features,
    -changes-terms-unannounced, closes-account-at-will, closes-account-at-will, -one-account,
    liability-cap, liability-cap, governing-law, trains-ai, broad-license, closes-account-at-will,
    fines, government-requests, opt-out-of-sale, breach-notice, deletes-data-on-time,
    license-for-service-only, tells-of-requests, does-not-train-ai, data-residency, certifications,
    dpa-applies, ai-terms-apply, no-jury, connected-content, held-funds, transfer-clauses
"""
REPORTED = [
    json.loads(line)["text"] for line in (CASES / "clauses.jsonl").read_text("utf-8").splitlines()
]
AT_WILL = "We may terminate your account at any time for any reason."


def findings_in(text):
    return {each.key: each for each in gistline.summarize(text, kind="terms").findings}


@pytest.mark.parametrize(
    ("key", "text"), list(zip(EXPECTED.replace(",", " ").split(), REPORTED, strict=True))
)
def test_clauses_that_are_easy_to_misread(key, text):
    assert (key.lstrip("-") in findings_in(text)) != key.startswith("-")


def test_forbidding_suppliers_to_train_is_not_training():
    text = "We forbid our AI suppliers to train their models on customer content."
    assert "trains-ai" not in findings_in(text)


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        (REPORTED[7], "free trial account"),
        (REPORTED[8], "free plan"),
        (f"If you live in the United States, w{AT_WILL[1:]}", "in the United States"),
        (f"3.2 Beta Services\n\n{AT_WILL}", "Beta Services"),
        (AT_WILL.replace("account", "account, including a paid account,"), None),
        (f"{REPORTED[7]}\n\n{AT_WILL}", None),
    ],
)
def test_a_limit_to_one_plan_or_region_is_shown(text, scope):
    finding = findings_in(text)["closes-account-at-will"]
    assert finding.scope == scope
    assert (scope or "") in finding.quote
    assert (f"only: {scope}" in finding.with_fact()) == bool(scope)


def test_free_of_something_is_no_plan():
    text = "We do not warrant uninterrupted, timely, error-free service."
    assert findings_in(text)["may-be-down"].scope is None


@pytest.mark.parametrize(
    ("text", "key", "fact"),
    [
        (REPORTED[10], "liability-cap", "the fees paid in the 12 months"),
        (
            REPORTED[11],
            "liability-cap",
            "the greater of $200 or what you paid us in the last twelve months",
        ),
        (
            "Our total liability is limited to $50 or the fees that you paid, whichever is higher.",
            "liability-cap",
            "$50 or the fees that you paid, whichever is higher",
        ),
        (REPORTED[12], "governing-law", "Oregon law"),
    ],
)
def test_the_fact_is_whole_and_holds_in_general(text, key, fact):
    finding = findings_in(text)[key]
    assert (finding.fact, finding.scope) == (fact, None)


def test_a_finding_names_its_section_and_quotes_only_its_clause():
    paragraph = f"We would be sorry to see you go. {AT_WILL} Thank you."
    text = f"1. Your Account\n\nBe kind.\n\n2. Termination\n\n{paragraph}"
    finding = findings_in(text)["closes-account-at-will"]
    assert (finding.section, finding.quote) == ("2. Termination", AT_WILL)


def test_a_far_lead_in_is_given_beside_the_quote():
    items = "".join(f"- paint the {number}th fence post in the garden\n" for number in range(4, 20))
    finding = findings_in(f"We will never:\n{items}- sell your personal data")["does-not-sell"]
    assert (finding.lead_in, finding.quote) == ("We will never:", "- sell your personal data")


def test_headings_contents_and_cross_references_are_no_evidence():
    contents = "Contents\n\n1. Binding Arbitration\n2. Class Action Waiver\n3. Indemnification\n\n"
    text = f"{contents}1. Binding Arbitration\n\nSee Section 9 for more about refunds."
    assert findings_in(text) == {}


def test_the_first_ten_have_the_good_that_matters_and_no_house_rules():
    clauses = [
        "You must not interfere with or disrupt other people's use of the Service.",
        "We do not use your content to train AI models.",
        "We use web beacons and tracking pixels.",
        "We use Google Analytics to measure how you use the site.",
        "We collect your precise GPS location.",
        "We use your personal data to show you targeted ads.",
        "Any dispute shall be finally settled by binding arbitration.",
        "You waive any right to participate in a class action lawsuit.",
        "You agree to indemnify and hold us harmless from any claims.",
        "Our total liability will not exceed $100.",
        "We may modify these Terms at any time without prior notice.",
        AT_WILL,
    ]
    keys = list(findings_in("\n\n".join(clauses)))
    assert "does-not-train-ai" in keys[:10]
    assert "no-interference" in keys[10:]


def test_a_figure_that_moved_is_not_also_said_to_be_gone():
    old = "We will give you at least 30 days' notice of any changes to these Terms."
    report = gistline.compare(old, old.replace("30", "7"))
    [change] = report.changes
    assert [each.fact for each in (*change.lost, *change.gained)] == ["30 days", "7 days"]
    assert "Now says: They will tell you before they change the terms. (7 days)" in report.text
    assert "No longer" not in report.text
