"""Which story an article joins, if any."""

from itertools import chain, islice
from math import inf

from gistline.compiled import Indices
from gistline.stories.groups import Group
from gistline.stories.holdings import Holdings
from gistline.stories.times import days_in

_CANDIDATES = 8
_VOICES = 8  # Of each, with which the article is compared.
_RIVALS = 3

# The mean cosine that it takes to join. Where other stories are much like the article too, it has
# the words of a running topic, and it takes more: above all to join a story of the day before.
LEAST_LIKENESS = 0.16
_FOR_OPEN_RIVALS = 0.5
_FOR_ANY_RIVALS_A_DAY_LATER = 0.9
_FOR_EACH_FURTHER_DAY = 0.02
_ENOUGH = 0.45


def is_open(group: Group, time: float, quiet_seconds: float) -> bool:
    return group.quiet_for(time) <= quiet_seconds and not group.is_full()


def choose(terms: Indices, time: float, held: Holdings, quiet_seconds: float) -> Group | None:
    groups = [held.labelled(label) for label in held.terms.search(terms, _CANDIDATES)]
    rows = [group.recent_rows(_VOICES) for group in groups]
    cosines = iter(held.terms.cosines(terms, [*chain(*rows)]))
    likeness = [sum(islice(cosines, len(own))) / len(own) for own in rows]
    if max(likeness, default=0) <= LEAST_LIKENESS:
        return None

    gaps = [inf if group.is_full() else group.quiet_for(time) for group in groups]
    options = [
        each for each in zip(groups, likeness, gaps, strict=True) if each[2] <= quiet_seconds
    ]
    today = LEAST_LIKENESS + _FOR_OPEN_RIVALS * _of_rivals([alike for _, alike, _ in options])
    overnight = _FOR_ANY_RIVALS_A_DAY_LATER * _of_rivals(likeness)
    best, widest = None, 0.0
    for group, alike, gap in options:
        days = days_in(gap)
        needed = today + overnight * min(days, 1) + _FOR_EACH_FURTHER_DAY * min(max(days - 1, 0), 2)
        if (margin := alike - min(needed, _ENOUGH)) > widest:
            best, widest = group, margin
    return best


def _of_rivals(likeness: list[float]) -> float:
    """Return the mean of those that come next after the best."""
    return sum(sorted(likeness, reverse=True)[1 : 1 + _RIVALS]) / _RIVALS
