"""Grades the changes, merges the identical ones, and puts the most important first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gistline.changes.cases import Case
from gistline.changes.grading import Grader
from gistline.messages import Change, Finding
from gistline.messages.changes import WORST_FIRST, worst

_OF_CHANCE = 3  # What a certainty of being major adds to a change's importance.


def in_order(cases: Iterable[Case], grader: Grader) -> list[Change]:
    alike: dict[tuple[str, str], list[Case]] = defaultdict(list)
    for case in cases:
        alike[case.key].append(case)
    ranked = [_merged(group, grader) for group in alike.values()]
    return [change for _, change in sorted(ranked, key=lambda pair: pair[0])]


def _merged(cases: Sequence[Case], grader: Grader) -> tuple[tuple[int, float], Change]:
    """The same words can weigh more in one place, as under another lead-in."""
    grades = [grader.grade(case.grounds) for case in cases]
    severity = worst(grade.severity for grade in grades)
    weight = max(case.importance for case in cases) + _OF_CHANCE * max(g.chance for g in grades)
    said = [case.change for case in cases if severity != "noise"]  # A banner states no terms.
    change = replace(
        cases[0].change,
        gained=_distinct(finding for each in said for finding in each.gained),
        lost=_distinct(finding for each in said for finding in each.lost),
        severity=severity,
        count=len(cases),
    )
    return (WORST_FIRST.index(severity), -weight), change


def _distinct(findings: Iterable[Finding]) -> list[Finding]:
    firsts: dict[str, Finding] = {}
    for finding in findings:
        firsts.setdefault(finding.with_fact(), finding)
    return list(firsts.values())
