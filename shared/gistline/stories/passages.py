"""The few sentences of an article that are kept for digests, which are called its passages."""

import binascii
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.compiled import Bools, Ints, Keys, Records, between, kernel, step
from gistline.messages import Article, Figure
from gistline.ranking.editor.datelines import dateline_in
from gistline.stories.figures import IS_NUMBER, IS_TOLL, figure_cues, figures_in
from gistline.stories.fitness import LINE, MOST_RISK
from gistline.stories.terms import as_text
from gistline.text.characters import DIGIT
from gistline.text.texts import Texts, collapse
from gistline.text.vocabulary import flags_of
from gistline.text.words import Words

_SPARE = 1.8  # Words that are kept, for each word of a digest.
_FOR_FIRST, _FOR_A_TOLL = 20, 40  # Beside the chances, in percent, that it is key or main news.
_LONGEST = 700  # Characters.
_FURTHEST = 200  # Sentences into the article.
_DATELINED = 2  # Passages.


class Passages(NamedTuple):
    texts: list[str]
    table: str  # A LINE for the title, which is all zeros, and one for each passage.
    figures: list[Figure]


def passages_of(
    texts: Texts, index: int, title: str, fitness: Records, kept: Bools, digest_words: int
) -> Passages:
    """Keep the best sentences, with those that they lean on, in their order."""
    own, text = texts.sentences_of(index), texts.texts[index]
    table, has_number = _keep(
        fitness[own][:_FURTHEST],
        kept,
        int(_SPARE * digest_words),
        texts.text_start.item(index),
        texts.words,
        texts.layout.first_word[own.start :],
        figure_cues(),
    )
    starts, ends = table["start"].tolist(), table["end"].tolist()
    for at in range(1, min(len(starts), 1 + _DATELINED)):
        if skipped := dateline_in(text, starts[at], ends[at]):
            table["start"][at] = starts[at] = starts[at] + skipped
    lines = [title, *(collapse(text[a:b]) for a, b in zip(starts[1:], ends[1:], strict=True))]
    figures = figures_in((at, lines[at]) for at in has_number.nonzero()[0].tolist())
    return Passages(lines[1:], as_text(table.view(np.uint32)), figures)


def table_of(articles: Sequence[Article]) -> Records:
    tables = [binascii.a2b_base64(article.table) for article in articles]
    return np.frombuffer(bytearray().join(tables), LINE)


@kernel
def _keep(
    lines: Records,
    kept: Bools,
    room: int,
    origin: int,
    words: Words,
    first_word: Ints,
    cues: Keys,
) -> tuple[Records, Bools]:
    """Return the table of the title and the passages, and which of them may give a figure."""
    signs = np.zeros(len(lines), np.int32)
    for at in range(len(lines)):
        for word in between(first_word[at], first_word[at + 1]):
            is_digit = words.kinds[words.start[word]] & DIGIT != 0
            signs[at] |= IS_NUMBER * is_digit | flags_of(cues, words.key[word])
    is_chosen = _choose(lines, kept, signs, room)
    is_last_resort = not is_chosen.any()
    if is_last_resort and kept[: len(lines)].any():
        best = 0
        for at in range(len(lines)):
            if kept[at] and (not kept[best] or lines[at].main > lines[best].main):
                best = at
        is_chosen[best] = True

    table, has_number = np.zeros(len(lines) + 1, LINE), np.ones(len(lines) + 1, np.bool_)
    places, count = np.zeros(len(lines), np.int32), 1
    for at in range(len(lines)):
        if is_chosen[at]:
            table[count], places[at] = lines[at], count
            has_number[count] = signs[at] & IS_NUMBER != 0
            row = table[count]
            row.start, row.end = row.start - origin, min(row.end, row.start + _LONGEST) - origin
            row.is_last_resort = is_last_resort
            row.back = 0 if is_last_resort else count - places[at - row.back]
            count += 1
    return table[:count], has_number[:count]


@step
def _choose(lines: Records, kept: Bools, signs: Ints, room: int) -> Bools:
    merits, is_chosen = np.zeros(len(lines)), np.zeros(len(lines), np.bool_)
    for at in range(len(lines)):
        line = lines[at]
        is_fit = kept[at] and line.risk <= MOST_RISK and line.end - line.start <= _LONGEST
        if is_fit and (not line.back or merits[at - line.back]):
            merits[at] = 1.0 + line.worth + line.main + _FOR_FIRST / (1 + at)
            merits[at] += _FOR_A_TOLL * (signs[at] == IS_NUMBER | IS_TOLL)
    while room > 0 and merits.any():
        best = merits.argmax()
        merits[best] = 0
        while not is_chosen[best]:
            is_chosen[best], room = True, room - lines[best].length
            best -= lines[best].back
    return is_chosen
