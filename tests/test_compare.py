import random
import re
import textwrap
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gistline
from gistline import Document

EXAMPLES = Path(__file__).parents[1] / "examples"
TERMS = """Last updated: March 3, 2025

1. Accounts

You must be 13 to use Pebblenote. We may close an idle account after 90 days. See section 2 too.

2. Fees

The "Plus" plan costs $4.50 a month. Payments are handled by Tillpoint Ltd. We don't give refunds.

3. Your data

We will not:

- sell your personal data;
- read your notes.

We may:

- count your visits;
- email you about outages.
"""
PARAGRAPHS = TERMS.split("\n\n")
quick = settings(derandomize=True, deadline=None, max_examples=60)


def marked(excerpt):
    return [excerpt.text[start:end] for start, end in excerpt.marks]


def swapped(text, one, other):
    return text.replace(one, "\0").replace(other, one).replace("\0", other)


@pytest.mark.parametrize(
    "new",
    [
        TERMS,
        TERMS.upper(),
        TERMS.lower(),
        TERMS.replace(" ", "\u00a0").replace("\n", "\r\n"),
        TERMS.replace('"Plus"', "“Plus”").replace("'", "’"),
        TERMS.replace("- ", "* ").replace("1. Accounts", "## 1\\. **Accounts**"),
        TERMS.replace("Tillpoint Ltd", "[Tillpoint Ltd](https://example.com/pay_(2)?v=3)"),
        TERMS.replace("- sell", "(a) sell").replace("- read", "(b) read"),
        re.sub(r"(?m)^\d(?=\. )|(?<=section )2", lambda number: str(int(number[0]) + 3), TERMS),
        "\n\n".join(textwrap.fill(part, 34) if part[0] != "-" else part for part in PARAGRAPHS),
        "\n\n".join([*PARAGRAPHS[:1], *PARAGRAPHS[3:], *PARAGRAPHS[1:3]]),
    ],
)
def test_cosmetic_differences_are_not_changes(new):
    for report in (gistline.compare(TERMS, new), gistline.compare(new, TERMS)):
        assert (report.changed, report.changes, report.dates) == (False, [], None)


def test_formats_can_be_compared_with_each_other():
    markdown = Document("# Terms\n\n1. We keep **logs**.\n2. See [this](/a).", "markdown")
    assert not gistline.compare(markdown, "Terms\nWe keep logs. See this.").changed
    html = Document("<h1>Terms</h1><p>We keep <b>no</b> logs.</p><p>See this.</p>", "html")
    assert [marked(change.new) for change in gistline.compare(markdown, html).changes] == [["no"]]


@pytest.mark.parametrize(
    ("before", "after", "deleted", "inserted"),
    [
        ("We may close", "We will close", ["may"], ["will"]),
        ("We may close", "We may not close", [], ["not"]),
        ("don't give", "give", ["don't"], []),
        ("90 days", "30 days", ["90"], ["30"]),
        ("$4.50", "$45.0", ["$4.50"], ["$45.0"]),
        ("$4.50", "€4.50", ["$4.50"], ["€4.50"]),
        ("Tillpoint", "Tallpoint", ["Tillpoint"], ["Tallpoint"]),
        ("section 2", "section 3", ["2"], ["3"]),
    ],
)
def test_the_smallest_change_of_meaning_is_marked(before, after, deleted, inserted):
    [change] = gistline.compare(TERMS, TERMS.replace(before, after)).changes
    assert (change.type, marked(change.old), marked(change.new)) == ("reworded", deleted, inserted)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "You must be at least\n13. That is the law.",
            "You must be at least\n16. That is the law.",
        ),
        ("Plans\n\n4.99 per month", "Plans\n\n5.99 per month"),
        ("Basic\n\n$5\n\nPro\n\n$9\n\nEnd", "Basic\n\n$9\n\nPro\n\n$5\n\nEnd"),
        ("Effective May 1, 2025, fees will rise.", "Effective May 9, 2025, fees will rise."),
        ("You must opt out by 1 May 2025.", "You must opt out by 1 May 2026."),
        (TERMS, swapped(TERMS, "read your notes", "count your visits")),
    ],
)
def test_changes_that_look_like_numbering_dates_or_moves_are_reported(old, new):
    report = gistline.compare(old, new)
    assert (report.changed, report.dates) == (True, None)


@pytest.mark.parametrize(
    "line",
    ["{}", "Last updated: {}", "**Effective date:** {}", "These terms were last revised on {}."],
)
@pytest.mark.parametrize("dates", [("3 March 2025", "May 1st, 2026"), ("2025-03-03", "1/5/26")])
def test_a_new_date_is_reported_but_is_no_change(line, dates):
    report = gistline.compare(*(f"Terms\n\n{line.format(date)}\n\nBe kind." for date in dates))
    assert not report.changed
    assert dates[0] in report.dates.old
    assert dates[1] in report.dates.new


def test_a_lead_in_changes_the_meaning_of_its_items():
    [change] = gistline.compare(TERMS, TERMS.replace("We will not:", "We will:")).changes
    assert "They can sell your personal data." in [each.statement for each in change.gained]
    assert "They say they do not sell your personal data." in [e.statement for e in change.lost]


def test_the_examples_are_explained_with_the_most_important_first():
    old, new = ((EXAMPLES / f"terms-{age}.md").read_text("utf-8") for age in ("old", "new"))
    report = gistline.compare(old, new)
    [gained], [lost] = report.changes[0].gained, report.changes[0].lost
    assert (gained.rating, lost.rating) == ("blocker", "good")
    assert new[gained.start : gained.end] == gained.quote
    assert old[lost.start : lost.end] == lost.quote
    assert {change.type for change in report.changes} == {"added", "removed", "reworded"}
    assert "We [-do not-] use" in report.text
    assert "We {+may+} use" in report.text


@pytest.mark.parametrize("trains", [False, True])
def test_a_reassurance_is_not_gained_against_what_the_same_version_says(trains):
    old = "You must be 18 to join.\n\n" + "We may use your content to train AI models.\n\n" * trains
    report = gistline.compare(old, f"{old}We do not use your photos to train AI models.")
    [change] = report.changes
    assert [finding.key for finding in change.gained] == ["does-not-train-ai"] * (not trains)


def test_a_harmless_rewording_gains_and_loses_nothing():
    old = "You agree to indemnify us against any claims."
    [change] = gistline.compare(old, old.replace("any", "all")).changes
    assert change.gained == change.lost == []


def test_the_report_carries_the_new_documents_fields():
    new = Document("We keep logs.", id="acme", title="Terms", metadata={"team": 1})
    report = gistline.compare("We keep no logs.", new)
    assert (report.id, report.title, report.metadata) == ("acme", "Terms", {"team": 1})
    assert report.revision == gistline.summarize(new).revision
    assert report.previous_revision == gistline.summarize("We keep no logs.").revision


def test_another_language_is_compared_without_findings():
    old = "Wir verkaufen Ihre persönlichen Daten nicht an Dritte."
    report = gistline.compare(old, old.replace(" nicht", ""))
    assert marked(report.changes[0].old) == ["nicht"]
    assert "English" in report.notice


@pytest.mark.parametrize(("old", "new", "age"), [(" ", TERMS, "old"), (TERMS, None, "new")])
def test_a_bad_version_is_named(old, new, age):
    with pytest.raises(gistline.InputError, match=f"the {age} version"):
        gistline.compare(old, new)


texts = st.lists(st.sampled_from(PARAGRAPHS) | st.text(max_size=20), max_size=6).map(
    lambda parts: "\n".join([*parts, "."])
)


@quick
@given(texts, texts)
def test_excerpts_and_marks_point_into_their_versions(old, new):
    assert not gistline.compare(old, old).changed
    for change in gistline.compare(old, new).changes:
        for text, excerpt in ((old, change.old), (new, change.new)):
            if excerpt:
                assert excerpt.text == " ".join(text[excerpt.start : excerpt.end].split())
                assert all(words and words == words.strip() for words in marked(excerpt))


@quick
@given(st.sampled_from([at for at, letter in enumerate(TERMS) if letter == " " and at > 30]))
def test_a_not_is_found_wherever_it_is_put(at):
    report = gistline.compare(TERMS, f"{TERMS[:at]} not{TERMS[at:]}")
    assert any("not" in "".join(marked(change.new)) for change in report.changes if change.new)


def test_time_grows_in_proportion_to_length():
    def seconds(count):
        choose = random.Random(count).choices
        clauses = [f"We {' '.join(choose(TERMS.lower().split(), k=12))}." for _ in range(count)]
        changed = [
            each.replace("We", "They") if at % 9 else each for at, each in enumerate(clauses)
        ]
        start = time.process_time()
        assert gistline.compare(" ".join(clauses), " ".join(reversed(changed))).changed
        return time.process_time() - start

    assert seconds(3000) < 30 * min(seconds(300), seconds(301))  # Quadratic would be 100.
