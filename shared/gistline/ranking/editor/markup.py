"""The editor's marks on each word and each sentence, which all its judgements read."""

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Ints, Keys, Records, between, edges, kernel, record, step
from gistline.ranking.editor.roles import CELL, DOUBT, GRAMMAR, SPEECH
from gistline.text.characters import DIGIT, NEWLINE, SPACE, UPPER
from gistline.text.layout import Layout
from gistline.text.vocabulary import flags_of, number_distinct
from gistline.text.words import Words, extend_key, pair_key

NONE = -1
LOWER_CASE, NUMBER, CAPITAL, ACRONYM = range(4)  # A word's `case`.
_STEM_LETTERS = 5  # A crude stem, which needs no word list, and so suits every ranker.
_SHORT_KEY = np.uint64(24)  # Bits dropped, so that sums of keys can't overflow.

MARK = record(
    [
        ("key", np.int64),
        ("first", np.int32),  # The text's first word with this stem.
        ("uses", np.int32),  # Of the stem. Only its first word has this.
        ("sentence", np.int32),
        ("role", np.int32),
        ("gap", np.int32),
        ("case", np.int32),
        ("is_surname", np.bool_),  # Somewhere, it ends a longer name. Only a first word has this.
        ("is_plural", np.bool_),
        ("is_quoted", np.bool_),
    ]
)
_COUNTS = """first stop grade place opening ending roles capitals quoted anchor subject
    title_words partner_before partner_after first_need last_need"""
REMARK = record(
    [
        *((name, np.int32) for name in _COUNTS.split()),
        *((name, np.float32) for name in ("furniture", "vagueness", "main", "worth")),
        *((name, np.bool_) for name in ("opens_line", "ends_line")),
    ]
)


@kernel
def stems_of(codes: NDArray[np.uint32], words: Words, lower_case: NDArray[np.uint16]) -> Keys:
    stems = np.empty(len(words.key), np.uint64)
    for word in range(len(stems)):
        first, stop = words.start[word], words.end[word]
        stop -= stop - first > 3 and codes[np.uint32(stop - 1)] == ord("s")
        letters = np.uint64(0)
        for at in between(first, min(stop, first + _STEM_LETTERS)):
            letters = letters << np.uint64(12) ^ np.uint64(lower_case[codes[at]])
        stems[word] = extend_key(np.uint64(0), letters)
    return stems


@step
def mark_words(
    codes: NDArray[np.uint32], words: Words, stems: Keys, layout: Layout, roles: Keys
) -> Records:
    """There are spare marks at the end, so that a look ahead or back needs no check."""
    marks = np.zeros(len(stems) + 2, MARK)
    numbers, first_seen, _ = number_distinct(stems, layout.first_word_of_text)
    for word in range(len(stems)):
        mark, start, last = marks[word], words.start[word], words.end[word] - 1
        mark.key, mark.gap = words.key[word] >> _SHORT_KEY, words.gap[word]
        mark.role, mark.first = flags_of(roles, words.key[word]), first_seen[numbers[word]]
        marks[first_seen[numbers[word]]].uses += 1
        is_capital = words.kinds[start] & UPPER != 0
        is_acronym = is_capital & (last > start) & (words.kinds[np.uint32(last)] & UPPER != 0)
        mark.case = CAPITAL * is_capital + is_acronym + NUMBER * (words.kinds[start] & DIGIT != 0)
        mark.role |= DOUBT * (codes[start - 2] == ord("❌"))
        mark.role |= CELL * (
            codes[min(last + 2, len(codes) - 1)] == ord("|") and not mark.gap & NEWLINE
        )
        is_second = is_name(mark) and is_name(marks[word - 1]) and marks[word - 1].gap == SPACE
        marks[first_seen[numbers[word]]].is_surname |= is_second
        mark.is_plural = codes[np.uint32(last)] == ord("s")
    for text in range(len(layout.first_sentence) - 1):
        first, stop = edges(layout.first_word_of_text, text)
        lower = 0
        for word in between(first, stop):
            lower += marks[word].case == LOWER_CASE
        for word in between(
            first, first if lower else stop
        ):  # All in capitals, which tell nothing.
            marks[word].case *= marks[word].case == NUMBER
            marks[word].is_surname = False
    return marks


@step
def mark_sentences(
    codes: NDArray[np.uint32],
    words: Words,
    marks: Records,
    layout: Layout,
    starts: Ints,
    ends: Ints,
    roles: Keys,
) -> Records:
    remarks = np.zeros(len(starts), REMARK)
    for text in range(len(layout.first_sentence) - 1):
        for sentence in range(layout.first_sentence[text], layout.first_sentence[text + 1]):
            remark = remarks[sentence]
            first, stop = edges(layout.first_word, sentence)
            remark.first, remark.stop, remark.opening = first, stop, words.kinds[starts[sentence]]
            remark.partner_before = remark.partner_after = sentence
            remark.opens_line = sentence == layout.first_sentence[text]
            for word in between(first, stop):
                marks[word].sentence = sentence
                remark.roles |= marks[word].role & (SPEECH | DOUBT | CELL)
                remark.capitals += marks[word].case >= CAPITAL
            if first + 1 < stop:
                opening = pair_key(words.key[first], words.key[first + 1])
                remark.roles |= flags_of(roles, opening)
            if first < stop:
                remark.opens_line |= words.gap[first - 1] & NEWLINE != 0
                remark.ends_line = words.gap[stop - 1] & NEWLINE != 0
                for at in range(words.end[stop - 1], ends[sentence]):
                    remark.ending |= words.kinds[at]
                if remark.ends_line and _trails_off(codes, words.end[stop - 1], ends[sentence]):
                    remark.partner_after = NONE
                # What follows a text in its batch must not matter.
                marks[stop - 1].gap = remark.ending | SPACE
    return remarks


@step
def _trails_off(codes: NDArray[np.uint32], first: int, stop: int) -> bool:
    """Say whether a sentence ends in an ellipsis, as one that a feed has cut short does."""
    dots = 0
    for at in range(first, stop):
        dots += (codes[at] == ord(".")) + 3 * (codes[at] == ord("…"))
    return dots >= 3


@step
def is_name(mark: np.record) -> bool:
    return bool(mark.case >= CAPITAL and not mark.role & GRAMMAR)
