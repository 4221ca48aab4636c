"""Measures severity and the order of changes: python benchmarks/severity.py DATA [SECTION...]"""

import random
import sys
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median
from types import SimpleNamespace

import common

import gistline
from gistline import Document
from gistline.changes.grading import Grader
from gistline.changes.report import report_changes
from gistline.pipeline.model import load_model
from gistline.training.rows import read_rows
from gistline.training.severity.build import all_lessons
from gistline.training.severity.fitting import fit_grader
from gistline.training.severity.labels import id_of, read_labelled

FOLDS = 5
PLANTED = {
    "trains-ai": [
        "We may use what you upload to train our machine learning models.",
        "Customer Data may be used to develop and improve our artificial intelligence systems.",
    ],
    "forced-arbitration": [
        "Any dispute between us will be settled by binding arbitration, and not in court.",
        "The parties shall submit all claims to a single arbitrator, whose award is final.",
    ],
}


def versions_of(row):
    return [Document(row[age], "markdown") for age in ("old", "new")]


def show(pairs):
    """Each pair is a label and the report's severity."""
    counts = Counter(pairs)
    for label in dict.fromkeys(label for label, _ in sorted(counts)):
        print(f"  {label}:", {given: n for (own, given), n in counts.items() if own == label})
    right = counts["major", "major"]
    for name, side in [("major updates called major", 0), ("major reports that are right", 1)]:
        total = sum(n for pair, n in counts.items() if pair[side] == "major")
        print(f"  {name}: {right} of {total}, {right / total:.1%}")


def held_out(terms):
    """The labelled updates of documents that training never saw."""
    rows = {id_of(row): row for row in read_rows(terms, "updates")}
    show(
        (each["label"], gistline.compare(*versions_of(rows[id_of(each)])).severity)
        for each in read_rows(terms, "update-labels")
    )


def cross_validation(terms):
    """The training labels, each judged by weights that were fitted without its service."""

    def fold_of(service):
        return zlib.crc32(service.encode()) % FOLDS if service else None

    updates, shipped = read_labelled(terms), load_model()
    lessons = all_lessons(updates)
    models = [
        SimpleNamespace(
            classifier=shipped.classifier,
            kinds=shipped.kinds,
            grader=Grader(fit_grader([each for each in lessons if fold_of(each.service) != fold])),
        )
        for fold in range(FOLDS)
    ]
    show(
        (label, report_changes(*versions_of(row), models[fold_of(row["service"])]).severity)
        for row, label, _ in updates
    )


def reported(terms):
    """Changes that Open Terms Archive thought worth a headline."""
    reports = (gistline.compare(*versions_of(row)) for row in read_rows(terms, "reported-changes"))
    print(" ", dict(Counter(report.severity for report in reports)))


def ranks(terms):
    """Where a new clause on AI training or arbitration stands, among 100 changes or more."""
    places, chance = defaultdict(list), random.Random(0)
    for row in (*read_rows(terms, "updates"), *read_rows(terms, "reported-changes")):
        old, new = versions_of(row)
        lines = set(old.text.split("\n")) ^ set(new.text.split("\n"))
        changes = gistline.compare(old, new).changes if len(lines) >= 100 else []
        if len(changes) < 100:
            continue
        said = {each.key for each in gistline.summarize(new, kind="terms").findings}
        for key, clauses in PLANTED.items():
            gains = [any(each.key == key for each in change.gained) for change in changes]
            if any(gains):
                places[f"{key}, real"].append(gains.index(True) + 1)
            elif key not in said:
                clause, paragraphs = chance.choice(clauses), new.text.split("\n\n")
                paragraphs.insert(len(paragraphs) // 2, clause)
                planted = gistline.compare(old, Document("\n\n".join(paragraphs), "markdown"))
                has = [bool(each.new and clause in each.new.text) for each in planted.changes]
                places[f"{key}, planted"] += [has.index(True) + 1] if any(has) else []
    for name, own in sorted(places.items()):
        first, three = (sum(place <= most for place in own) for most in (1, 3))
        print(f"  {name}: of {len(own)}, {first} first, {three} in three, at worst {max(own)}")


def speed(terms):
    pairs = [versions_of(row) for row in read_rows(terms, "updates")[::4]]
    gistline.compare(*pairs[0])
    times = [common.cpu_seconds(lambda pair=pair: gistline.compare(*pair)) for pair in pairs]
    print(f"  median {1000 * median(times):.0f} ms, mean {1000 * sum(times) / len(times):.0f} ms")


if __name__ == "__main__":
    sections = [held_out, cross_validation, reported, ranks, speed]
    named = {each.__name__.replace("_", "-"): each for each in sections}
    for name in sys.argv[2:] or named:
        print(name)
        named[name](Path(sys.argv[1], "terms"))
