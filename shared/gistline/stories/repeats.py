"""What an article has in common with earlier ones, word for word: its news, or only boilerplate."""

from collections.abc import Iterable

import numpy as np

from gistline.compiled import Bools, Indices
from gistline.messages import Article
from gistline.stories.incoming import Incoming
from gistline.stories.terms import FULL_WEIGHT, from_text

# Earlier articles are looked up by these sentences. The first ones tell more than a footer does.
_MARK_WEIGHTS = {-1: 1, -2: 1, 2: 2, 1: 3, 0: 3}
MARKS = len(_MARK_WEIGHTS)
_AT_EACH_END = 12  # Sentences that are remembered.
_NEARLY_ALL = 0.8
_SHORTEST_TITLE = 3  # In words that carry a topic.


def outer_endings(endings: Indices) -> Indices:
    if len(endings) <= 2 * _AT_EACH_END:
        return endings
    return np.concatenate([endings[:_AT_EACH_END], endings[-_AT_EACH_END:]])


def marks_of(endings: Indices) -> Indices:
    """Return the terms under which an article is found by its repeats."""
    count = len(endings)
    weights = {
        endings.item(place) & ~FULL_WEIGHT: weight
        for place, weight in _MARK_WEIGHTS.items()
        if -count <= place < count
    }
    return np.array([key | weight for key, weight in weights.items()], np.uint32)


def is_about_title(incoming: Incoming) -> bool:
    is_short = np.count_nonzero(incoming.title.weights) < _SHORTEST_TITLE
    return bool(is_short or incoming.title_words_in(None))


def sort_out(incoming: Incoming, earlier: Iterable[Article]) -> tuple[Bools | None, list[Article]]:
    """Return which sentences are not boilerplate (None for all), and the articles it may copy."""
    kept, originals, endings = None, [], incoming.endings.tolist()
    for article in earlier:
        theirs = set(from_text(article.endings).tolist())
        shared = np.array([ending in theirs for ending in endings])
        if not shared.any():
            continue
        if _holds_the_news(incoming, shared, article):
            originals.append(article)
        else:
            kept = ~shared if kept is None else kept & ~shared
    return kept, originals


def _holds_the_news(incoming: Incoming, shared: Bools, other: Article) -> bool:
    own, theirs = incoming.member, other.member
    is_stand_in = not other.is_about_title and not is_about_title(incoming)
    if is_stand_in and own.source == theirs.source and own.title != theirs.title:
        return False  # Such as a paywall's notice, under each headline of a site.
    lengths = incoming.lengths
    if lengths[shared].sum() >= _NEARLY_ALL * lengths.sum():
        return True
    if (in_all := incoming.title_words_in(None)) < 2:
        return bool(shared[lengths.cumsum().searchsorted(10) % len(shared)])  # Past any dateline.
    return 2 * incoming.title_words_in(shared) >= in_all
