"""Finds a page's furniture: headings, captions, bylines and prompts, which no summary wants."""

from functools import cache

import numpy as np

from gistline.compiled import Bools, Keys, Records, between, kernel, step
from gistline.ranking.editor.clues import FORM, WORDING, Clues, chance_of, weigh
from gistline.ranking.editor.roles import CELL, SPEECH
from gistline.text.characters import (
    BULLET,
    CLOSER,
    COLON,
    COMMA,
    DASH,
    DIGIT,
    OPENER,
    QUOTE,
    SPACE,
    STOP,
)
from gistline.text.vocabulary import flag_table, flags_of, has_flag
from gistline.text.words import Words, pair_key

# UNTRUE is what the text itself denies or corrects.
BODY, FRAGMENT, FURNITURE, UNTRUE, REPEAT = range(5)

_SURE = 0.7  # A lesser chance of being furniture counts against a sentence, but doesn't bar it.
_FEWEST_WORDS = 4
_LONGEST_HEADING = 12
_LEAST_BODY = 0.3  # Of a text's words. With less, what looked like furniture is the text itself.

_ANYWHERE, _OPENING, _LABEL, _ASIDE, _CREDIT, _AFTER_CREDIT = 1, 2, 4, 8, 16, 32
_CUES = {
    _ANYWHERE: """scroll_down click_here tap_here getty_images rights_reserved ap_photo file_photo
        our_newsletter our_newsletters enable_javascript version_misstated version_gave
        version_incorrectly version_wrongly""",
    _OPENING: """read_more continue_reading see_also follow_us follow_him follow_her sign_up
        subscribe_to share_this contact_us watch_the photo_by photograph_by reporting_by
        additional_reporting editing_by written_by last_updated editor_s""",
    _LABEL: "read watch related photo photos image video credit source published updated more",
    _ASIDE: "left right centre center above below inset pictured",
    _CREDIT: "contributed_to",
    _AFTER_CREDIT: "this_report this_story this_article",
}


@cache
def cue_table() -> Keys:
    return flag_table(_CUES)


@step
def grade_by_rule(words: Words, remarks: Records, own: range, is_repeat: Bools, cues: Keys) -> None:
    """Say how unfit each of a text's sentences is for a summary, from BODY to REPEAT."""
    for sentence in own:
        remark = remarks[sentence]
        first, stop, opening = remark.first, remark.stop, remark.opening
        if not remark.opens_line:
            remark.roles |= remarks[sentence - 1].roles & CELL
        if is_repeat[sentence]:
            remark.grade = REPEAT
        elif remark.roles & CELL or (first < stop and _has_cue(words, first, stop, cues)):
            remark.grade = FURNITURE
            # A credit in brackets shows that what it follows on its line is a caption.
            if opening & OPENER and not opening & QUOTE and not remark.opens_line:
                remarks[sentence - 1].grade = max(remarks[sentence - 1].grade, FURNITURE)
        else:
            remark.grade = _grade_by_form(words, first, stop, opening, remark.ending)


@step
def grade_by_wording(marks: Records, remarks: Records, own: range, table: Records) -> None:
    """Catch what is written as a full sentence. The same clues tell if one is vague by itself."""
    total, count = 0.0, 0
    for sentence in own:
        remark = remarks[sentence]
        if remark.grade != BODY:
            continue
        furniture, vagueness = weigh(table, FORM, form_clues(marks, remark, sentence))
        for word in range(remark.first, remark.stop):
            more = weigh(table, WORDING, wording_clues(marks, remark, word))
            furniture, vagueness = furniture + more[0], vagueness + more[1]
        remark.furniture, remark.vagueness = chance_of(furniture), chance_of(vagueness)
        total, count = total + remark.furniture, count + 1
    for sentence in own:  # In a chatty post, much of the prose itself sounds like a prompt.
        remark = remarks[sentence]
        if remark.furniture > _SURE + total / max(count, 1) / 2:
            remark.grade = FURNITURE


@kernel
def wording_clues(marks: Records, remark: np.record, word: int) -> Clues:
    """Names and numbers count by their shape, so that a phrase is known whoever is in it."""
    mark, following = marks[word], marks[word + 1]
    own = np.int64(mark.case) if mark.case and word > remark.first else mark.key
    other = np.int64(following.case) if following.case else following.key
    return mark.key + mark.is_quoted, own * 1009 + other * (word + 1 < remark.stop)


@kernel
def form_clues(marks: Records, remark: np.record, sentence: int) -> Clues:
    opener = marks[remark.first]
    length, lines = remark.stop - remark.first, 2 * remark.opens_line + remark.ends_line
    speech = 2 * (2 * remark.quoted // length) + (remark.roles & SPEECH != 0)
    ties = 2 * (remark.partner_before != sentence) + (remark.partner_after != sentence)
    return (
        opener.key,
        opener.key * 1009 + marks[remark.first + 1].key * (length > 1),
        marks[remark.stop - 1].key,
        np.int64(remark.opening) + (opener.case << 16) + ((remark.capitals > 0) << 18),
        np.int64(remark.ending),
        np.int64(4 * min(length // 4, 10) + lines),
        np.int64(8 * min(remark.capitals, 3) + 6 * remark.capitals // length),
        np.int64(4 * speech + ties),
    )


@step
def settle_body(remarks: Records) -> int:
    """Number the body's sentences. Return the worst grade that had to count as body."""
    body = fragments = total = 0
    for sentence in range(len(remarks)):
        remark = remarks[sentence]
        length = remark.stop - remark.first
        body += length * (remark.grade == BODY)
        fragments += length * (remark.grade == FRAGMENT)
        total += length * (remark.grade != REPEAT)
    accepted = BODY
    if body <= _LEAST_BODY * total:
        accepted = FRAGMENT if body + fragments > _LEAST_BODY * total else FURNITURE
    place = 0
    for sentence in range(len(remarks)):
        remark = remarks[sentence]
        if remark.grade <= accepted:
            remark.grade = BODY
        remark.place = place
        place += remark.grade == BODY
    return accepted


@step
def _grade_by_form(words: Words, first: int, stop: int, opening: int, ending: int) -> int:
    if first == stop or _is_mostly_numbers(words, first, stop):
        return FURNITURE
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
    before, after = words.gap[word - 1], words.gap[word] | CLOSER * (word + 1 == stop)
    is_listed = has_flag(cues, words.key[word], _ASIDE)
    is_set_off = before & OPENER or (before & COMMA and after & (COMMA | CLOSER))
    return is_listed and bool(is_set_off) and not before & QUOTE


@step
def _is_mostly_numbers(words: Words, first: int, stop: int) -> bool:
    others = 0
    for word in between(first, stop):
        others += words.kinds[np.uint32(words.start[word])] & DIGIT == 0
        if 2 * others >= stop - first:
            return False
    return True
