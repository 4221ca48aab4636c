from collections import Counter
from dataclasses import astuple
from statistics import fmean

import gistline
from gistline.findings.catalogue import read_catalogue
from gistline.findings.facts import find_fact
from gistline.training.terms.labels import Verdicts, read_labels, written_examples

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
    names = {statement.key for statement in read_catalogue()}
    for statement in read_catalogue():
        assert statement.topic
        assert statement.text.endswith(".")
        assert set(statement.yields_to) <= names - {statement.key}
        assert find_fact(statement.fact, "Hello.") is None


def test_every_statement_has_labels_and_every_label_a_statement():
    labels = [Verdicts.of(label) for own in read_labels().values() for label in own.values()]
    labels += [verdicts for _, verdicts in written_examples()]
    counts = Counter(key for each in labels for key in each.made | each.unsure)
    assert counts.keys() == {statement.key for statement in read_catalogue()}
    assert min(counts.values()) >= 15
