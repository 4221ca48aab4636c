"""Which story an article joins, if any."""

from itertools import islice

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
# Whole articles on one topic are as alike as excerpts on one event.
_FOR_WHOLE_ARTICLES = 0.1
_EXCERPT, _WHOLE = 130, 400  # Words.


def is_open(group: Group, time: float, quiet_seconds: float) -> bool:
    return group.quiet_for(time) <= quiet_seconds and not group.is_full()


def choose(
    terms: Indices, length: int, time: float, held: Holdings, quiet_seconds: float
) -> Group | None:
    groups = [held.labelled(label) for label in held.terms.search(terms, _CANDIDATES)]
    voices = [group.recent_voices(_VOICES) for group in groups]
    cosines = iter(held.terms.cosines(terms, [entry.row for own in voices for entry in own]))
    likeness = [sum(islice(cosines, len(own))) / len(own) for own in voices]
    if max(likeness, default=0) <= LEAST_LIKENESS:
        return None

    gaps = {at: group.quiet_for(time) for at, group in enumerate(groups) if not group.is_full()}
    gaps = {at: gap for at, gap in gaps.items() if gap <= quiet_seconds}
    for_rivals = _FOR_OPEN_RIVALS * _of_rivals([likeness[at] for at in gaps])
    overnight = _FOR_ANY_RIVALS_A_DAY_LATER * _of_rivals(likeness)
    best, widest = None, 0.0
    for at, gap in gaps.items():
        if likeness[at] > LEAST_LIKENESS:
            days, shorter = days_in(gap), min(length, *(entry.length for entry in voices[at]))
            for_length = _FOR_WHOLE_ARTICLES * _clipped(
                (shorter - _EXCERPT) / (_WHOLE - _EXCERPT), 1
            )
            for_time = overnight * min(days, 1) + _FOR_EACH_FURTHER_DAY * _clipped(days - 1, 2)
            needed = LEAST_LIKENESS + for_rivals + max(for_length, for_time)
            if (margin := likeness[at] - min(needed, _ENOUGH)) > widest:
                best, widest = groups[at], margin
    return best


def _clipped(value: float, most: float) -> float:
    return min(max(value, 0), most)


def _of_rivals(likeness: list[float]) -> float:
    """Return the mean of those that come next after the best."""
    return sum(sorted(likeness, reverse=True)[1 : 1 + _RIVALS]) / _RIVALS
