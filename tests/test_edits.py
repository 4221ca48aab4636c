"""`compare` reports a difference unless it is shown to be cosmetic."""

import html
import random
import re

import pytest

import gistline
from gistline import Document

PLANS = "Free\n\n{}\n\nPaid\n\n{}\n\nQuestions\n\nWrite to us."
MARKDOWN = """# Terms &amp; prices

_Last updated: 3 May 2025_

1. Pay **within 3-5 days**, or [we add](https://example.org/fees "Fees") +5%.
2. Write to <optout@example.org>, or to <your agent>.
   - We ~~never~~ show ads[^x] \\(see [below][1]\\).

13. That is the age.

> It costs 30<sup>3</sup> €.

| Plan | Ads | Logs |
| --- | :-: | --- |
| Free | | ![Yes](tick.png) |

[1]: https://example.org/below
"""


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("Premium: {} € per month.", "9.99", "29.99"),
        ("- {} for Basic\n- 9.99 for Pro", "4.99", "6.99"),
        ("1. Scope\n\n2. Limits\n\nMost devices: {}. You may ask for more.", "5", "2"),
        ("1. Scope\n\n{}. Limits\n\n3. Fees", "2", "7"),
        ("You must be this old:\n\n{}. That is the law.", "13", "16"),
        ("It takes {} days.", "3-5", "35"),
        ("It takes {} days.", "3 – 5", "3 5"),
        ("It takes {} days.", "3 5", "35"),
        ("It takes {} days.", "30³", "303"),
        ("Prices move by {}.", "+5%", "-5%"),
        ("Prices move by {}.", "$5", "-$5"),
        ("The fee is {}%.", ".5", "5"),
        ("It is for teams of {} 10.", ">", "="),
        ("Ads: {}", "👍", "👎"),
        ("Ads\n\n{}\n\nLogs", "", "☑"),
        ("| Plan | Ads |\n|---|---|\n| Free | {} |", "", "•"),
        ("| Plan | Ads | Logs |\n|---|---|---|\n| Free | {} |", "✓ | ", " | ✓"),
        ("We will {} sell it.", "not", "~~not~~"),
        ("Opt out at https://example.org/{} today.", "stop", "go"),
        ("Opt out at https://example.org/{} today.", "opt-out", "optout"),
        ("Complain to {}@example.org.", "a.b", "ab"),
        ("The [Customer][{}] pays.", "Supplier", "Agent"),
        ("Der Preis gilt. Ab {} zahlen Sie mehr.", "3. März 2025", "3. Mai 2025"),
    ],
)
@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_figure_a_sign_or_an_address_is_a_change(text, before, after, format):
    if format == "markdown" and text.startswith("1. Scope\n\n{}"):
        text = text.replace(". ", "\\. ")
    old, new = (Document(text.format(each), format) for each in (before, after))
    assert gistline.compare(old, new).changed
    assert gistline.compare(new, old).changed


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("We show ads.", "We never show ads."),
        ("We show ads", "We never show ads"),
        (
            "It costs $5 a month for each of your users.",
            "It costs $9 a month for each of your users.",
        ),
    ],
)
@pytest.mark.parametrize(
    "layout",
    [
        PLANS,
        PLANS.replace("{}", "Details\n\n{}"),
        PLANS.replace("{}", "- {}"),
        PLANS.replace("\n\n{}", " plan users get this. {}"),
        PLANS.replace("Free", "Free\n\n" + "This plan is the plain one. " * 40),
    ],
    ids=["headings", "subheadings", "items", "paragraphs", "far"],
)
def test_clauses_that_swap_headings_are_a_change(layout, one, other):
    report = gistline.compare(layout.format(one, other), layout.format(other, one))
    assert report.changed
    assert {change.type for change in report.changes} == {"reworded"}


def test_a_clause_may_move_within_its_section():
    parts = ["We show ads.", "We keep logs.", "We count visits."]
    old, new = (PLANS.format("\n\n".join(each), "No ads.") for each in (parts, parts[::-1]))
    assert not gistline.compare(old, new).changed


def test_the_report_keeps_addresses_in_its_sentences():
    old = "Opt out at https://example.org/stop within 30 days."
    assert (
        "at https://example.org/stop within" in gistline.compare(old, old.replace("30", "3")).text
    )


@pytest.mark.parametrize(
    ("line", "before", "after"),
    [
        ("Updated {}", "3 weeks ago", "a month ago"),
        ("Last updated {}.", "yesterday", "2 days ago"),
        ("Dernière mise à jour le {}", "1er février 2025", "14 août 2026"),
        ("En vigueur à compter du {}", "03/01/2025", "04/02/2026"),
        ("Mis à jour {}", "il y a 3 jours", "il y a 2 semaines"),
        ("Stand: {}", "März 2025", "Oktober 2026"),
        ("Zuletzt aktualisiert am {}", "3. März 2025", "13.09.2026"),
        ("Última actualización: {}", "3 de enero de 2025", "4 de abril de 2026"),
    ],
)
def test_a_date_line_in_any_wording_is_no_change(line, before, after):
    report = gistline.compare(
        *(f"Terms\n\n{line.format(each)}\n\nBe kind." for each in (before, after))
    )
    assert (report.changed, after in report.dates.new) == (False, True)


def test_markdown_pasted_as_text_is_the_same_terms():
    assert gistline.compare(MARKDOWN, Document(MARKDOWN, "markdown")).changes == []
    edited = Document(MARKDOWN.replace("+5%", "-5%"), "markdown")
    assert len(gistline.compare(MARKDOWN, edited).changes) == 1


WORDS = "we you may not sell share data fees days Basic Pro never and within per user".split()  # noqa: SIM905
FIGURES = ["5", "2", "30", "4.99", "1.5", "3-5", "+5%", "-5%", "$9", "12€", "1,000", "24/7"]
SIGNS = ["✓", "☑", "✗", "&", "≥", "§", "©"]
# What stands before and after a block's words, as text, Markdown and HTML.
BLOCKS = [
    [("", "."), ("", "."), ("<p>", ".</p>")],
    [("", ""), ("## ", ""), ("<h2>", "</h2>")],
    [("- ", ""), ("- ", ""), ("<ul><li>", "</ul>")],
    [("Limit: ", ". Yes."), ("**Limit:** ", ". Yes."), ("<aside><b>Limit:</b> ", ". Yes.</aside>")],
    [("Pro | ", ""), ("| A | B |\n|-|-|\n| Pro | ", " |"), ("<table><tr><td>Pro<td>", "</table>")],
]


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_any_edit_to_one_word_figure_or_sign_is_reported(format):
    pick, tokens = random.Random(11), WORDS * 2 + FIGURES + SIGNS
    column = ["text", "markdown", "html"].index(format)

    def written(blocks):
        escape = html.escape if format == "html" else str
        parts = [kind[column][0] + escape(" ".join(own)) + kind[column][1] for kind, own in blocks]
        return Document("\n\n".join(parts), format)

    for _ in range(400):
        blocks = [
            (pick.choice(BLOCKS), pick.choices(tokens, k=pick.randint(1, 6))) for _ in range(8)
        ]
        old, (_, own) = written(blocks), pick.choice(blocks)
        at = pick.randrange(len(own))
        shorter = re.sub(r"\W", "", own[at])
        own[at] = pick.choice([each for each in (*tokens, "", shorter) if each != own[at]])
        assert gistline.compare(old, written(blocks)).changed, (old.text, written(blocks).text)
