"""What an article has in common with earlier ones, word for word: its news, or only boilerplate."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Bools, Indices, kernel
from gistline.messages import Article
from gistline.stories.incoming import AT_EACH_END, Incoming
from gistline.stories.terms import FULL_WEIGHT, from_text

MARKS, _OPENING_MARKS = 5, 3
_NEARLY_ALL = 0.8


def outer(items: NDArray[Any]) -> NDArray[Any]:
    """Of an entry for each sentence, keep those of the sentences that are remembered."""
    if len(items) <= 2 * AT_EACH_END:
        return items
    return np.concatenate([items[:AT_EACH_END], items[-AT_EACH_END:]])


@kernel
def marks_of(endings: Indices) -> Indices:
    """Return the terms by which its repeats find an article: its first and last sentences."""
    marks = np.empty(min(len(endings), MARKS), np.uint32)
    for at in range(len(marks)):
        is_opening = at < _OPENING_MARKS  # Which tells more than a footer does.
        ending = np.int64(endings[at if is_opening else len(endings) - len(marks) + at])
        marks[at] = ending & ~FULL_WEIGHT | (3 if is_opening else 1)
    return marks


def sort_out(incoming: Incoming, earlier: Iterable[Article]) -> tuple[Bools | None, list[Article]]:
    """Return which sentences are not boilerplate (None for all), and the articles it may copy."""
    kept, originals, endings = None, [], incoming.endings.tolist()
    for article in earlier:
        theirs = set(from_text(article.endings).tolist())
        if theirs.isdisjoint(endings):
            continue
        shared = np.array([ending in theirs for ending in endings])
        if _holds_the_news(incoming, shared, article):
            originals.append(article)
        else:
            kept = ~shared if kept is None else kept & ~shared
    return kept, originals


def _holds_the_news(incoming: Incoming, shared: Bools, other: Article) -> bool:
    own, theirs = incoming.member, other.member
    is_stand_in = not other.is_about_title and not incoming.is_about_title
    if is_stand_in and own.source == theirs.source and own.title != theirs.title:
        return False  # Such as a paywall's notice, under each headline of a site.
    if not {incoming.key_ending, other.key_ending}.isdisjoint(incoming.endings[shared].tolist()):
        return True
    lengths = outer(incoming.lengths)
    return bool(lengths @ outer(shared) >= _NEARLY_ALL * lengths.sum())
