"""What can be seen of each sentence before any word is weighed: its place, form and wording."""

from typing import NamedTuple

import numpy as np

from gistline.compiled import Bools, Indices, Ints, Records, between, edges, step
from gistline.ranking.editor.furniture import BODY
from gistline.ranking.offset.network import features
from gistline.ranking.offset.stems import Stems
from gistline.text.characters import COLON, COMMA, DASH, DIGIT, LOWER, OPENER, QUOTE, SPACE
from gistline.text.layout import Layout
from gistline.text.words import Words

OUTLINE = features("""
    place length is_furniture commas colons dashes brackets quote_marks quoted numbers
    wording best_wording worst_wording opener vagueness needs
""")


class Outline(NamedTuple):
    sentences: Records
    is_quoted: Bools  # For each word.


@step
def outline(
    words: Words, layout: Layout, starts: Ints, remarks: Records, terms: Stems, priors: Records
) -> Outline:
    sentences = np.zeros(len(starts), OUTLINE)
    is_quoted = np.empty(len(words.start), np.bool_)
    for sentence in range(len(sentences)):
        first, stop = edges(layout.first_word, sentence)
        row, remark = sentences[sentence], remarks[sentence]
        row.place, row.length, row.is_furniture = remark.place, stop - first, remark.grade != BODY
        row.vagueness, row.needs = remark.vagueness, remark.last_need - remark.first_need
        if first < stop:
            _read_punctuation(words, first, stop, starts[sentence], row, is_quoted)
            _read_wording(terms.of_word[first:stop], priors, row)
    return Outline(sentences, is_quoted)


@step
def _read_punctuation(
    words: Words, first: int, stop: int, start: int, row: np.record, is_quoted: Bools
) -> None:
    quoted = words.kinds[start] & QUOTE != 0
    row.quote_marks = quoted
    quoted_words = numbers = 0
    for word in between(first, stop):
        is_quoted[word] = quoted
        quoted_words += quoted
        numbers += words.kinds[np.uint32(words.start[word])] & DIGIT != 0
        gap = words.gap[word]
        if gap != SPACE and word + 1 < stop:
            row.commas += gap & COMMA != 0
            row.colons += gap & COLON != 0
            row.dashes += gap & DASH != 0 and gap & SPACE != 0
            row.brackets += gap & OPENER != 0 and gap & QUOTE == 0
            if gap & QUOTE and gap & SPACE and not _is_clitic(words, word + 1):
                row.quote_marks += 1
                quoted = not quoted
    row.quoted, row.numbers = quoted_words / row.length, numbers


@step
def _is_clitic(words: Words, word: int) -> bool:
    """Say whether a word is the like of the 's that tokenized text sets apart."""
    start = words.start[word]
    length, before, first = words.end[word] - start, words.kinds[start - 1], words.kinds[start]
    return bool(length <= 2 and before & QUOTE and first & LOWER)


@step
def _read_wording(terms: Indices, priors: Records, row: np.record) -> None:
    total = best = worst = np.float32(0)
    for at in range(len(terms)):
        lift = priors[terms[at]].sentence_lift
        total, best, worst = total + lift, max(best, lift), min(worst, lift)
    row.wording, row.best_wording, row.worst_wording = total / row.length, best, worst
    row.opener = priors[terms[0]].opener_lift
