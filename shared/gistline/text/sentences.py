"""Splits texts into sentences. A sentence can only end in the gap between two words."""

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Bools, Ints, Keys, edges, step
from gistline.text.characters import BULLET, COLON, COMMA, DASH, OPENER, SPACE
from gistline.text.lines import find_line_ends, line_break_after
from gistline.text.roles import DANGLING, LINK, STARTER
from gistline.text.stops import find_sentence_ends
from gistline.text.vocabulary import has_flag
from gistline.text.words import Words, first_word_from

LONGEST_SENTENCE = 120  # Words. A longer one is cut into pieces.
_SHORTEST_PIECE, _LONGEST_PIECE = 15, 45


@step
def find_sentences(
    codes: NDArray[np.uint32], words: Words, text_start: Ints, roles: Keys
) -> tuple[Ints, Ints, Ints]:
    """Return where each sentence starts and ends, and each text's first sentence."""
    first_word = first_word_from(words.start, text_start)
    line_ends = find_line_ends(codes, words, first_word, text_start, roles)
    ends = find_sentence_ends(codes, words, first_word, line_ends, roles)
    _cut_endless_sentences(words, ends, roles)
    return _spans(words, first_word, text_start, ends, line_ends)


@step
def _cut_endless_sentences(words: Words, ends: Bools, roles: Keys) -> None:
    opening = 0
    for last in range(len(ends)):
        if not ends[last]:
            continue
        if last - opening >= LONGEST_SENTENCE:
            while last - opening >= _LONGEST_PIECE:
                stop = min(opening + _LONGEST_PIECE, last - _SHORTEST_PIECE)
                cut = _best_pause(words, opening + _SHORTEST_PIECE, stop, roles)
                ends[cut], opening = True, cut + 1
        opening = last + 1


@step
def _best_pause(words: Words, first: int, stop: int, roles: Keys) -> int:
    best, best_strength = first, -1
    for word in range(first, stop):
        gap, following = words.gap[word], words.key[word + 1]
        strength = (
            32 * bool(gap & SPACE)
            + 16 * bool(gap & COLON)
            + 8 * bool(gap & COMMA)
            + 4 * (not has_flag(roles, words.key[word], DANGLING | LINK))
            + 2 * has_flag(roles, following, LINK)
            + has_flag(roles, following, STARTER)
        )
        if strength >= best_strength:
            best, best_strength = word, strength
    return best


@step
def _spans(
    words: Words, first_word: Ints, text_start: Ints, ends: Bools, line_ends: Bools
) -> tuple[Ints, Ints, Ints]:
    most = len(ends) + len(text_start)
    starts, stops = np.empty(most, np.int32), np.empty(most, np.int32)
    first_sentence = np.zeros(len(text_start), np.int32)
    count = 0
    for text in range(len(text_start) - 1):
        start, text_end = edges(text_start, text)
        for word in range(first_word[text], first_word[text + 1] - 1):
            if ends[word]:
                if line_ends[word]:
                    stop, next_start = line_break_after(words, word)
                else:
                    stop = next_start = _cut_in_gap(words, word)
                starts[count], stops[count] = _trim(words, start, stop)
                count, start = count + 1, next_start
        starts[count], stops[count] = _trim(words, start, text_end)
        count += starts[count] < stops[count]
        first_sentence[text + 1] = count
    return starts[:count], stops[:count], first_sentence


@step
def _cut_in_gap(words: Words, word: int) -> int:
    """Share out the punctuation between two sentences on one line."""
    cut, next_word = words.end[word], words.start[word + 1]
    if not words.gap[word] & SPACE:
        while cut < next_word and not words.kinds[cut] & (OPENER | BULLET):
            cut += 1
        return int(cut)
    for at in range(words.end[word], next_word):
        kind = words.kinds[at]
        if kind & SPACE:
            cut = at
        elif at == cut + 1 and words.kinds[cut] & SPACE and kind & (OPENER | BULLET | DASH):
            break
    return int(cut)


@step
def _trim(words: Words, start: int, stop: int) -> tuple[int, int]:
    while start < stop and words.kinds[start] & SPACE:
        start += 1
    while start < stop and words.kinds[stop - 1] & SPACE:
        stop -= 1
    return start, stop
