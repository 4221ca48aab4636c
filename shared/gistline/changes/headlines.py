"""A change in one line of plain English, for lists and alerts."""

import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise

from gistline.changes.wording import WORDING, LabelledExcerpt, news_of, sides_of
from gistline.messages import Change

_LONGEST_SWAP, _LONGEST_QUOTE = 40, 80  # Characters.
_UNIT = re.compile(r" ?%| (?:business |working |calendar )?(?:hour|day|week|month|year)s?\b")


def meaning_of(change: Change) -> str | None:
    """Where no statement says what it means, a swap of a few words speaks for itself."""
    for label, finding in news_of(change):
        return label + finding.with_fact()
    match [list(_changed_words(side)) for side in sides_of(change)]:
        case [[old], [new]] if max(len(old), len(new)) <= _LONGEST_SWAP:
            return f"Changed from “{old}” to “{new}”."
    return None


def headline(change: Change) -> str:
    """Return what it means or, failing that, the most words that came or went together."""
    if meaning := meaning_of(change):
        return meaning
    runs = [(words, side.is_new) for side in sides_of(change) for words in _changed_words(side)]
    if not runs:
        return WORDING[change.type]
    words, is_new = max(runs, key=lambda run: len(run[0]))
    opening, *rest = textwrap.wrap(words[: 2 * _LONGEST_QUOTE], _LONGEST_QUOTE) or [""]
    return f"{WORDING['added' if is_new else 'removed']} “{opening}{' …' * bool(rest)}”"


def _changed_words(side: LabelledExcerpt) -> Iterator[str]:
    """A figure says little without its unit."""
    for (words, has_changed), (following, _) in pairwise([*side.pieces(), ("", False)]):
        if has_changed:
            unit = words[-1:].isdigit() and _UNIT.match(following)
            yield words.strip() + (unit[0] if unit else "")
