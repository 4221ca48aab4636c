"""Finds a page's furniture: headings, captions, bylines and prompts, which no summary wants."""

from functools import cache

import numpy as np

from gistline.compiled import Bools, Ints, Keys, between, edges, step
from gistline.text.characters import (
    BULLET,
    CLOSER,
    COLON,
    COMMA,
    DASH,
    DIGIT,
    NEWLINE,
    OPENER,
    QUOTE,
    SPACE,
    STOP,
)
from gistline.text.layout import Layout
from gistline.text.vocabulary import flag_table, flags_of, has_flag
from gistline.text.words import Words, pair_key

BODY, FRAGMENT, FURNITURE, REPEAT = range(4)

_FEWEST_WORDS = 4
_LONGEST_HEADING = 12
_LEAST_BODY = 0.3  # Of a text's words. With less, what looked like furniture is the text itself.

_ANYWHERE, _OPENING, _LABEL, _ASIDE, _CREDIT, _AFTER_CREDIT = 1, 2, 4, 8, 16, 32
_CUES = {
    _ANYWHERE: """scroll_down click_here tap_here getty_images rights_reserved ap_photo file_photo
        our_newsletter our_newsletters enable_javascript""",
    _OPENING: """read_more see_also follow_us follow_him follow_her sign_up subscribe_to
        share_this contact_us watch_the photo_by photograph_by reporting_by additional_reporting
        editing_by written_by last_updated editor_s""",
    _LABEL: "read watch related photo photos image video credit source published updated more",
    _ASIDE: "left right centre center above below inset pictured",
    _CREDIT: "contributed_to",
    _AFTER_CREDIT: "this_report this_story this_article",
}


@cache
def cue_table() -> Keys:
    return flag_table(_CUES)


@step
def find_furniture(
    words: Words, layout: Layout, starts: Ints, ends: Ints, is_repeat: Bools, cues: Keys
) -> Ints:
    """Return how unfit each sentence is for a summary, from BODY to REPEAT."""
    grades = np.empty(len(ends), np.int32)
    for text in range(len(layout.first_sentence) - 1):
        own = range(layout.first_sentence[text], layout.first_sentence[text + 1])
        for sentence in own:
            first, stop = edges(layout.first_word, sentence)
            opening = words.kinds[starts[sentence]]
            if is_repeat[sentence]:
                grades[sentence] = REPEAT
            elif first < stop and _has_cue(words, first, stop, cues):
                grades[sentence] = FURNITURE
                # A credit in brackets shows that what it follows on its line is a caption.
                is_credit = opening & OPENER and not opening & QUOTE and sentence > own.start
                if is_credit and not words.gap[first - 1] & NEWLINE:
                    grades[sentence - 1] = max(grades[sentence - 1], FURNITURE)
            else:
                grades[sentence] = _grade_by_form(words, first, stop, opening, ends[sentence])

        body = fragments = total = 0
        for sentence in own:
            length = layout.first_word[sentence + 1] - layout.first_word[sentence]
            body += length * (grades[sentence] == BODY)
            fragments += length * (grades[sentence] == FRAGMENT)
            total += length * (grades[sentence] != REPEAT)
        if body <= _LEAST_BODY * total:
            accepted = FRAGMENT if body + fragments > _LEAST_BODY * total else FURNITURE
            for sentence in own:
                if grades[sentence] <= accepted:
                    grades[sentence] = BODY
    return grades


@step
def _grade_by_form(words: Words, first: int, stop: int, opening: int, end: int) -> int:
    if first == stop or _is_mostly_numbers(words, first, stop):
        return FURNITURE
    ending = 0
    for at in range(words.end[stop - 1], end):
        ending |= words.kinds[at]
    if ending & STOP:
        return BODY if stop - first >= _FEWEST_WORDS else FRAGMENT
    is_item = opening & (DASH | BULLET) or ending & (COMMA | COLON)
    return FRAGMENT if is_item or stop - first > _LONGEST_HEADING else FURNITURE


@step
def _has_cue(words: Words, first: int, stop: int, cues: Keys) -> bool:
    if words.gap[first] & COLON and first + 1 < stop and has_flag(cues, words.key[first], _LABEL):
        return True
    credits = False
    for word in between(first, stop - 1):
        cue = flags_of(cues, pair_key(words.key[word], words.key[word + 1]))
        if cue:
            if cue & (_ANYWHERE | _OPENING * (word == first) | _AFTER_CREDIT * credits):
                return True
            credits = cue == _CREDIT
        if words.gap[word] != SPACE and _is_aside(words, word + 1, stop, cues):
            return True
    return False


@step
def _is_aside(words: Words, word: int, stop: int, cues: Keys) -> bool:
    """Say whether a word points into a picture, as in "Smith (left)" or "Jones, above, said"."""
    before = words.gap[word - 1]
    if before & QUOTE or not before & (OPENER | COMMA):
        return False
    after = words.gap[word] if word + 1 < stop else CLOSER
    closed = before & OPENER or after & (COMMA | CLOSER)
    return bool(closed) and has_flag(cues, words.key[word], _ASIDE)


@step
def _is_mostly_numbers(words: Words, first: int, stop: int) -> bool:
    others = 0
    for word in between(first, stop):
        others += words.kinds[np.uint32(words.start[word])] & DIGIT == 0
        if 2 * others >= stop - first:
            return False
    return True
