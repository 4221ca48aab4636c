"""The editor's marks on each word and each sentence, which all its judgements read."""

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Ints, Keys, Records, between, edges, record, step
from gistline.ranking.editor.roles import CELL, CLAIM, DOUBT, GRAMMAR, SEQUEL, SPEECH
from gistline.text.characters import DIGIT, LOWER, NEWLINE, SPACE, STOP, UPPER
from gistline.text.layout import Layout
from gistline.text.vocabulary import flags_of, number_distinct
from gistline.text.words import Words, pair_key

NONE = -1
LOWER_CASE, NUMBER, CAPITAL, ACRONYM = range(4)  # A word's `case`.
_ALL_BUT_NEWLINE = 0xFFFF ^ NEWLINE
_EARLY = 7  # Words into a sentence.
_SHORT_KEY = np.uint64(24)  # Bits dropped, so that sums of keys can't overflow.

MARK = record(
    [
        ("key", np.int64),
        ("first", np.int32),  # Where the text first has this word.
        ("uses", np.int32),  # Only the first use has this.
        ("sentence", np.int32),
        ("role", np.uint16),
        ("gap", np.uint16),
        ("case", np.uint8),
        ("is_surname", np.bool_),  # Somewhere, it ends a longer name. Likewise.
        ("is_plural", np.bool_),
        ("is_quoted", np.bool_),
    ]
)
_COUNTS = """first stop grade place opening ending roles capitals quoted previous anchor subject
    title_words partner_before partner_after first_need last_need"""
REMARK = record(
    [
        *((name, np.int32) for name in _COUNTS.split()),
        *((name, np.float32) for name in ("furniture", "vagueness", "main", "worth")),
        *((name, np.bool_) for name in ("opens_line", "ends_line")),
    ]
)


@step
def mark_words(codes: NDArray[np.uint32], words: Words, layout: Layout, roles: Keys) -> Records:
    """There are spare marks at the end, so that a look ahead or back needs no check."""
    marks = np.zeros(len(words.key) + 2, MARK)
    numbers, first_seen, _ = number_distinct(words.key, layout.first_word_of_text)
    for word in range(len(words.key)):
        mark, start, last = marks[word], np.uint32(words.start[word]), words.end[word] - 1
        mark.key, mark.gap = words.key[word] >> _SHORT_KEY, words.gap[word]
        mark.role, mark.first = flags_of(roles, words.key[word]), first_seen[numbers[word]]
        marks[first_seen[numbers[word]]].uses += 1
        is_capital = words.kinds[start] & UPPER != 0
        is_acronym = is_capital & (last > start) & (words.kinds[np.uint32(last)] & UPPER != 0)
        mark.case = CAPITAL * is_capital + is_acronym + NUMBER * (words.kinds[start] & DIGIT != 0)
        mark.is_plural = codes[np.uint32(last)] | 0x20 == ord("s")
        if is_capital and is_name(mark) and marks[word - 1].gap == SPACE:
            marks[np.uint32(mark.first)].is_surname |= is_name(marks[word - 1])
        if words.start[min(word + 1, len(words.key) - 1)] > last + 3 and not mark.gap & NEWLINE:
            mark.role |= CELL * (codes[last + 2] == ord("|"))
    for text in range(len(layout.first_sentence) - 1):
        _ignore_shouting(
            marks[layout.first_word_of_text[text] : layout.first_word_of_text[text + 1]]
        )
    return marks


@step
def _ignore_shouting(marks: Records) -> None:
    """In a text that is all capitals, they tell nothing."""
    for word in range(len(marks)):
        if marks[word].case == LOWER_CASE:
            return
    for word in range(len(marks)):
        marks[word].case *= marks[word].case == NUMBER
        marks[word].is_surname = False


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
        gaps = 0  # Inside sentences.
        for sentence in range(layout.first_sentence[text], layout.first_sentence[text + 1]):
            remark = remarks[sentence]
            first, stop = edges(layout.first_word, sentence)
            remark.first, remark.stop, remark.opening = first, stop, words.kinds[starts[sentence]]
            remark.partner_before = remark.partner_after = sentence
            remark.opens_line = sentence == layout.first_sentence[text]
            seen = early = capitals = 0
            for word in between(first, stop):
                gaps |= marks[word].gap * (word + 1 < stop)
                marks[word].gap &= _ALL_BUT_NEWLINE
                marks[word].sentence = sentence
                seen, capitals = seen | marks[word].role, capitals + (marks[word].case >= CAPITAL)
                early |= marks[word].role * (word < first + _EARLY)
            remark.roles, remark.capitals = seen & (SPEECH | CELL | SEQUEL), capitals
            remark.roles |= DOUBT & (seen if seen & CLAIM else early)
            if first + 1 < stop:
                opening = pair_key(words.key[first], words.key[first + 1])
                remark.roles |= flags_of(roles, opening)
            if first < stop:
                is_label = marks[first].role & CLAIM or codes[starts[sentence]] == ord("❌")
                remark.roles |= DOUBT if is_label else 0
                if remark.opening & UPPER and marks[first].case == LOWER_CASE:  # It was shouted.
                    remark.opening ^= UPPER | LOWER
                remark.opens_line |= words.gap[first - 1] & NEWLINE != 0
                remark.ends_line = words.gap[stop - 1] & NEWLINE != 0
                for at in range(words.end[stop - 1], ends[sentence]):
                    remark.ending |= words.kinds[at]
                if remark.ends_line and _trails_off(codes, words.end[stop - 1], ends[sentence]):
                    remark.partner_after = NONE
                # What follows a text in its batch must not matter.
                marks[stop - 1].gap = remark.ending | SPACE
        if gaps & NEWLINE:
            first, stop = edges(layout.first_sentence, text)
            _unwrap(codes, remarks, starts, ends, first, stop)
    return remarks


@step
def _unwrap(
    codes: NDArray[np.uint32], remarks: Records, starts: Ints, ends: Ints, first: int, stop: int
) -> None:
    """In a hard-wrapped text, a stop may end a line by chance. Only a blank line then counts."""
    for sentence in range(first, stop - 1):
        feeds = returns = 0
        for at in range(ends[sentence], starts[sentence + 1]):
            feeds, returns = feeds + (codes[at] == ord("\n")), returns + (codes[at] == ord("\r"))
        if remarks[sentence].ending & STOP and max(feeds, returns) == 1:
            remarks[sentence].ends_line = remarks[sentence + 1].opens_line = False


@step
def _trails_off(codes: NDArray[np.uint32], first: int, stop: int) -> bool:
    """Say whether a sentence ends in an ellipsis, as one that a feed has cut short does."""
    dots = 0
    for at in range(first, stop):
        dots += (codes[at] == ord(".")) + 3 * (codes[at] == ord("…"))
    return dots >= 3


@step
def is_name(mark: np.record) -> bool:
    return bool((mark.case >= CAPITAL) & (mark.role & GRAMMAR == 0))
