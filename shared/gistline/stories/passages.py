"""The few sentences of an article that are kept for digests, which are called its passages."""

import binascii
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from gistline.compiled import Bools, Ints, Keys, Records, edges, kernel, record, step
from gistline.messages import Article, Figure
from gistline.stories.figures import figures_in, number_words
from gistline.stories.fitness import Fitness
from gistline.stories.terms import as_text
from gistline.text.characters import DIGIT, IDEOGRAPH, SPACE
from gistline.text.texts import Texts, collapse
from gistline.text.vocabulary import flag_table, has_flag
from gistline.text.words import Words

# `rank` is 1 for the article's best. `back` says how many lines up is the one that it leans on.
LINE = record((name, "<i4") for name in ("start", "end", "length", "rank", "back"))
LAST_RESORT = 999  # The rank of an article's opening, where it has nothing fit.

_SPARE = 2.2  # Words that are kept, for each word of a digest.
_OPENING = 2  # Sentences that are kept whatever they score.
_LONGEST = 700  # Characters.
_FURTHEST = 200  # Sentences into the article.


class Passages(NamedTuple):
    texts: list[str]
    table: str  # A LINE for the title, which is all zeros, and one for each passage.
    figures: list[Figure]


def passages_of(
    texts: Texts, index: int, title: str, fitness: Fitness, kept: Bools, digest_words: int
) -> Passages:
    """Keep the opening and the best sentences, with those that they lean on, in their order."""
    first, origin = texts.layout.first_sentence.item(index), texts.text_start.item(index)
    ranks = _rank(texts.words, texts.layout.first_word, fitness, first, kept, digest_words)
    table, has_number = _describe(
        texts.words, texts.layout.first_word, fitness, first, origin, ranks, _number_table()
    )
    text = texts.texts[index]
    lines = [title, *(collapse(text[start:end]) for start, end, *_ in table.tolist()[1:])]
    figures = figures_in((at, lines[at]) for at in has_number.nonzero()[0].tolist())
    return Passages(lines[1:], as_text(table.view(np.uint32)), figures)


def table_of(articles: Sequence[Article]) -> Records:
    tables = [binascii.a2b_base64(article.table) for article in articles]
    return np.frombuffer(bytearray().join(tables), LINE)


@cache
def _number_table() -> Keys:
    return flag_table({1: " ".join(number_words())})


@kernel
def _rank(
    words: Words, first_word: Ints, fitness: Fitness, first: int, kept: Bools, digest_words: int
) -> Ints:
    """Return the rank of each sentence that is to be kept, and 0 for the others."""
    count = min(len(kept), _FURTHEST)
    ranks, is_open = np.zeros(count, np.int32), np.zeros(count, np.bool_)
    for at in range(count):
        sentence, needed = first + at, fitness.leans_on[first + at] - first
        is_fit = (
            fitness.is_fit[sentence]
            and fitness.ends[sentence] - fitness.starts[sentence] <= _LONGEST
        )
        is_open[at] = kept[at] and is_fit and (needed < 0 or is_open[needed])

    room, rank = _SPARE * digest_words, 0
    while room > 0:
        best = -1
        for at in range(count):
            if (
                is_open[at]
                and not ranks[at]
                and (best < 0 or fitness.scores[first + at] > fitness.scores[first + best])
            ):
                best = at
        if best < 0:
            break
        rank += 1
        while best >= 0 and not ranks[best]:
            ranks[best] = rank
            room -= _length(words, first_word, first + best)
            best = fitness.leans_on[first + best] - first

    seen = 0
    for at in range(count):
        if is_open[at] and seen < _OPENING:
            ranks[at], seen = ranks[at] or rank + 1, seen + 1
    for at in range(count):
        if kept[at] and not seen:
            ranks[at], seen = LAST_RESORT, 1
    return ranks


@kernel
def _describe(
    words: Words,
    first_word: Ints,
    fitness: Fitness,
    first: int,
    origin: int,
    ranks: Ints,
    numbers: Keys,
) -> tuple[Records, Bools]:
    table, has_number = np.zeros(len(ranks) + 1, LINE), np.ones(len(ranks) + 1, np.bool_)
    line_of, line = np.zeros(len(ranks), np.int32), 0
    for at in range(len(ranks)):
        if ranks[at]:
            sentence, line = first + at, line + 1
            row, needed, line_of[at] = table[line], fitness.leans_on[sentence] - first, line
            row.start, row.rank = fitness.starts[sentence] - origin, ranks[at]
            row.end = min(fitness.ends[sentence] - origin, row.start + _LONGEST)
            row.length = _length(words, first_word, sentence)
            row.back = line - line_of[needed] if needed >= 0 and ranks[needed] else 0
            has_number[line] = False
            for word in range(first_word[sentence], first_word[sentence + 1]):
                is_digit = words.kinds[words.start[word]] & DIGIT != 0
                has_number[line] |= is_digit or has_flag(numbers, words.key[word], 1)
    return table[: line + 1], has_number[: line + 1]


@step
def _length(words: Words, first_word: Ints, sentence: int) -> int:
    """Count words as people do. Two ideographs make about one."""
    first, stop = edges(first_word, sentence)
    halves = 2
    for word in range(first + 1, stop):
        is_ideograph = words.kinds[words.start[word]] & IDEOGRAPH
        halves += 1 if is_ideograph else 2 * (words.gap[word - 1] & SPACE != 0)
    return halves // 2
