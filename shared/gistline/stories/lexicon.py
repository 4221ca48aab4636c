"""What each word stands for and weighs. That is fixed: nothing is fitted to the stream."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.compiled import Bools, Floats, Indices, Ints, Keys, between, bounds_of, kernel
from gistline.ranking.offset.ranker import Ranker
from gistline.text.characters import CHARACTERS, DIGIT, IDEOGRAPH, UPPER, Characters, code_points
from gistline.text.stop_words import STOP_WORDS
from gistline.text.texts import Texts
from gistline.text.vocabulary import UNKNOWN
from gistline.text.words import Words, find_words, first_word_from, keys_of

# Words in under 5% of all articles weigh alike. A name that was rare once may be everywhere today.
_HEAVIEST = 3.0
_LONGEST_PARTICLE = 3  # In other languages, the shortest words stand for the stop words.


class Stemmed(NamedTuple):
    """An entry for each of some words."""

    keys: Keys  # Words with one stem share a key.
    weights: Floats  # Zero for a stop word.
    is_ideograph: Bools

    def at(self, places: slice | Bools) -> Stemmed:
        return Stemmed(self.keys[places], self.weights[places], self.is_ideograph[places])


class Lexicon:
    def __init__(self, ranker: Ranker) -> None:
        self._vocabulary, stems = ranker.vocabulary, ranker.priors.stems
        self._keys = keys_of(ranker.vocabulary.words)[stems]
        self._weights = np.minimum(ranker.priors.of_stems["rarity"][stems], np.float32(_HEAVIEST))
        stop_words = ranker.vocabulary.ids(keys_of(sorted(STOP_WORDS)))
        self._weights[stop_words[stop_words != UNKNOWN]] = 0

    def stem(self, texts: Texts, is_english: Sequence[bool]) -> Stemmed:
        ids, bounds = texts.word_ids(self._vocabulary), texts.layout.first_word_of_text
        english = np.array(is_english, np.bool_)
        return _stem(texts.words, ids, bounds, english, self._keys, self._weights)

    def stem_lines(
        self, lines: Sequence[str], first_line: Ints, is_english: Sequence[bool]
    ) -> tuple[Stemmed, Ints]:
        """Stem the lines of several texts, and say where each line's words start."""
        codes, starts = (
            code_points("\n".join([*lines, ""])),
            bounds_of([len(line) + 1 for line in lines]),
        )
        words, first_word = _words_of_lines(codes, starts, CHARACTERS)
        ids, english = self._vocabulary.ids(words.key), np.array(is_english, np.bool_)
        stemmed = _stem(words, ids, first_word[first_line], english, self._keys, self._weights)
        return stemmed, first_word


@kernel
def _words_of_lines(codes: Indices, starts: Ints, characters: Characters) -> tuple[Words, Ints]:
    words = find_words(codes, characters)
    return words, first_word_from(words.start, starts)


@kernel
def _stem(
    words: Words, ids: Ints, bounds: Ints, is_english: Bools, stems: Keys, known: Floats
) -> Stemmed:
    keys, weights = np.empty(len(ids), np.uint64), np.empty(len(ids), np.float32)
    is_ideograph = np.empty(len(ids), np.bool_)
    for text in range(len(is_english)):
        for word in between(bounds[text], bounds[text + 1]):
            row, kind = ids[word], words.kinds[words.start[word]]
            keys[word] = words.key[word] if row == UNKNOWN else stems[row]
            weights[word] = _HEAVIEST if row == UNKNOWN else known[row]
            is_ideograph[word] = kind & IDEOGRAPH != 0
            if not is_english[text] and not kind & (DIGIT | IDEOGRAPH):
                letters = words.end[word] - words.start[word] - _LONGEST_PARTICLE
                by_length = letters * (1.0 if kind & UPPER else 0.5)
                weights[word] = max(0.0, min(weights[word], by_length))
    return Stemmed(keys, weights, is_ideograph)
