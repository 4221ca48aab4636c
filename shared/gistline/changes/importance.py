"""Estimates how much a change matters to a reader, to order those of one severity."""

import re
from collections.abc import Sequence
from math import log1p

from gistline.changes.difference import Difference, stem
from gistline.findings.catalogue import Statement
from gistline.findings.classifier import Support
from gistline.messages import Rating

# Of a statement's weight.
_GAINED: dict[Rating, float] = {"blocker": 1.4, "bad": 1.2, "neutral": 0.7, "good": 0.6}
_LOST: dict[Rating, float] = {"blocker": 0.6, "bad": 0.5, "neutral": 0.4, "good": 1.1}

_SUBJECT = re.compile(
    r" (?:(ai |artificial|machine learning|generative)|(train)|(sell|sold|sale )|(shar|disclos)"
    r"|(advertis|ads )|(arbitrat|class action|court|disput)|(retain|retention|delet)"
    r"|(biometric|location|sensitive)|(consent|opt )|(licen[sc]|owner)|(fees? |price|refund)"
    r"|(third part|partners|affiliates)|(terminat|suspend)|(liab|indemn)|(collect|track)"
    r"|(prohibit|forbid)|(child|minors|age )|(government|enforcement|transfer))"
)
_OF_AI = frozenset(["ai", "model", "models", "artificial", "machine", "algorithms"])
_SMALL_EDIT = 8  # Words. In a larger one, a "not" or a figure is unremarkable.


def importance(
    difference: Difference,
    gained: Sequence[Statement],
    lost: Sequence[Statement],
    touched: Sequence[Support],
    has_stakes: bool,
) -> float:
    """`touched` is what the clauses support in either version, whether or not that is news."""
    news = [_GAINED[each.rating] * (2 + each.weight) for each in gained]
    news += [_LOST[each.rating] * (2 + each.weight) for each in lost]
    words = [*difference.gone, *difference.came]
    size = log1p(min(len(words), 30))
    # More on a weighty subject counts, even where the old version said something of the kind.
    at_issue = max((each.chance * each.statement.weight for each in touched), default=0)
    is_sharp = has_stakes and bool(difference.old and difference.new) and len(words) <= _SMALL_EDIT
    return (
        max(news, default=0)
        + (0.5 + 0.12 * at_issue) * size
        + 0.5 * min(subjects_in(words), 3)
        + 5 * is_sharp
        + 4 * ("train" in map(stem, difference.came) and not _OF_AI.isdisjoint(difference.new))
    )


def subjects_in(words: Sequence[str]) -> int:
    return len({match.lastindex for match in _SUBJECT.finditer(f" {' '.join(words)} ")})
