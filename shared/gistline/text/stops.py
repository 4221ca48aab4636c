"""Decides which full stops, question marks and exclamation marks end a sentence."""

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Bools, Ints, Keys, edges, step
from gistline.text.characters import (
    BULLET,
    CLOSER,
    COLON,
    COMMA,
    DASH,
    DIGIT,
    DOT,
    IDEOGRAPH,
    LOWER,
    OPENER,
    QUOTE,
    SPACE,
    STOP,
    UPPER,
)
from gistline.text.dotted_names import is_inside_name
from gistline.text.lines import is_item_number
from gistline.text.marks import is_greek_question, is_inside_slogan, stop_before_citation
from gistline.text.roles import (
    ABBREVIATION,
    BEFORE_ORDINAL,
    MONTH,
    NUMBERED,
    SHORT_NAME,
    SPEECH,
    STARTER,
    TITLE,
)
from gistline.text.vocabulary import has_flag
from gistline.text.words import Words

_ELLIPSIS = ord("…")


@step
def find_sentence_ends(
    codes: NDArray[np.uint32], words: Words, first_word: Ints, line_ends: Bools, roles: Keys
) -> Bools:
    """Mark the last word of every sentence."""
    ends = line_ends.copy()
    for text in range(len(first_word) - 1):
        first, stop = edges(first_word, text)
        if first == stop:
            continue
        last = stop - 1
        ends[last] = True
        cased = _uses_capitals(words, first, last)
        opening, in_list = first, is_item_number(words, first)
        for word in range(first, last):
            gap = words.gap[word]
            if gap & BULLET or (in_list and _next_item_follows(codes, words, word, opening, roles)):
                ends[word] = True
            elif gap & STOP and not ends[word] and not _is_label(words, opening, word):
                ends[word] = _stops(codes, words, word, opening, last, cased, roles) and not (
                    (cased and is_inside_slogan(words, word, opening, last, roles))
                    or is_inside_name(words, word, first, last, roles)
                )
            elif gap & (CLOSER | COLON) and gap & SPACE and not ends[word]:
                ends[word] = _ends_without_stop(codes, words, word, opening, roles)
            if ends[word]:
                opening, in_list = word + 1, is_item_number(words, word + 1)
    return ends


@step
def _ends_without_stop(
    codes: NDArray[np.uint32], words: Words, word: int, opening: int, roles: Keys
) -> bool:
    """Recognize the end of "…in 1891.[1] It", and of a question in Greek."""
    if not _first_kind(words, word + 1) & UPPER:
        return False
    stopped = stop_before_citation(codes, words, word, opening)
    if stopped < 0:
        return is_greek_question(codes, words, word)
    return not _is_abbreviation(words, stopped, opening, roles) or _is_starter(
        words, word + 1, roles
    )


@step
def _uses_capitals(words: Words, first: int, last: int) -> bool:
    sample = min(last + 1 - first, 200)
    capitals = 0
    for word in range(first, first + sample):
        capitals += _first_kind(words, word) & UPPER != 0
    return 50 * capitals >= sample


@step
def _stops(
    codes: NDArray[np.uint32],
    words: Words,
    word: int,
    opening: int,
    last: int,
    cased: bool,
    roles: Keys,
) -> bool:
    """Say whether the stop in the gap after a word ends its sentence."""
    dots, last_stop, after_stop = 0, 0, 0
    for at in range(words.end[word], words.start[word + 1]):
        after_stop |= words.kinds[at]
        if words.kinds[at] & STOP:
            dots += 3 if codes[at] == _ELLIPSIS else int(words.kinds[at] & DOT != 0)
            last_stop, after_stop = at, 0
    following = _first_kind(words, word + 1)

    if after_stop & (COMMA | COLON):
        return False
    if not words.kinds[last_stop] & DOT and (codes[last_stop] > 0xFF or following & IDEOGRAPH):
        return True  # Other scripts' stops have no second use.
    if not after_stop & SPACE:
        return dots <= 1 and _space_is_missing(words, word, opening, last, roles)
    if dots > 2:  # An ellipsis; a fourth dot is a full stop.
        return bool(following & UPPER) and (
            dots > 3 or (_length(words, word + 1) > 1 and not after_stop & CLOSER)
        )
    if dots == 1 and last_stop == words.end[word]:
        if has_flag(roles, words.key[word], TITLE):
            return _is_acronym(words, word) and _is_starter(words, word + 1, roles)
        if codes[min(last_stop + 2, words.start[word + 1])] == ord("&"):
            return False
        if _is_abbreviation(words, word, opening, roles):
            goes_on = after_stop & DASH or _is_latin(codes, words, word)  # As after a dateline.
            return _is_starter(words, word + 1, roles) and not goes_on
        if _first_kind(words, word) & DIGIT and _length(words, word) <= 2 and word > opening:
            is_date = has_flag(roles, words.key[word + 1], MONTH)
            return not (is_date or has_flag(roles, words.key[word - 1], BEFORE_ORDINAL))
        if following & DIGIT:
            return not has_flag(roles, words.key[word], NUMBERED)
    if codes[words.end[word]] == ord("!") and words.end[word] + 2 == words.start[word + 1]:
        is_name = _is_capitalized(words, word) and _is_capitalized(words, word + 1)  # Yahoo! News
        if is_name and not _is_starter(words, word + 1, roles):
            return False
    if not following & LOWER:
        return True
    if not cased:
        return not (after_stop & QUOTE and not dots and _speaker_follows(words, word, last, roles))
    # Lower case follows, in a text that has capitals: only a plain full stop is trusted.
    return (
        dots == 1
        and after_stop & (CLOSER | OPENER) == 0
        and (_length(words, word) > 3 or has_flag(roles, words.key[word + 1], STARTER))
    )


@step
def _space_is_missing(words: Words, word: int, opening: int, last: int, roles: Keys) -> bool:
    """Tell "closed.The" from "Jane.Doe@example.com", "3.5" and "ASP.Net"."""
    following = word + 1
    capitalized = _first_kind(words, following) & UPPER and (
        words.kinds[words.start[following] + 1] & (LOWER | SPACE)
    )
    in_address = (
        word > opening and words.gap[word - 1] & SPACE == 0 and _is_dotted(words, word)
    ) or (following < last and words.gap[following] & (SPACE | QUOTE) == 0)
    if not capitalized or in_address or _length(words, word) < 2:
        return False
    if has_flag(roles, words.key[word], TITLE):
        return False
    return bool(_first_kind(words, word) & LOWER) or _is_starter(words, following, roles)


@step
def _is_dotted(words: Words, word: int) -> bool:
    """Say whether a word is joined to the one before as the parts of an address are."""
    joint = words.gap[word - 1]
    return joint == 0 or bool(joint & (DOT | COLON))


@step
def _is_label(words: Words, opening: int, word: int) -> bool:
    """Say whether the sentence so far is only a number such as "a." or "4.2."."""
    if word - opening > 3 or not words.kinds[words.end[word]] & DOT:
        return False
    for part in range(opening, word + 1):
        longest = 2 if _first_kind(words, part) & DIGIT else 1
        if _length(words, part) > longest or (part < word and words.gap[part] & SPACE):
            return False
    return not _first_kind(words, word) & IDEOGRAPH


@step
def _next_item_follows(
    codes: NDArray[np.uint32], words: Words, word: int, opening: int, roles: Keys
) -> bool:
    """Say whether "2)" comes next in a sentence that "1)" opened."""
    return (
        word > opening + 1
        and bool(words.kinds[words.start[word + 1] - 1] & SPACE)
        and is_item_number(words, word + 1)
        and codes[words.start[word + 1]] == codes[words.start[opening]] + 1
        and codes[words.end[word + 1]] == codes[words.end[opening]]
        and not _first_kind(words, opening) & UPPER  # "A. Smith met B. Jones"
        and not has_flag(roles, words.key[word], NUMBERED)
    )


@step
def _is_abbreviation(words: Words, word: int, opening: int, roles: Keys) -> bool:
    flags = ABBREVIATION | SHORT_NAME if _is_capitalized(words, word) else ABBREVIATION
    return has_flag(roles, words.key[word], flags) | _is_initial(words, word, opening)


@step
def _is_capitalized(words: Words, word: int) -> bool:
    first, last = _first_kind(words, word), words.kinds[words.end[word] - 1]
    return bool(first & UPPER and last & LOWER)


@step
def _is_initial(words: Words, word: int, opening: int) -> bool:
    length, kind, before = _length(words, word), _first_kind(words, word), words.gap[word - 1]
    stands_alone = word == opening or before & (SPACE | DOT) != 0  # Not the t of "don't".
    return length == 1 and kind & (UPPER | LOWER) != 0 and stands_alone


@step
def _is_latin(codes: NDArray[np.uint32], words: Words, word: int) -> bool:
    """Say whether a word is the last letter of "e.g." or "i.e."."""
    at = words.start[word]
    if at < 2 or _length(words, word) > 1 or not words.kinds[at - 1] & DOT:
        return False
    letters = (codes[at - 2] | 0x20, codes[at] | 0x20)
    return letters == (ord("e"), ord("g")) or letters == (ord("i"), ord("e"))


@step
def _is_acronym(words: Words, word: int) -> bool:
    """Tell the illness "MS" from the title "Ms"."""
    length, last = _length(words, word), words.kinds[words.end[word] - 1]
    return length > 1 and bool(last & UPPER)


@step
def _is_starter(words: Words, word: int, roles: Keys) -> bool:
    is_initial = _length(words, word) == 1 and words.kinds[words.end[word]] & DOT
    if is_initial or _is_acronym(words, word) or not _first_kind(words, word) & UPPER:
        return False
    bracketed = words.gap[word - 1] & OPENER and not words.gap[word - 1] & QUOTE
    return not bracketed and has_flag(roles, words.key[word], STARTER)


@step
def _speaker_follows(words: Words, word: int, last: int, roles: Keys) -> bool:
    for ahead in range(word + 1, min(word + 2, last) + 1):
        if has_flag(roles, words.key[ahead], SPEECH):
            return not words.gap[ahead] & COLON
    return False


@step
def _first_kind(words: Words, word: int) -> int:
    return int(words.kinds[words.start[word]])


@step
def _length(words: Words, word: int) -> int:
    return int(words.end[word] - words.start[word])
