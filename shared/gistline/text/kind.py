"""Tells terms from news by their words, reading no more of a text than it takes to be sure."""

import re

import numpy as np

from gistline.compiled import Bools, Floats, Ints, Keys, kernel
from gistline.messages import Kind
from gistline.text.texts import Texts
from gistline.text.vocabulary import Vocabulary, flag_table, has_flag, look_up

PART = "kind"

# Added to the number of words read, so that a short text needs stronger evidence.
DOUBT = 12
_GLANCE, _READING = 64, 2048  # Words.
_SHORT = 150  # Words.
_NEWS_AT_A_GLANCE, _SURELY_NEWS, _LONG_TERMS, _SHORT_TERMS = 0.1, 0.25, 0.7, 1.0  # Scores.
# A headline about terms has their words, but not their voice.
_VOICE = "you your we our us shall hereby herein licensee"
# A friendly post has their voice, but not their subjects.
_SUBJECTS = """terms agreement agree agrees policy policies privacy liable liability warranty
    damages license licence licensee shall hereby herein consent personal data services service
    account accounts terminate termination suspend refund refunds refundable fees cookies party
    parties right rights law laws legal arbitration dispute disputes prohibited violate violates
    violation violations infringe infringement copyright collect disclose notice applicable
    responsible obligations users user subscription subscriptions cancel permission discretion
    reserve unauthorized unlawful illegal processing jurisdiction indemnify logs retain ip
    charged"""
_CHEER = "hey hi friends folks excited thrilled happy love hope glad awesome thanks cheers finally"
_IS_VOICE, _IS_SUBJECT, _IS_CHEER = 1, 2, 4
_LEAST_SUBJECTS = 0.01  # Of the words.

_TITLE = re.compile(
    r"(?:\S+ )?(?:terms(?: (?:of|and|&) \w+){0,2}|(?:privacy|cookies?|acceptable use) (?:policy"
    r"|notice|statement)|conditions (?:of use|générales.*|d.utilisation)|nutzungsbedingungen|agb"
    r"|politique de confidentialité|allgemeine geschäftsbedingungen|datenschutz\w*"
    r"|términos (?:y|de) .*|política de privacidade?|termos de \w+|termini (?:e|di) .*"
    r"|informativa sulla privacy|algemene voorwaarden|privacybeleid)(?: [|–—-] .*)?",
    re.IGNORECASE,
)


def is_title_of_terms(title: str | None) -> bool:
    """Recognize "Acme Terms of Use", also in some languages that the word weights don't know."""
    return _TITLE.fullmatch(title or "") is not None


class KindDetector:
    def __init__(self, vocabulary: Vocabulary, weights: Floats) -> None:
        self._table, self._weights = vocabulary.table, np.append(np.float32(0), weights)
        self._roles = flag_table({_IS_VOICE: _VOICE, _IS_SUBJECT: _SUBJECTS, _IS_CHEER: _CHEER})

    def detect(self, texts: Texts) -> list[Kind]:
        """Return each text's kind. Whatever is not clearly English terms is news."""
        keys, first_word = texts.words.key, texts.layout.first_word_of_text
        are_terms = _are_terms(keys, first_word, self._table, self._weights, self._roles)
        return ["terms" if is_terms else "news" for is_terms in are_terms.tolist()]

    def reads_as_terms(self, text: str) -> bool:
        return self.detect(Texts.unsplit([text])) == ["terms"]

    def reads_as_news(self, texts: Texts, text: int) -> bool:
        """Say whether a text is too long, and too unlike terms, to leave any doubt."""
        first, stop = texts.layout.first_word_of_text[text : text + 2]
        own = texts.words.key[first:stop]
        return (
            len(own) > _SHORT and _score(own, _READING, self._table, self._weights) < _SURELY_NEWS
        )


@kernel
def _are_terms(keys: Keys, first_word: Ints, table: Keys, weights: Floats, roles: Keys) -> Bools:
    are_terms = np.zeros(len(first_word) - 1, np.bool_)
    for text in range(len(are_terms)):
        own = keys[first_word[text] : first_word[text + 1]]
        if _score(own, _GLANCE, table, weights) > _NEWS_AT_A_GLANCE:
            score = _score(own, _READING, table, weights)
            if score > (_LONG_TERMS if len(own) > _SHORT else _SHORT_TERMS):
                has_voice, subjects = len(own) > _SHORT, 0
                for key in own:
                    has_voice |= has_flag(roles, key, _IS_VOICE)
                    subjects += has_flag(roles, key, _IS_SUBJECT)
                    subjects -= 2 * has_flag(roles, key, _IS_CHEER)
                are_terms[text] = has_voice and subjects >= _LEAST_SUBJECTS * len(own)
    return are_terms


@kernel
def _score(keys: Keys, most: int, table: Keys, weights: Floats) -> float:
    """Average the weights of about `most` words, taken in runs from all through the text."""
    run = 8  # One cache line of keys.
    total, count = 0.0, 0
    for first in range(0, len(keys), max(run, run * len(keys) // most)):
        for word in range(first, min(first + run, len(keys))):
            total += weights[look_up(table, keys[word]) + 1]
            count += 1
    return total / (count + DOUBT)
