"""The editor's compiled pass over a batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Bools, Ints, Keys, Records, bounds_of, edges, kernel, step
from gistline.ranking.editor.furniture import (
    BODY,
    REPEAT,
    cue_table,
    grade_by_rule,
    grade_by_wording,
    settle_body,
)
from gistline.ranking.editor.importance import bearings, title_stems, weigh_importance
from gistline.ranking.editor.leaning import NEED, find_needs
from gistline.ranking.editor.markup import NUMBER, mark_sentences, mark_words
from gistline.ranking.editor.quotations import tie_quotations
from gistline.ranking.editor.roles import DOUBT, editor_roles
from gistline.text.characters import CHARACTERS, COLON, DOT, Characters, code_points
from gistline.text.layout import Layout
from gistline.text.texts import Texts
from gistline.text.words import Words

# Signs that a text needs a closer look. Few have any, so that look can be in Python.
LITTLE_PROSE, DOUBTS, LABELLED_LINES, STUB = 1, 2, 4, 8
TITLED = 16
PROMPT = 0.3  # The chance of being furniture at which a sentence may be a paywall's.

_LONGEST_TITLE = 400  # Characters.
_FEWEST_LABELS, _LONGEST_LABEL = 3, 7
_LONGEST_STUB = 400  # Words.
_LEAST_PROMPTS = 0.2  # Of a stub's words.


class Review(NamedTuple):
    marks: Records  # For each word.
    remarks: Records  # For each sentence.
    needs: Records
    signs: Ints  # For each text.
    table: Records


def read(texts: Texts, titles: Sequence[str], table: Records) -> Review:
    titles = [title[:_LONGEST_TITLE] for title in titles]
    found = _read(
        texts.codes,
        texts.words,
        texts.layout,
        texts.start,
        texts.end,
        texts.is_repeat,
        code_points("\n".join([*titles, ""])),
        bounds_of([len(title) + 1 for title in titles]),
        CHARACTERS,
        editor_roles(),
        cue_table(),
        table,
    )
    return Review(*found, table)


@kernel
def _read(
    codes: NDArray[np.uint32],
    words: Words,
    layout: Layout,
    starts: Ints,
    ends: Ints,
    is_repeat: Bools,
    titles: NDArray[np.uint32],
    title_starts: Ints,
    characters: Characters,
    roles: Keys,
    cues: Keys,
    table: Records,
) -> tuple[Records, Records, Records, Ints]:
    marks = mark_words(codes, words, layout, roles)
    remarks = mark_sentences(codes, words, marks, layout, starts, ends, roles)
    needs, count = np.empty(len(marks) + len(remarks), NEED), 0
    signs = np.zeros(len(title_starts) - 1, np.int32)
    for text in range(len(signs)):
        first, stop = edges(layout.first_sentence, text)
        own = range(first, stop)
        tie_quotations(codes, words, marks, remarks, starts, ends, own)
        grade_by_rule(words, remarks, own, is_repeat, cues)
        grade_by_wording(marks, remarks, own, table)
        has_little_prose = settle_body(remarks[first:stop]) > 0
        title = title_stems(titles[title_starts[text] : title_starts[text + 1]], characters, roles)
        rows = bearings(codes, words, characters.lower_case, marks, remarks[first:stop], title)
        weigh_importance(marks, remarks[first:stop], rows, len(title) > 0, table)
        count = find_needs(marks, remarks, own, table, needs, count)
        signs[text] = _signs(marks, remarks[first:stop])
        signs[text] |= LITTLE_PROSE * has_little_prose | TITLED * (len(title) > 0)
    return marks, remarks, needs[:count], signs


@step
def _signs(marks: Records, remarks: Records) -> int:
    """A line is labelled if it opens with a number or an initial, has an early colon, or recurs."""
    roles = labels = length = prompts = 0
    for at in range(len(remarks)):
        remark = remarks[at]
        size = remark.stop - remark.first
        roles, length = roles | remark.roles * (2 * remark.quoted < size), length + size
        prompts += size * (remark.furniture > PROMPT or remark.grade != BODY)
        if remark.opens_line:
            is_labelled = marks[remark.first].case == NUMBER or remark.grade == REPEAT
            is_labelled |= marks[remark.first].gap & DOT != 0
            for word in range(remark.first, min(remark.stop, remark.first + _LONGEST_LABEL)):
                is_labelled |= marks[word].gap & COLON != 0
            labels += is_labelled
    signs = DOUBTS * (roles & DOUBT != 0) | LABELLED_LINES * (labels >= _FEWEST_LABELS)
    return signs | STUB * (_LEAST_PROMPTS * length < prompts and length < _LONGEST_STUB)
