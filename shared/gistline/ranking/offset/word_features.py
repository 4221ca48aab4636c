"""Features for the first guess at each term: will the summary use it?"""

import numpy as np

from gistline.compiled import Floats, Records, between, edges, step
from gistline.ranking.offset.network import features
from gistline.ranking.offset.outline import Outline
from gistline.ranking.offset.stems import Stems
from gistline.text.characters import DIGIT
from gistline.text.layout import Layout
from gistline.text.words import Words

WORD = features("""
    count share first_place second_place last_place earliness first_offset quoted
    in_repeated_pairs wording context rarity reach is_number text_length summary_length
""")


@step
def count_pairs(terms: Stems) -> Floats:
    counts = np.zeros(terms.pair_count, np.float32)
    for word in range(len(terms.pair_key)):
        counts[terms.pair_of_word[word]] += np.float32(terms.pair_key[word] != 0)
    return counts


@step
def word_features(
    words: Words,
    layout: Layout,
    terms: Stems,
    priors: Records,
    outline: Outline,
    pair_counts: Floats,
) -> Records:
    rows = np.zeros(len(priors), WORD)
    for sentence in range(len(outline.sentences)):
        first, stop = edges(layout.first_word, sentence)
        _tally(first, stop, outline.sentences[sentence], terms, priors, outline, pair_counts, rows)

    for text in range(len(layout.first_sentence) - 1):
        own = between(terms.first_of_text[text], terms.first_of_text[text + 1])
        length = summary_length = np.float32(0)
        for term in own:
            length += rows[term].count
            summary_length += priors[term].summary_length * rows[term].earliness
        for term in own:
            row = rows[term]
            row.share, row.text_length, row.summary_length = (
                row.count / length,
                length,
                summary_length,
            )
            row.quoted /= row.count
            row.context /= row.count
            row.wording /= row.count
            row.rarity, row.reach = priors[term].rarity, priors[term].reach
            row.is_number = words.kinds[words.start[terms.first_word[term]]] & DIGIT != 0
    return rows


@step
def _tally(
    first: int,
    stop: int,
    sentence: np.record,
    terms: Stems,
    priors: Records,
    outline: Outline,
    pair_counts: Floats,
    rows: Records,
) -> None:
    """Add one sentence's words to their terms' features."""
    place, wording, one = sentence.place, sentence.wording, np.float32(1)
    earliness = one / (np.float32(2) + place)
    previous, previous_pair = np.uint32(0), np.uint32(0)
    for word in between(first, stop):
        term = terms.of_word[word]
        row = rows[term]
        # Sums of products, because branches here would be mispredicted half the time.
        is_first, is_second = np.float32(row.count == 0), np.float32(row.count == one)
        row.first_place += is_first * place
        row.first_offset += is_first * np.float32(word - first)
        row.second_place += (is_first + is_second) * (place - row.second_place)
        row.last_place = place
        row.count += one
        row.earliness += earliness
        row.wording += wording
        row.quoted += np.float32(outline.is_quoted[word])
        if word > first:
            is_repeated = np.float32(pair_counts[previous_pair] > one)
            row.in_repeated_pairs += is_repeated
            rows[previous].in_repeated_pairs += is_repeated
            row.context += priors[previous].next_lift
            rows[previous].context += priors[term].previous_lift
        previous, previous_pair = term, terms.pair_of_word[word]
