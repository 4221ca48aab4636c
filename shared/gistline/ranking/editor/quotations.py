"""Pairs quotation marks, and ties together the sentences that share a quotation."""

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Flags, Ints, Records, between, step
from gistline.ranking.editor.markup import NONE
from gistline.text.characters import (
    CLOSER,
    COMMA,
    DASH,
    DIGIT,
    OPENER,
    QUOTE,
    SPACE,
    STOP,
    UPPER,
    WORD,
)
from gistline.text.words import Words

_SINGLE, _DOUBLE = 1, 2
_SINGLE_MARKS = tuple(map(ord, "'`‘’‚‹›"))
_OPENS, _CLOSES, _TOGGLES, _MAY_CLOSE, _IS_APOSTROPHE = range(5)
_LONGEST = 12  # Sentences. Past that, a mark is taken to be a stray one.


@step
def tie_quotations(
    codes: NDArray[np.uint32],
    words: Words,
    marks: Records,
    remarks: Records,
    starts: Ints,
    ends: Ints,
    own: range,
) -> None:
    """Mark one text's quoted words, and give each part of a quotation its partners.

    A sentence's partner is itself if it needs none, and NONE if the other mark is missing.
    """
    family, opened, opened_word = 0, 0, 0  # Of the outer quotation, while one is open.
    for sentence in own:
        remark = remarks[sentence]
        if family and sentence - opened > _LONGEST:
            family, remarks[opened].partner_after = 0, NONE
        word, at = remark.first, starts[sentence]
        while at < ends[sentence]:
            if word < remark.stop and at >= words.start[word]:
                # Skip to the next gap that holds a mark.
                while word + 1 < remark.stop and not words.gap[word] & QUOTE:
                    word += 1
                at, word = words.end[word], word + 1
                continue
            if not words.kinds[at] & QUOTE:
                at += 1
                continue
            width = 1 + (codes[at] in _SINGLE_MARKS and codes[at + 1] == codes[at])
            kind = _SINGLE if width == 1 and codes[at] in _SINGLE_MARKS else _DOUBLE
            act = _act_of(words.kinds, at, at + width, kind)
            goes_on = at == starts[sentence] and remark.opens_line  # As long speeches are printed.
            if act == _OPENS and family == kind and not goes_on and opened < sentence:
                family, remarks[opened].partner_after = 0, NONE
            if not family and act in (_OPENS, _TOGGLES):
                family, opened, opened_word = kind, sentence, word
            elif family == kind and act in (_CLOSES, _TOGGLES, _MAY_CLOSE):
                family = 0
                _tie(marks, remarks, opened, sentence, opened_word, word)
            elif not family and act == _CLOSES:
                remark.partner_before = NONE
            at += width
        is_last = sentence + 1 == own.stop
        if family and (is_last or (remark.ends_line and not remarks[sentence + 1].opening & QUOTE)):
            family, remarks[opened].partner_after = 0, NONE


@step
def _act_of(kinds: Flags, first: int, stop: int, family: int) -> int:
    """Tell what a mark does by its neighbours, since languages and typists differ on its shape."""
    before, after, own = kinds[first - 1], kinds[stop], kinds[first]
    is_led, is_followed = before & (SPACE | OPENER | DASH) != 0, after & (WORD | OPENER) != 0
    if before & SPACE and after & SPACE:  # As in tokenized text.
        if own & OPENER:
            return _OPENS
        if family == _DOUBLE:
            return _TOGGLES if stop - first == 1 else _CLOSES
        return _MAY_CLOSE  # Which way a straight single mark faces can't be told.
    if is_led and not after & SPACE:
        is_short = not (kinds[stop + 1] & WORD and kinds[stop + 2] & WORD)  # 's, 'll, '90s
        is_clitic = family == _SINGLE and (after & DIGIT or (is_short and not after & UPPER))
        return _IS_APOSTROPHE if is_clitic and not own & OPENER else _OPENS
    if is_followed:
        return (
            _IS_APOSTROPHE
            if family == _SINGLE
            else _CLOSES
            if own & CLOSER and not before & WORD
            else _TOGGLES
        )
    is_plain = family == _SINGLE or before & DIGIT  # A plural's possessive, or inches.
    return _MAY_CLOSE if is_plain and not before & (STOP | COMMA) else _CLOSES


@step
def _tie(marks: Records, remarks: Records, opened: int, closed: int, first: int, stop: int) -> None:
    for word in between(first, stop):
        marks[word].is_quoted = True
        remarks[marks[word].sentence].quoted += 1
    for sentence in range(opened, closed):
        remarks[sentence].partner_after, remarks[sentence + 1].partner_before = (
            sentence + 1,
            sentence,
        )
