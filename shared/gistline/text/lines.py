"""Tells the line breaks that end a heading, an item or a paragraph from those that only wrap."""

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Bools, Ints, Keys, edges, record, step
from gistline.text.characters import (
    BULLET,
    CLOSER,
    COLON,
    COMMA,
    DASH,
    DIGIT,
    DOT,
    LOWER,
    NEWLINE,
    QUOTE,
    SPACE,
    STOP,
    UPPER,
)
from gistline.text.roles import DANGLING
from gistline.text.vocabulary import has_flag
from gistline.text.words import Words

_NARROWEST, _WIDEST = 30, 132  # The columns at which people wrap text.
_FULL = 0.9  # Of the widest line; less than all, because fonts are proportional.

_LINE = record(
    [
        ("first_word", np.int32),
        ("last_word", np.int32),
        ("width", np.int32),
        ("width_with_next", np.int32),  # Had the next line's first word stayed on this one.
    ]
)


@step
def find_line_ends(
    codes: NDArray[np.uint32], words: Words, first_word: Ints, text_start: Ints, roles: Keys
) -> Bools:
    """Mark each word after which a line ends for good."""
    ends = np.zeros(len(words.start), np.bool_)
    lines = np.empty(len(words.start), _LINE)
    for text in range(len(first_word) - 1):
        first, stop = edges(first_word, text)
        count = _measure_lines(words, first, stop, text_start[text], lines)
        wrap_width = _wrap_width(words, lines[:count])
        opening = first
        for line in lines[:count]:
            full = wrap_width > 0 and line.width <= _WIDEST and _is_full(line, wrap_width)
            blank = _blank_line_follows(codes, words, line.last_word)
            if blank or not _goes_on(words, line.last_word, opening, full, roles):
                ends[line.last_word] = True
                opening = line.last_word + 1
    return ends


@step
def _measure_lines(words: Words, first: int, stop: int, text_start: int, lines: np.ndarray) -> int:
    """Measure every line but the last."""
    count, line_start, opening = 0, text_start, first
    for word in range(first, stop - 1):
        if words.gap[word] & NEWLINE:
            line_end, next_start = line_break_after(words, word)
            next_end = words.start[word + 1]
            while not words.kinds[next_end] & SPACE:
                next_end += 1
            line = lines[count]
            line.first_word, line.last_word = opening, word
            line.width = line_end - line_start
            line.width_with_next = line.width + 1 + next_end - next_start
            count, line_start, opening = count + 1, next_start, word + 1
    return count


@step
def line_break_after(words: Words, word: int) -> tuple[int, int]:
    """Return where the word's line ends, and where the next word's line starts."""
    line_end, next_start = words.end[word], words.start[word + 1]
    while not words.kinds[line_end] & NEWLINE:
        line_end += 1
    while not words.kinds[next_start - 1] & NEWLINE:
        next_start -= 1
    return line_end, next_start


@step
def _blank_line_follows(codes: NDArray[np.uint32], words: Words, word: int) -> bool:
    line_end, next_start = line_break_after(words, word)
    is_crlf = codes[line_end] == ord("\r") and codes[line_end + 1] == ord("\n")
    return bool(next_start - line_end > 1 + is_crlf)


@step
def _is_full(line: np.record, wrap_width: int) -> bool:
    return bool(line.width_with_next > _FULL * wrap_width)


@step
def _wrap_width(words: Words, lines: np.ndarray) -> int:
    """Return the column at which a text is wrapped, or 0 if it isn't."""
    width = overlong = 0
    for line in lines:
        if line.width > _WIDEST:
            overlong += 1
        elif _has_space(words, line):  # A long URL may stick out.
            width = max(width, line.width)

    unfinished = mid_sentence = 0
    for line in lines:
        word = line.last_word
        if line.width <= _WIDEST and _is_full(line, width) and not words.gap[word] & STOP:
            unfinished += 1
            next_start = words.start[word + 1]
            in_capitals = words.kinds[words.end[word] - 1] & words.kinds[next_start + 1] & UPPER
            mid_sentence += bool(words.kinds[next_start] & LOWER or in_capitals)
    wrapped = width >= _NARROWEST and unfinished > 2 * overlong and 5 * mid_sentence >= unfinished
    return width if wrapped else 0


@step
def _has_space(words: Words, line: np.record) -> bool:
    gaps = 0
    for word in range(line.first_word, line.last_word):
        gaps |= words.gap[word]
    return gaps & SPACE != 0


@step
def _goes_on(words: Words, word: int, opening: int, full: bool, roles: Keys) -> bool:
    """Say whether the passage that began at `opening` goes on past the line that ends at `word`."""
    line_end, _ = line_break_after(words, word)
    ending = 0
    for at in range(words.end[word], line_end):
        ending |= words.kinds[at]
    if _opens_item(words, word + 1):
        return full and not ending & (STOP | COLON) and not _opens_item(words, opening)
    if full:
        return True
    if ending & (STOP | COLON):
        return False
    if words.kinds[words.start[word + 1]] & LOWER:
        return bool(ending & COMMA or words.kinds[words.start[opening]] & UPPER)
    in_lower_case = words.kinds[words.start[word]] & LOWER
    return (
        bool(in_lower_case) and not ending & CLOSER and has_flag(roles, words.key[word], DANGLING)
    )


@step
def _opens_item(words: Words, word: int) -> bool:
    """Say whether a line's first word follows a dash or a bullet, or is an item's number."""
    at = words.start[word] - 1
    while at >= 0 and words.kinds[at] & SPACE and not words.kinds[at] & NEWLINE:
        at -= 1
    spaced = 0 <= at < words.start[word] - 1
    if spaced and words.kinds[at] & (DASH | BULLET) and not (at and words.kinds[at - 1] & DASH):
        return True
    return is_item_number(words, word)


@step
def is_item_number(words: Words, word: int) -> bool:
    """Say whether a word looks like the "1." or "a)" of a list."""
    longest = 2 if words.kinds[words.start[word]] & DIGIT else 1
    after = words.kinds[words.end[word]]
    if words.end[word] - words.start[word] > longest or not after & (DOT | CLOSER) or after & QUOTE:
        return False
    return bool(words.kinds[words.end[word] + 1] & (SPACE | CLOSER))
