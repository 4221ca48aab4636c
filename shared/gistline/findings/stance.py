"""Works out, for each word of a clause, whether it is affirmed, denied or neither, and of whom."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Ints, Keys, edges, kernel, step
from gistline.text.characters import COLON, COMMA, LOWER_CASE, SPACE, STOP, UPPER
from gistline.text.texts import Texts, collapse
from gistline.text.vocabulary import flag_table, flags_of
from gistline.text.words import Words, pair_key

Bytes = NDArray[np.uint8]

# A word's stance. With neither of the first two, it is affirmed.
DENIED = 1
UNSURE = 2  # In a condition, under two negations, or in a clause that hangs on a negated one.
BY_READER = 4
BY_SERVICE = 8

_NOT = 1 << 0
_NONE = 1 << 1  # Negates its sentence's verb too, if it opens the sentence.
_IDIOM = 1 << 2  # A pair whose negation denies nothing.
_WITHOUT = 1 << 3
_WITHHELD = 1 << 4  # Ends a phrase that "without" began.
_CONTRAST = 1 << 5
_CONDITION = 1 << 6
_SUBORDINATE = 1 << 7
_AND = 1 << 8
_MODAL = 1 << 9
_AUXILIARY = 1 << 10
_WE = 1 << 11
_YOU = 1 << 12
_PROMISE = 1 << 13  # After "you", makes the reader the one who acts.
_REFUSAL = 1 << 14  # Negates what follows, but not its subject.
_HEDGE = 1 << 15  # "We do not promise that X" neither affirms X nor denies it.
_ALSO = 1 << 16  # A negation reaches over "or", but seldom over "and".
_WISH = 1 << 17  # "If you wish to X" offers X.
_DUTY = 1 << 18
_BE = 1 << 19
_NAME = 1 << 20
_NAMED = 1 << 21

_WORDS = {
    _NOT: "not never cannot nor",
    _NONE: "no none neither nothing nobody",
    _IDIOM: """not_limited not_only not_just or_not no_later no_less no_fewer not_less not_later
        no_matter no_reason no_cost no_charge no_additional no_extra no_notice no_prior no_warning
        without_limitation without_limiting""",
    _WITHOUT: "without",
    _WITHHELD: "notice liability consent permission reason cause warning obligation you",
    _CONTRAST: "but however although though except because whereas instead yet so while",
    _CONDITION: "if unless whether",
    _SUBORDINATE: "that which who whom whose where when how what why before after until",
    _AND: "and or nor",
    _MODAL: "may might will shall can could would must reserve reserves",
    _AUXILIARY: "is are was were do does did has have don doesn won isn aren didn haven",
    _WE: "we",
    _YOU: "you users user customer",
    _PROMISE: "agree agrees promise undertake warrant ask request tell direct",
    _REFUSAL: """refuse_to refuses_to refrain prohibited_from forbidden stopped ceased unlike
        rather_than instead_of against_our unable""",
    _HEDGE: """guarantee promise mean means warrant ensure assure say rule hesitate prevent prevents
        stop stops prohibit prohibits restrict restricts limits responsible liable deny true
        need require requires""",
    _ALSO: "and",
    _WISH: "wish want like prefer desire",
    _DUTY: "obligation obliged obligated duty",
    _BE: "be",
    _NAME: "not_track not_sell",
    _NAMED: "my dnt signal signals header headers request requests setting settings feature",
}


class Reading(NamedTuple):
    words: str  # In lower-case ASCII, with a space before and after each.
    stances: bytes  # For each character of `words`.
    is_question: bool


class Readings:
    """Clauses, with a stance for each word."""

    def __init__(self, clauses: Sequence[str]) -> None:
        self.texts = texts = Texts.unsplit([collapse(clause) for clause in clauses])
        words, first_word = texts.words, texts.layout.first_word_of_text
        self.stances = _stances(words, _roles(texts.codes, words, _role_table()), first_word)
        letters, stances, bounds = _spell(texts.codes, words, first_word, self.stances, LOWER_CASE)
        self._letters, self._stances = letters.tobytes().decode("ascii"), stances.tobytes()
        self._bounds = bounds.tolist()

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, clause: int) -> Reading:
        own = slice(self._bounds[clause], self._bounds[clause + 1])
        is_question = self.texts.texts[clause].rstrip("*_\"”' ").endswith("?")
        return Reading(self._letters[own], self._stances[own], is_question)


@cache
def _role_table() -> Keys:
    return flag_table(_WORDS)


@kernel
def _roles(codes: NDArray[np.uint32], words: Words, table: Keys) -> Ints:
    roles = np.zeros(len(words.key) + 2, np.int32)  # Spares, for looking past either end.
    in_idiom = False
    for word in range(len(words.key)):
        role, pair = flags_of(table, words.key[word]), 0
        if word + 1 < len(words.key) and words.gap[word] == SPACE:
            pair = flags_of(table, pair_key(words.key[word], words.key[word + 1]))
        if _is_clipped_not(codes, words, word):
            role = _NOT
        if in_idiom or pair & _IDIOM or (pair & _NAME and _is_in_name(words, word, roles, table)):
            role &= ~(_NOT | _NONE | _WITHOUT)
        if words.gap[word] & (COMMA | STOP):  # As in "No, we do."
            role &= ~_NONE
        in_idiom = pair & _IDIOM != 0
        roles[word] = role | (pair & _REFUSAL)
    return roles


@step
def _is_clipped_not(codes: NDArray[np.uint32], words: Words, word: int) -> bool:
    """Recognize the end of "don't", even where its apostrophe was lost or garbled."""
    start = words.start[word]
    if word == 0 or words.end[word] != start + 1 or codes[start] | 0x20 != ord("t"):
        return False
    last = words.end[word - 1] - 1
    return bool(codes[last - (codes[last] > 0x7F)] | 0x20 == ord("n"))


@step
def _is_in_name(words: Words, word: int, roles: Ints, table: Keys) -> bool:
    """Tell the names "Do Not Track" and "Do Not Sell" from promises."""
    if word + 2 < len(words.key) and flags_of(table, words.key[word + 2]) & _NAMED:
        return True
    start = words.start[word]
    is_titled = words.kinds[start] & UPPER and not words.kinds[start + 1] & UPPER
    return bool(is_titled and roles[word - 1] & _AUXILIARY and not roles[word - 2] & _WE)


@kernel
def _stances(words: Words, roles: Ints, first_word: Ints) -> Bytes:
    stances = np.zeros(len(words.key), np.uint8)
    for clause in range(len(first_word) - 1):
        first, stop = edges(first_word, clause)
        for word in range(first, stop):
            gap = words.gap[word]
            if word + 1 == stop or _ends_sentence(words, word, gap):
                _mark_polarity(words.gap, roles, first, word + 1, stances)
                _mark_doubt_and_actor(words.gap, roles, first, word + 1, stances)
                first = word + 1
    return stances


@step
def _ends_sentence(words: Words, word: int, gap: int) -> bool:
    is_long = words.end[word] - words.start[word] > 3  # Unlike "Inc." and an item's "2."
    return bool(
        gap & STOP and gap & SPACE and is_long and words.kinds[words.start[word + 1]] & UPPER
    )


@step
def _mark_polarity(
    gaps: NDArray[np.uint16], roles: Ints, first: int, stop: int, stances: Bytes
) -> None:
    """Carry each negation to the end of its part of the sentence."""
    polarity, opening, verb = 0, first, stop
    awaits_verb = is_conditional = False  # The first as in "In no event".
    for word in range(first, stop):
        role = roles[word]
        before = roles[word - 1] if word > first else 0
        after_pause = word > first and gaps[word - 1] & (COMMA | COLON) != 0
        is_joined = before & _AND != 0 or (after_pause and not awaits_verb)
        is_joined |= roles[opening] & _CONTRAST != 0 and verb == stop
        is_subject = role & _WE or (role & _YOU and roles[word + 1] & (_MODAL | _PROMISE))
        is_new_subject = is_subject and not before & (_MODAL | _AUXILIARY | _NONE | _NOT)
        hangs_on = role & (_SUBORDINATE | _ALSO) or before & _HEDGE

        if role & (_CONTRAST | _MODAL) and before & _NOT:
            pass  # As in "We do not, however, sell" and "We never will sell".
        elif role & _CONTRAST:
            polarity = UNSURE if polarity else 0  # Until a new subject or verb.
            opening, verb, awaits_verb, is_conditional = word, stop, False, False
        elif (is_subject and is_joined) or (after_pause and is_conditional):
            polarity, opening, verb, awaits_verb, is_conditional = 0, word, stop, False, False
        elif before & _DUTY and roles[opening] & _CONTRAST:
            polarity = 0  # As in "We may, but have no duty to, remove it".
        elif role & _MODAL and not awaits_verb and (polarity == DENIED or is_joined):
            polarity = 0
        elif polarity and (is_new_subject or (hangs_on and not awaits_verb)):
            polarity = UNSURE
        is_conditional |= role & _CONDITION != 0 and polarity == 0

        if role & (_NOT | _NONE | _REFUSAL):
            is_parallel = (
                is_joined
                or role & _AND
                or (word > first + 1 and roles[word - 2] & _AND)
                or before & _NOT
            )
            polarity = UNSURE if polarity and not is_parallel else DENIED
            awaits_verb = verb == stop and (role & _NONE != 0 or awaits_verb)
            if role & _NOT and word - 2 <= verb < word and polarity == DENIED:
                for subject in range(opening, word):  # As in "Cookies are not used".
                    stances[subject] |= DENIED
        elif role & (_MODAL | _AUXILIARY) or (role & _SUBORDINATE and not awaits_verb):
            if verb == stop:
                verb = first - 3 if role & _SUBORDINATE else word
            awaits_verb = False
        stances[word] |= polarity


@step
def _mark_doubt_and_actor(
    gaps: NDArray[np.uint16], roles: Ints, first: int, stop: int, stances: Bytes
) -> None:
    actor, condition, withheld_until = 0, -1, 0
    for word in range(first, stop):
        role = roles[word]
        if role & _WE:
            actor = BY_SERVICE
        elif role & _YOU and roles[word + 1] & (_MODAL | _AUXILIARY | _PROMISE):
            actor = BY_READER
        elif role & _MODAL and actor == BY_READER and not roles[word - 1] & (_YOU | _AND):
            actor = 0  # Someone else is named: "You agree that Acme may…".
        elif role & _BE and actor == BY_READER:
            actor = 0  # "You will be told" is not the reader's doing.

        if role & _CONDITION:
            condition = word
        elif role & _WISH or (word > condition + 3 and role & _MODAL):
            condition = -1
        if role & _WITHOUT:
            withheld_until = word + 6
        stances[word] |= actor | (UNSURE if condition >= 0 or word < withheld_until else 0)
        if gaps[word] & (COMMA | COLON):
            condition, withheld_until = -1, 0
        elif role & _WITHHELD:
            withheld_until = 0


@kernel
def _spell(
    codes: NDArray[np.uint32],
    words: Words,
    first_word: Ints,
    stances: Bytes,
    lower_case: NDArray[np.uint16],
) -> tuple[Bytes, Bytes, Ints]:
    size = len(codes) + len(stances) + len(first_word)
    letters, spread = np.full(size, ord(" "), np.uint8), np.zeros(size, np.uint8)
    bounds = np.zeros(len(first_word), np.int32)
    at = 0
    for clause in range(len(first_word) - 1):
        at += 1
        for word in range(first_word[clause], first_word[clause + 1]):
            for place in range(words.start[word], words.end[word]):
                if codes[place] <= 0x7F:
                    letters[at], spread[at] = lower_case[codes[place]], stances[word]
                    at += 1
            at += letters[at - 1] != ord(" ")
        bounds[clause + 1] = at
    return letters[:at], spread[:at], bounds
