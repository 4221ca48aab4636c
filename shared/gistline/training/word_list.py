"""Chooses the words that the models know, and counts their syllables."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pyphen

from gistline.text.texts import Texts
from gistline.text.vocabulary import Vocabulary
from gistline.weights import Weights

MOST_WORDS = 50_000
FEWEST_TEXTS = 3


def choose_words(batches: Iterable[Texts]) -> Vocabulary:
    """List the words that stand in the most texts, the most widespread first."""
    spread: Counter[int] = Counter()
    spelling: dict[int, str] = {}
    for texts in batches:
        keys, bounds = texts.words.key.tolist(), texts.layout.first_word_of_text.tolist()
        for text in range(len(texts)):
            own = range(bounds[text], bounds[text + 1])
            place = dict(zip(keys[own.start : own.stop], own, strict=True))
            spread.update(place.keys())
            for key in [key for key in place if key not in spelling]:
                start, end = texts.words.start[place[key]], texts.words.end[place[key]]
                spelling[key] = texts.joined[start:end].lower()
    common = [spelling[key] for key, n in spread.most_common(MOST_WORDS) if n >= FEWEST_TEXTS]
    return Vocabulary.from_bytes("\n".join(common).encode())


def count_syllables(vocabulary: Vocabulary) -> Weights:
    """Count as Manor and Li's tools do: hyphenation points, plus one."""
    hyphenator = pyphen.Pyphen(lang="en_US")
    counts = [min(len(hyphenator.positions(word)) + 1, 255) for word in vocabulary.words]
    return Weights(vocabulary, {"counts": np.array(counts, np.uint8)}, {})
