"""Four readability formulas, each as the age of a reader who could follow the text."""

from functools import cache
from itertools import starmap
from math import sqrt
from typing import get_type_hints

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Ints, Records, kernel, record, step
from gistline.messages import Counts, Readability
from gistline.text.characters import BULLET, DIGIT, NEWLINE, STOP
from gistline.text.layout import Layout
from gistline.text.texts import Texts
from gistline.text.vocabulary import UNKNOWN
from gistline.text.words import Words
from gistline.weights import SHIPPED, Weights

PART = "syllables"

_AGE_AT_GRADE_ZERO = 5
_COMMON_WORDS = 20_000  # The word list has the most frequent first.
_ENGLISH_SHARE = 0.55  # Of a text's words, among the common ones.
_COUNTS = record(get_type_hints(Counts).items())
_VOWELS = tuple(map(ord, "aeiouy"))


def readability(text: str) -> Readability | None:
    """Return the reader's age by each formula, or None if the text is not English."""
    return reading_ages(count(Texts([text]))[0])


def reading_ages(counts: Counts) -> Readability | None:
    return ages_by_formula(counts) if counts.english else None


def ages_by_formula(counts: Counts, youngest: float = 0.0) -> Readability:
    sentence_length = counts.words / counts.sentences
    word_length = counts.letters / counts.words
    grades = (
        0.39 * sentence_length + 11.8 * counts.syllables / counts.words - 15.59,
        5.88 * word_length - 29.6 / sentence_length - 15.8,
        1.043 * sqrt(30 * counts.polysyllables / counts.sentences) + 3.1291,
        4.71 * word_length + 0.5 * sentence_length - 21.43,
    )
    return Readability(*(round(max(youngest, grade + _AGE_AT_GRADE_ZERO), 2) for grade in grades))


def count(texts: Texts) -> list[Counts]:
    """Count what the formulas need, for each text."""
    syllables = _syllables()
    ids = texts.word_ids(syllables.vocabulary)
    totals = _totals(texts.codes, texts.words, texts.layout, ids, syllables.arrays["counts"])
    return list(starmap(Counts, totals.tolist()))


@cache
def _syllables() -> Weights:
    return Weights.load(SHIPPED, PART)


@kernel
def _totals(
    codes: NDArray[np.uint32], words: Words, layout: Layout, ids: Ints, known: NDArray[np.uint8]
) -> Records:
    totals = np.empty(len(layout.first_sentence) - 1, _COUNTS)
    for text in range(len(totals)):
        bounds = layout.first_word[
            layout.first_sentence[text] : layout.first_sentence[text + 1] + 1
        ]
        letters = syllables = polysyllables = spelled = common = 0
        for word in range(np.uint32(bounds[0]), np.uint32(bounds[-1])):
            start, end, row = np.uint32(words.start[word]), np.uint32(words.end[word]), ids[word]
            beats = _vowel_groups(codes[start:end]) if row == UNKNOWN else int(known[row])
            letters += words.end[word] - words.start[word]
            syllables += beats
            polysyllables += beats >= 3
            is_spelled = not words.kinds[start] & DIGIT
            spelled += is_spelled
            common += is_spelled & (row != UNKNOWN) & (row < _COMMON_WORDS)
        total = totals[text]
        total.sentences, total.words, total.letters = 1, bounds[-1] - bounds[0], letters
        total.syllables, total.polysyllables = syllables, polysyllables
        total.english = common > _ENGLISH_SHARE * spelled
        for next_word in bounds[1:-1]:  # An endless sentence that was cut still reads as one.
            if next_word > bounds[0]:  # Given spans may open with sentences that have no word.
                total.sentences += words.gap[next_word - 1] & (STOP | NEWLINE | BULLET) != 0
    return totals


@step
def _vowel_groups(word: NDArray[np.uint32]) -> int:
    """Estimate the syllables of a word that is not in the list."""
    groups, in_group = 0, False
    for at in range(len(word)):
        is_vowel = word[at] | 0x20 in _VOWELS
        groups += is_vowel and not in_group
        in_group = is_vowel
    ends_in_silent_e = word[-1] | 0x20 == ord("e")
    return max(1, groups - int(ends_in_silent_e))
