"""A text's distinct stems, each called a term, its pairs (distinct bigrams), and their priors."""

from typing import NamedTuple

import numpy as np

from gistline.compiled import Indices, Ints, Keys, Records, kernel, step
from gistline.ranking.offset.network import features
from gistline.text.layout import Layout
from gistline.text.vocabulary import UNKNOWN, number_distinct
from gistline.text.words import extend_key, pair_keys

# What training taught about a stem. Most are lifts: how much more often something reached the
# summary than its count and position alone would say.
PRIOR = features("""
    rarity reach uses sentence_lift opener_lift
    next_lift previous_lift left_pair_lift right_pair_lift summary_length
""")
PAIR_PRIOR = features("frequency reach")
PAIR_BITS = 18  # Pairs share the rows of a hashed table.


class Stems(NamedTuple):
    """Stems and pairs are numbered across the batch. A word's pair is with the word after it."""

    of_word: Indices
    first_word: Indices  # Where each term first stands.
    first_of_text: Ints
    stem: Ints  # Each term's row among the priors; the last row is for unknown words.
    pair_of_word: Indices
    pair_count: int
    pair_key: Keys  # Of each word.


class Priors(NamedTuple):
    stems: Ints  # For each word of the word list, the first with the same stem.
    of_stems: Records
    of_pairs: Records


@kernel
def find_terms(ids: Ints, word_keys: Keys, layout: Layout, stems: Ints) -> Stems:
    stem_of_word, keys = stem_keys(ids, word_keys, stems)
    pairs = sentence_pair_keys(keys, layout.first_word)
    of_word, first_word, first_of_text = number_distinct(keys, layout.first_word_of_text)
    pair_of_word, first_pair_word, _ = number_distinct(pairs, layout.first_word_of_text)
    stem = _at_places(stem_of_word, first_word)
    return Stems(
        of_word, first_word, first_of_text, stem, pair_of_word, len(first_pair_word), pairs
    )


@step
def _at_places(numbers: Ints, places: Indices) -> Ints:
    taken = np.empty(len(places), np.int32)
    for at in range(len(places)):
        taken[at] = numbers[places[at]]
    return taken


@step
def priors_of(stems: Ints, table: Records) -> Records:
    """Gather the stems' priors, so that later steps find them in the cache."""
    rows = np.empty(len(stems), PRIOR)
    for at in range(len(stems)):
        rows[at] = table[np.uint32(stems[at])]
    return rows


@kernel
def sentence_pair_keys(keys: Keys, first_word: Ints) -> Keys:
    """A sentence's last word has no pair, and gets the key 0."""
    pairs = pair_keys(keys)
    for stop in first_word:
        if stop > 0:
            pairs[stop - 1] = 0
    return pairs


@kernel
def stem_keys(ids: Ints, word_keys: Keys, stems: Ints) -> tuple[Ints, Keys]:
    """Return each word's stem, and a key that words with one stem share."""
    rows, keys = np.empty(len(ids), np.int32), np.empty(len(ids), np.uint64)
    for word in range(len(ids)):
        if ids[word] == UNKNOWN:
            rows[word], keys[word] = len(stems), word_keys[word]
        else:
            rows[word] = stems[np.uint32(ids[word])]
            keys[word] = extend_key(np.uint64(1 << 32), np.uint64(rows[word]))
    return rows, keys
