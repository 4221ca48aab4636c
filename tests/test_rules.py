"""A team's own rules and ratings."""

import json

import pytest

import gistline
from support.processes import Daemon, run

RULES = """
[[rule]]
name = "Sub-processors"
words = ["sub-processor", "subcontractor"]
rating = "bad"

[ratings]
uses-your-logo = "blocker"
"""
LOGO = "Vendor may show Customer's name and logo in its marketing."
CLAUSE = "Vendor may engage Subprocessors in Iceland."
TERMS = f"You must be at least 16 years old to use the Service.\n\n{LOGO}\n\n{CLAUSE}"
OLD = "You must be at least 16 years old to use the Service."


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "rules.toml").write_text(RULES)
    return tmp_path / "rules.toml"


def ratings_in(findings):
    return {each["key"]: each["rating"] for each in findings}.items()


def gained_in(report):
    return [finding for change in report["changes"] for finding in change["gained"]]


EXPECTED = {"rule:Sub-processors": "bad", "uses-your-logo": "blocker"}.items()


def test_rules_give_findings_and_ratings_reorder_them(rules):
    first, second, *_ = gistline.summarize(TERMS, kind="terms", rules=rules).findings
    assert (first.key, first.rating) == ("uses-your-logo", "blocker")
    assert (second.key, second.statement) == ("rule:Sub-processors", "Sub-processors")
    assert TERMS[second.start : second.end] == second.quote == CLAUSE
    plain = {each.key: each.rating for each in gistline.summarize(TERMS, kind="terms").findings}
    assert plain["uses-your-logo"] == "neutral"
    assert "rule:Sub-processors" not in plain


@pytest.mark.parametrize(
    ("words", "written", "is_met"),
    [
        ("sub-processor", "SUB PROCESSORS", True),
        ("sub-processor", "a sub‑processor’s staff", True),
        ("subcontractor", "Sub-Contractors", True),
        ("subcontractor", "sub\xadcontractors", True),
        ("third party", "third-parties", True),
        ("sell data", "sold data", True),
        ("SOC 2", "SOC2", True),
        ("audit", "auditing", True),
        ("Vendor", "the Vendor", True),
        ("AI", "aid and aims", False),
        ("sub-processor", "a processor", False),
        ("sell data", "what you sell. Data", False),
        ("a.*", "anything", False),
    ],
)
def test_words_match_in_any_case_inflection_or_hyphenation(rules, words, written, is_met):
    rules.write_text(f"[[rule]]\nname = 'Ours'\nwords = ['{words}']")
    findings = gistline.summarize(f"This covers {written} too.", kind="terms", rules=rules).findings
    assert (("rule:Ours", "neutral") in [(each.key, each.rating) for each in findings]) == is_met


def test_each_new_clause_that_meets_a_rule_is_news_but_a_rewording_is_not(rules):
    def gained(new):
        changes = gistline.compare(TERMS, new, rules=rules).changes
        return [each.quote for change in changes for each in change.gained if "rule:" in each.key]

    added = "Subcontractors can be anywhere."
    assert gained(f"{added}\n\n{TERMS}") == [added]
    assert gained(TERMS.replace("Iceland", "Norway")) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[[rule]]\nname = 'A'", "rule 1 words: Field required"),
        ("[[rule]]\nname = 'A'\nwords = ['--']", "no letter or digit"),
        ("[[rule]]\nname = 'A'\nwords = ['a']\nrating = 'awful'", "'blocker'"),
        ("[[rules]]\nname = 'A'\nwords = ['a']", "rules: Extra"),
        ("[[rule]]\nname = 'A'\nwords = ['a']\n" * 2, "2 rules named 'A'"),
        ("[ratings]\ntrain-ai = 'bad'", "did you mean trains-ai?"),
        ("name = ", "can't be read"),
    ],
)
def test_a_mistake_is_named_even_where_only_news_is_summarized(rules, content, cause):
    rules.write_text(content)
    with pytest.raises(gistline.SettingError, match=r"rules\.toml") as error:
        gistline.summarize("The ferry sails at noon.", rules=rules)
    assert cause in str(error.value)


def test_the_command_takes_an_option_or_a_variable(rules, tmp_path):
    (tmp_path / "old").write_text(OLD)
    (tmp_path / "new").write_text(TERMS)
    done = run("summarize", "new", "--kind", "terms", "--json", "--rules", rules, cwd=tmp_path)
    assert ratings_in(json.loads(done.stdout)["findings"]) >= EXPECTED
    done = run("changes", "old", "new", "--json", env={"GISTLINE_RULES": str(rules)}, cwd=tmp_path)
    assert ratings_in(gained_in(json.loads(done.stdout))) >= EXPECTED


@pytest.mark.slow
def test_the_gateway_follows_them(rules, tmp_path):
    with Daemon(["serve", "--rules", rules], tmp_path) as server:
        summary = server.ready().http.post("/v1/summaries", json={"text": TERMS, "kind": "terms"})
        report = server.http.post("/v1/changes", json={"old": OLD, "new": TERMS})
    assert ratings_in(summary.json()["findings"]) >= EXPECTED
    assert ratings_in(gained_in(report.json())) >= EXPECTED


def test_the_services_follow_them(rules, cluster):
    cluster.service("ingest", "embed", "rank", "changes", rules=rules).ready()
    cluster.send([{"id": "shop", "kind": "terms", "text": text} for text in (OLD, TERMS)])
    assert ratings_in(cluster.messages("summaries", 2)[1]["findings"]) >= EXPECTED
    assert ratings_in(gained_in(cluster.messages("changes", 1)[0])) >= EXPECTED
