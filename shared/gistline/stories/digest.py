"""A story's title and digest, from the articles that speak for it."""

from collections.abc import Sequence

import numpy as np

from gistline.compiled import Bools, Ints, bounds_of
from gistline.messages import Article, DigestSentence
from gistline.stories.coverage import UNSAID, StoryLines
from gistline.stories.figures import TOLLS
from gistline.stories.lexicon import Lexicon
from gistline.stories.passages import table_of
from gistline.stories.selection import select
from gistline.stories.times import days_in
from gistline.stories.updates import LEADING, overtaken

_MOST_UPDATES = 3
_EARLY = 3  # Lines.
_AGEING = 0.15  # What a lead or a title loses, for each day that it is older than the newest.


def digest_of(
    articles: Sequence[Article], lexicon: Lexicon, words: int
) -> tuple[str | None, list[DigestSentence]]:
    """Each article's lines are its title and then its passages."""
    passages = table_of(articles)
    lines = [
        (article.member, line)
        for article in articles
        for line in [article.member.title or "", *article.passages]
    ]
    first_line = bounds_of([1 + len(article.passages) for article in articles])
    english = [article.is_english for article in articles]
    stemmed, first_word = lexicon.stem_lines([line for _, line in lines], first_line, english)
    newest = max(article.time for article in articles)
    freshness = [1 / (1 + _AGEING * days_in(newest - article.time)) for article in articles]
    is_outdated, updates = _weigh_figures(articles, first_line.tolist())
    if np.count_nonzero(is_unfit := passages["is_last_resort"]) < len(lines) - len(articles):
        is_outdated |= is_unfit

    title, places = select(
        stemmed,
        StoryLines(first_word, first_line, passages, is_outdated, updates),
        np.array(freshness, np.float32),
        words,
    )
    chosen = sorted((place, at) for at, place in enumerate(places.tolist()) if place != UNSAID)
    starts, ends = passages["start"], passages["end"]
    sentences = [
        DigestSentence(lines[at][0].id, lines[at][1], starts.item(at), ends.item(at))
        for _, at in chosen
    ]
    return lines[title][0].title, sentences


def _weigh_figures(articles: Sequence[Article], first_line: list[int]) -> tuple[Bools, Ints]:
    """Return which lines are outdated, and a bit for each subject that a line has news of.

    What once led the news has to be told anew, and so has a toll that stood early.
    """
    is_outdated, updates = np.zeros(first_line[-1], np.bool_), np.zeros(first_line[-1], np.int32)
    bits: dict[str, int] = {}
    for at, figure in overtaken(articles):
        is_outdated[first_line[at] + figure.line] = True
        if (
            figure.line <= (_EARLY if figure.subject in TOLLS else LEADING)
            and len(bits) < _MOST_UPDATES
        ):
            bits.setdefault(figure.subject, 1 << len(bits))
    for first, article in zip(first_line, articles if bits else (), strict=False):
        for figure in article.figures:
            updates[first + figure.line] |= bits.get(figure.subject, 0)
    return is_outdated, updates
