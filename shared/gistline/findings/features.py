"""What the classifier sees of a clause: word stems, pairs of them, and which are denied."""

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Ints, Keys, kernel
from gistline.findings.stance import DENIED, Bytes, Readings
from gistline.text.characters import DIGIT, LOWER_CASE
from gistline.text.words import Words, extend_key, pair_key

_STEM = 5  # Letters.
_PER_WORD = 4


def feature_keys(readings: Readings) -> tuple[Keys, Ints]:
    """Return every clause's features end to end, and where each clause's begin."""
    texts = readings.texts
    first_word = texts.layout.first_word_of_text
    keys = _keys(texts.codes, texts.words, first_word, readings.stances, LOWER_CASE)
    return keys, first_word * np.int32(_PER_WORD)


@kernel
def _keys(
    codes: NDArray[np.uint32],
    words: Words,
    first_word: Ints,
    stances: Bytes,
    lower_case: NDArray[np.uint16],
) -> Keys:
    keys = np.empty((len(stances), _PER_WORD), np.uint64)
    for clause in range(len(first_word) - 1):
        previous = earlier = np.uint64(0)
        for word in range(first_word[clause], first_word[clause + 1]):
            stem, start = np.uint64(0), words.start[word]
            for at in range(start, min(start + _STEM, words.end[word])):
                letter = ord("0") if words.kinds[at] & DIGIT else lower_case[codes[at]]
                stem = extend_key(stem, np.uint64(letter))
            keys[word, 0] = stem
            keys[word, 1] = extend_key(stem, np.uint64(1 + (stances[word] & DENIED)))
            keys[word, 2] = pair_key(previous, stem)
            keys[word, 3] = pair_key(extend_key(earlier, np.uint64(1)), stem)
            previous, earlier = stem, previous
    return keys.ravel()
