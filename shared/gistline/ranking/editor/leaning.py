"""Finds what a sentence needs from earlier ones."""

import numpy as np

from gistline.compiled import Records, kernel, record, step
from gistline.ranking.editor.clues import LEANING, Clues, chance_of, roughly, weigh
from gistline.ranking.editor.furniture import BODY, FRAGMENT
from gistline.ranking.editor.markup import ACRONYM, CAPITAL, LOWER_CASE, NONE, is_name
from gistline.ranking.editor.roles import GRAMMAR, LINK, POINTER, PRONOUN, SEQUEL, SPEECH
from gistline.text.characters import COMMA, DASH, DOT, LOWER, OPENER, QUOTE, SPACE, STOP

# What leans. A reader looks for the first three only in the sentence that stands just before.
WHOLE, BY_PRONOUN, BY_LINK, BY_POINTER, BY_NAME = range(5)

# `head` is the word whose earlier use would explain `word`. The counts are of what stands before
# that in its sentence.
_COUNTS = "sentence kind word head names plurals"
NEED = record([*((name, np.int32) for name in _COUNTS.split()), ("chance", np.float32)])

_LEAST_CHANCE = 0.1
_BY_RULE = 0.7  # The chance of a need that is too rare to be learned.
_LONGEST_PHRASE = 5
_UNSEEN_NAMES = 3  # In place of their count, in a text without capitals.
_PAUSES = COMMA | DASH | DOT | OPENER | QUOTE


@step
def find_needs(
    marks: Records, remarks: Records, own: range, table: Records, needs: Records, count: int
) -> int:
    """Add one text's needs after the first `count`, and return the new count."""
    previous = anchor = NONE  # The last of the body, and the last that a pronoun could go back to.
    capitals = 0
    for sentence in own:
        capitals += remarks[sentence].capitals
    for sentence in own:
        remark = remarks[sentence]
        remark.first_need = remark.last_need = count
        remark.previous, remark.anchor, remark.subject = previous, anchor, NONE
        if remark.grade == FRAGMENT and remark.ending & STOP:  # Such as "Why?"
            previous = sentence
        if remark.grade != BODY or remark.first == remark.stop:
            continue
        subject = NONE if anchor == NONE else remarks[anchor].subject
        need = needs[count]
        need.sentence, need.kind, need.word, need.head = sentence, WHOLE, remark.first, subject
        is_tail = capitals > 0 and remark.opening & LOWER != 0
        need.chance = max(remark.vagueness, _BY_RULE * (remark.roles & SEQUEL != 0 or is_tail))
        need.chance *= remark.place > 0
        count += need.chance > _LEAST_CHANCE
        names = plurals = 0
        is_anchor = remark.quoted < remark.stop - remark.first
        for word in range(remark.first, remark.stop):
            kind, head = _suspect(marks, remark, word)
            if kind == BY_NAME and remark.subject == NONE and not marks[word].is_quoted:
                remark.subject = head
            is_full_name = kind == BY_NAME and head > word and marks[head].first >= word
            if kind != NONE and not is_full_name:
                need = needs[count]
                need.sentence, need.kind, need.word = sentence, kind, word
                need.head = subject if kind == BY_PRONOUN else head
                need.names = min(names, 2) if capitals else _UNSEEN_NAMES
                need.plurals = min(plurals, 2)
                logit, _ = weigh(table, LEANING, leaning_clues(marks, remark, need))
                by_rule = _BY_RULE * _is_unknown_speaker(marks, remark, need)
                need.chance = max(chance_of(logit), by_rule)
                count += need.chance > _LEAST_CHANCE
                is_anchor &= kind != BY_PRONOUN or need.chance < 0.5 or marks[word].is_quoted
            names += kind == BY_NAME
            plurals += marks[word].is_plural & (marks[word].role == 0)
        remark.last_need = count
        previous, anchor = sentence, sentence if is_anchor else anchor
    return count


@step
def _is_unknown_speaker(marks: Records, remark: np.record, need: np.record) -> bool:
    """Recognize a pull quote's "Cooke said", which stands before Cooke is introduced."""
    mark, following = marks[need.word], marks[need.word + 1]
    is_bare = need.kind == BY_NAME and need.head == need.word == mark.first and mark.is_surname
    return bool(
        is_bare and remark.quoted > 0 and need.word + 1 < remark.stop and following.role & SPEECH
    )


@step
def _suspect(marks: Records, remark: np.record, word: int) -> tuple[int, int]:
    """Return how a word might lean, or NONE, and the last word of the phrase that it opens."""
    mark, head = marks[word], word
    if mark.role & (PRONOUN | LINK) and mark.case != ACRONYM:
        return BY_PRONOUN if mark.role & PRONOUN else BY_LINK, head
    last = min(word + _LONGEST_PHRASE, remark.stop - 1)
    if mark.role & POINTER:
        while head < last and not marks[head + 1].role & GRAMMAR:
            head += 1
            # A word that the text uses again is more likely the noun than what follows it is.
            is_known = marks[head].first < word and marks[head + 1].first > word
            if marks[head].gap & SPACE and (marks[head].gap != SPACE or is_known):
                break
        return BY_POINTER, head
    if is_name(mark) and not (word > remark.first and _goes_on(marks, word - 1)):
        while head < last and _goes_on(marks, head):
            head += 1
        return BY_NAME, head
    return NONE, head


@step
def _goes_on(marks: Records, word: int) -> bool:
    """Say whether a word and the next are parts of one name."""
    mark, following = marks[word], marks[word + 1]
    return bool(is_name(mark) & is_name(following) & (mark.gap & COMMA == 0))


@kernel
def leaning_clues(marks: Records, remark: np.record, need: np.record) -> Clues:
    """Each sum crosses small counts, spaced so as not to meet, with the word or with its kind."""
    word, kind, names = need.word, need.kind, need.names
    head = word if kind == BY_PRONOUN else need.head
    mark, last = marks[word], marks[head]
    before = marks[word - 1].key * (word > remark.first)
    following = marks[word + 1].key * (word + 1 < remark.stop)
    after = marks[head + 1].key * (head + 1 < remark.stop)
    sort = kind * 100_003 if kind == BY_NAME else mark.key  # Names share their weights.
    offset, length, pause = roughly(word - remark.first), head - word, last.gap & _PAUSES
    is_opening = remark.place == 0
    is_after_pause = word == remark.first or marks[word - 1].gap & COMMA != 0

    # How the text first used the phrase's last word.
    first = marks[last.first]
    novelty = 0 + (last.first < word) + (last.first < remark.first)
    was_inside = novelty > 0 and last.first > 0 and marks[last.first - 1].sentence == first.sentence
    was_after = marks[last.first - 1].key * was_inside
    was_longer = was_inside and _goes_on(marks, last.first - 1)
    is_shortened = was_longer and not (length > 0 and marks[head - 1].key == was_after)
    history = 16 * novelty + 8 * is_shortened + 4 * was_longer + 2 * (first.case == LOWER_CASE)
    history += novelty > 0 and _goes_on(marks, last.first)
    speech = 2 * mark.is_quoted + (remark.quoted == remark.stop - remark.first)
    return (
        np.int64(2 * kind + is_opening),
        mark.key,
        last.key + kind,
        sort + 8 * mark.is_quoted + 16 * names + offset,
        sort + 8 * speech + names + 4 * (remark.roles & SPEECH != 0),
        sort + 2 * need.plurals + (mark.first < word),
        np.int64(64 * kind + 8 * names + 32 * mark.is_quoted + offset),
        sort + 32 * is_after_pause + 8 * names + need.plurals,
        np.int64(256 * kind + 64 * mark.is_quoted + 32 * is_after_pause + 8 * names + need.plurals),
        sort * 1009 + before,
        sort * 1009 + following,
        sort * 1009 + after + pause,
        sort + 64 * length + 16 * last.case + 4 * marks[word + 1].case * (length > 0) + novelty,
        sort + 64 * min(length, 2) + history,
        np.int64(4096 * kind + 1024 * (last.case == ACRONYM) + 64 * min(offset, 1) + history),
        sort + 64 * (last.case == CAPITAL) + 8 * min(length, 2) + 4 * first.is_surname + novelty,
        sort + 8 * (names == _UNSEEN_NAMES) + min(word - remark.first, 7),
        sort + 64 * (last.case >= CAPITAL) + 8 * novelty + roughly(first.uses if novelty else 0),
    )
