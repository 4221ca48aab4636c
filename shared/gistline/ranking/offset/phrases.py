"""Features for the second, closer look at each word of a candidate, and at its pair."""

import numpy as np

from gistline.compiled import Flags, Floats, Indices, Ints, Keys, Records, between, step
from gistline.ranking.editor.markup import NONE
from gistline.ranking.offset.network import features, sigmoid
from gistline.ranking.offset.outline import Outline
from gistline.ranking.offset.stems import PAIR_BITS, Stems
from gistline.text.characters import COLON, COMMA, OPENER, SPACE
from gistline.text.layout import Layout

PHRASE = features("""
    logit count rarity uses support first_place left_pair_lift
    next_logit next_count next_rarity next_support next_right_pair_lift
    previous_logit previous_pair_count previous_pair_reach later_logit
    pair_count pair_support pair_frequency pair_reach is_broken is_joined
    offset words_left quoted sentence_score sentence_place sentence_density best_score
    summary_length text_length reach
""")

# The network's first outputs say that the summary has the word once, twice and three times.
PAIRED = 3  # This one, that it has the pair.


@step
def candidate_words(layout: Layout, candidates: Ints) -> tuple[Indices, Ints]:
    """Return the words of all candidates in a row, and where each candidate's words start."""
    words = np.empty(layout.first_word[-1], np.uint32)
    bounds = np.zeros(candidates.size + 1, np.int32)
    count = 0
    for slot, sentence in enumerate(candidates.ravel()):
        if sentence != NONE:
            for word in range(layout.first_word[sentence], layout.first_word[sentence + 1]):
                words[count] = word
                count += 1
        bounds[slot + 1] = count
    return words[:count], bounds


@step
def support(layout: Layout, terms: Stems, scores: Floats) -> tuple[Floats, Floats]:
    """Sum, for each term and for each pair, the squared scores of the sentences that hold it."""
    of_terms, of_pairs = (
        np.zeros(len(terms.stem), np.float32),
        np.zeros(terms.pair_count, np.float32),
    )
    for sentence in range(len(scores)):
        weight = max(scores[sentence], np.float32(0)) ** 2
        for word in between(layout.first_word[sentence], layout.first_word[sentence + 1]):
            of_terms[terms.of_word[word]] += weight
            of_pairs[terms.pair_of_word[word]] += weight
    return of_terms, of_pairs


@step
def describe_words(
    words: Indices,
    terms: Stems,
    priors: Records,
    term_features: Records,
    logits: Floats,
    supports: Floats,
) -> Records:
    """Start the features of the candidates' words with what is known of their terms."""
    rows = np.zeros(len(words), PHRASE)
    for at in range(len(words)):
        row, term = rows[at], terms.of_word[words[at]]
        seen, prior = term_features[term], priors[term]
        row.logit, row.support = logits[term], supports[term]
        row.count, row.first_place, row.text_length = seen.count, seen.first_place, seen.text_length
        row.rarity, row.uses, row.reach = prior.rarity, prior.uses, prior.reach
        row.left_pair_lift = prior.left_pair_lift
    return rows


@step
def describe_pairs(
    rows: Records,
    words: Indices,
    gaps: Flags,
    terms: Stems,
    priors: Records,
    pair_priors: Records,
    counts: Floats,
    supports: Floats,
) -> None:
    for at in range(len(words)):  # By itself, so that many reads of the large table overlap.
        prior = pair_priors[terms.pair_key[words[at]] >> np.uint64(64 - PAIR_BITS)]
        rows[at].pair_frequency, rows[at].pair_reach = prior.frequency, prior.reach
    for at in range(len(words)):
        row, word = rows[at], words[at]
        if terms.pair_key[word] == 0:
            continue
        pair, following = terms.pair_of_word[word], rows[at + 1]
        row.pair_count, row.pair_support = counts[pair], supports[pair]
        row.is_joined = gaps[word] & SPACE == 0
        row.is_broken = gaps[word] & (COMMA | COLON | OPENER) != 0
        row.next_right_pair_lift = priors[terms.of_word[word + 1]].right_pair_lift
        row.next_logit, row.next_count = following.logit, following.count
        row.next_rarity, row.next_support = following.rarity, following.support
        following.previous_logit = row.logit
        following.previous_pair_count, following.previous_pair_reach = (
            row.pair_count,
            row.pair_reach,
        )
        if terms.pair_key[word + 1] != 0:
            row.later_logit = rows[at + 2].logit


@step
def describe_sentences(
    rows: Records,
    words: Indices,
    bounds: Ints,
    candidates: Ints,
    outline: Outline,
    content: Records,
    scores: Floats,
    summary_lengths: Floats,
) -> None:
    for slot, sentence in enumerate(candidates.ravel()):
        text, first, stop = slot // candidates.shape[1], bounds[slot], bounds[slot + 1]
        score, best_score = scores[sentence], scores[candidates[text, 0]]
        place, density = outline.sentences[sentence].place, content[sentence].mean_chance
        for at in between(first, stop):
            row = rows[at]
            row.offset, row.words_left = at - first, stop - 1 - at
            row.quoted = outline.is_quoted[words[at]]
            row.sentence_score, row.sentence_place, row.sentence_density = score, place, density
            row.best_score, row.summary_length = best_score, summary_lengths[text]


@step
def chances(logits: Floats, pair_keys: Keys, words: Indices) -> Floats:
    """Turn the network's outputs into chances. A word without a pair has none of being paired."""
    rows = sigmoid(logits)
    for at in range(len(words)):
        rows[PAIRED, at] *= np.float32(pair_keys[words[at]] != 0)
    return rows
