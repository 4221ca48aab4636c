"""Estimates how much a change matters to a reader."""

import re
from collections.abc import Iterable, Sequence
from math import log1p

from gistline.messages import Change, Rating

_GAINED: dict[Rating, float] = {"blocker": 9, "bad": 7, "neutral": 3.5, "good": 3}
_LOST: dict[Rating, float] = {"blocker": 5, "bad": 4, "neutral": 2.5, "good": 7}
_TOUCHED: dict[Rating, float] = {"blocker": 1.5, "bad": 1.2, "neutral": 0.6, "good": 1}

_NEGATION = re.compile(r" (?:not|no|never|cannot|(?:do|does|wo|ca|is|are)nt|without|unless) ")
_MODAL = re.compile(r" (?:may|will|must|shall|can|only|always) ")
_FIGURE = re.compile(r"\d|[$£€¥%]| (?:one|two|three|six|ten|twelve|\w+teen|thirty|sixty|ninety) ")
_MEASURE = re.compile(r"(?i)[$£€¥%]|\b(?:hour|day|week|month|year|age|fee|price)s?\b")
_SUBJECT = re.compile(
    r" (?:(ai |artificial|machine learning|generative)|(train)|(sell|sold|sale )|(shar|disclos)"
    r"|(advertis|ads )|(arbitrat|class action|court|disput)|(retain|retention|delet)"
    r"|(biometric|location|sensitive)|(consent|opt )|(licen[sc]|owner)|(fees? |price|refund)"
    r"|(third part|partners|affiliates)|(terminat|suspend)|(liab|indemn)|(collect|track)"
    r"|(prohibit|forbid)|(child|minors|age )|(government|enforcement|transfer))"
)
_SMALL_EDIT = 8  # Words. In a larger one, a "not" or a "may" is unremarkable.
_SHORTEST_SENTENCE = 6  # Words. A shorter clause is a heading or a menu, unless it says more.


def importance(
    change: Change, deleted: Sequence[str], inserted: Sequence[str], touched: Iterable[Rating]
) -> float:
    """`touched` has the ratings of the statements that the clauses support in either version."""
    news = [_GAINED[each.rating] for each in change.gained]
    news += [_LOST[each.rating] for each in change.lost]
    score = max(news, default=0) + max((_TOUCHED[rating] for rating in touched), default=0)

    # A word that only moved within the clause counts for nothing.
    both = set(deleted) & set(inserted)
    words = [word for word in (*deleted, *inserted) if word not in both]
    spaced = f" {' '.join(words)} "
    score += 0.5 * log1p(min(len(words), 60))
    score += 0.7 * min(len({match.lastindex for match in _SUBJECT.finditer(spaced)}), 4)

    texts = [excerpt.text for excerpt in (change.old, change.new) if excerpt]
    if len(texts) == 2 and len(words) <= _SMALL_EDIT:
        score += 4 * bool(_NEGATION.search(spaced)) + 2 * bool(_MODAL.search(spaced))
        score += 4 * bool(_FIGURE.search(spaced) and _MEASURE.search(texts[1]))
    elif all(text.count(" ") < _SHORTEST_SENTENCE - 1 for text in texts):
        score -= 1.5
    return score
