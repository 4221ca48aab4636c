from dataclasses import astuple
from statistics import fmean

import gistline
from gistline.findings.catalogue import read_catalogue
from gistline.findings.facts import find_fact
from gistline.findings.stance import Readings
from gistline.training.terms.data import model_labelled

WORST_FIRST = ["blocker", "bad", "neutral", "good"]


def test_there_are_enough_distinct_statements():
    assert len({statement.text for statement in read_catalogue()}) == len(read_catalogue()) >= 120


def test_the_worst_come_first():
    ranks = [WORST_FIRST.index(statement.rating) for statement in read_catalogue()]
    assert ranks == sorted(ranks)


def test_statements_are_easy_to_read():
    ages = [fmean(astuple(gistline.readability(statement.text))) for statement in read_catalogue()]
    assert fmean(ages) <= 13.3


def test_entries_are_complete_and_refer_to_what_exists():
    names = {statement.name for statement in read_catalogue()}
    for statement in read_catalogue():
        assert statement.topic
        assert statement.text.endswith(".")
        assert statement.yields_to <= names - {statement.name}
        assert find_fact(statement.fact, "Hello.") is None


def test_no_cues_hold_for_an_unrelated_sentence():
    reading = Readings(["The ferry sails at noon."])[0]
    assert [each.name for each in read_catalogue() if each.cues.hold_for(reading)] == []


def test_statements_without_a_case_have_examples_that_yield_them():
    examples = model_labelled("statements")
    for statement in read_catalogue():
        if not statement.cases:
            findings = gistline.summarize(examples[statement.name][0], kind="terms").findings
            assert statement.text in [finding.statement for finding in findings]
