"""Learns from a text itself that a dot is part of a name, as in "the ID. Buzz"."""

from gistline.compiled import Keys, step
from gistline.text.characters import DOT, SPACE, STOP, UPPER
from gistline.text.roles import STARTER
from gistline.text.vocabulary import has_flag
from gistline.text.words import Words

_NEARBY = 300  # Words either way, so that a long text stays linear.
_FEWEST_USES = 3
_LONGEST = 5  # Letters.


@step
def is_inside_name(words: Words, word: int, first: int, last: int, roles: Keys) -> bool:
    are_capitals = words.kinds[words.start[word]] & words.kinds[words.start[word + 1]] & UPPER != 0
    is_short = words.end[word] - words.start[word] <= _LONGEST
    is_plain_dot = words.gap[word] == DOT | STOP | SPACE
    goes_on = not has_flag(roles, words.key[word + 1], STARTER)
    may_be_name = are_capitals & is_short & is_plain_dot & goes_on
    return bool(may_be_name) and _always_has_dot(words, word, first, last)


@step
def _always_has_dot(words: Words, word: int, first: int, last: int) -> bool:
    """Say whether a word is never without a dot, and keeps coming before the same word."""
    bare = paired = 0
    for other in range(max(first, word - _NEARBY), min(last, word + _NEARBY)):
        if words.key[other] == words.key[word]:
            bare += not words.kinds[words.end[other]] & DOT
            paired += words.key[other + 1] == words.key[word + 1]
    return bare == 0 and paired >= _FEWEST_USES
