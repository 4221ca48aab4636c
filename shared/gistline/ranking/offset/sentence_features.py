"""Features for scoring each sentence: what it holds of the likely summary, and its neighbours."""

import numpy as np

from gistline.compiled import Floats, Ints, Records, between, edges, step
from gistline.ranking.offset.network import features
from gistline.ranking.offset.stems import Stems
from gistline.text.layout import Layout

CONTENT = features("""
    chance mean_chance best_chance rare_chance fresh_chance fresh_rare_chance opening_chance
    fresh_share echo_share centrality pairs_seen_before pairs_seen_after pair_chance
""")
CONTEXT = features("""
    text_sentences text_chance summary_length relative_place chance_share density_share
    previous_chance previous_mean_chance previous_quoted previous_is_furniture previous_echo
    next_chance next_mean_chance next_quoted next_is_furniture next_opener next_echo
    chance_covered_before
""")
_OPENING_WORDS = 5


@step
def content_features(
    layout: Layout, terms: Stems, words: Records, chances: Floats, pair_counts: Floats
) -> Records:
    """`words` are the terms' features, and `chances` their chances of being in the summary."""
    rows = np.zeros(len(layout.first_word) - 1, CONTENT)
    last_holder = np.full(len(words), -1, np.int32)
    pairs_seen = np.zeros(len(pair_counts), np.float32)
    for sentence in range(len(rows)):
        first, stop = edges(layout.first_word, sentence)
        _weigh_terms(first, stop, sentence, terms, words, chances, last_holder, rows[sentence])
        _weigh_pairs(first, stop, terms, chances, pair_counts, pairs_seen, rows[sentence])
    return rows


@step
def _weigh_terms(
    first: int,
    stop: int,
    sentence: int,
    terms: Stems,
    words: Records,
    chances: Floats,
    last_holder: Ints,
    row: np.record,
) -> None:
    rarity, one = np.float32(1e-6), np.float32(1)
    plain = best = rare = fresh = fresh_rare = opening = novelty = echo = centrality = np.float32(0)
    for word in between(first, stop):
        term = terms.of_word[word]
        is_unsaid = np.float32(last_holder[term] != sentence)
        is_fresh = np.float32(last_holder[term] < 0)
        last_holder[term] = sentence
        chance, weight = chances[term] * is_unsaid, words[term].rarity * is_unsaid
        others = min(words[term].count - one, np.float32(8))
        rarity += weight
        plain += chance
        best = max(best, chance * weight)
        rare += chance * weight
        fresh += chance * is_fresh
        fresh_rare += chance * weight * is_fresh
        opening += chance * weight * np.float32(word - first < _OPENING_WORDS)
        novelty += weight * is_fresh
        echo += weight * is_fresh * min(others, one)
        centrality += weight * others
    row.chance, row.mean_chance, row.best_chance = plain, plain / max(stop - first, 1), best
    row.rare_chance, row.opening_chance = rare, opening
    row.fresh_chance, row.fresh_rare_chance = fresh, fresh_rare
    row.fresh_share, row.echo_share = novelty / rarity, echo / rarity
    row.centrality = centrality / rarity


@step
def _weigh_pairs(
    first: int,
    stop: int,
    terms: Stems,
    chances: Floats,
    counts: Floats,
    seen: Floats,
    row: np.record,
) -> None:
    before = after = 0
    chance = np.float32(0)
    for word in between(first, max(first, stop - 1)):
        pair = terms.pair_of_word[word]
        before += seen[pair] > 0
        seen[pair] += np.float32(1)
        after += seen[pair] < counts[pair]
        chance += chances[terms.of_word[word]] * chances[terms.of_word[word + 1]]
    row.pairs_seen_before, row.pairs_seen_after = (
        before / max(stop - first, 1),
        after / max(stop - first, 1),
    )
    row.pair_chance = chance


@step
def context_features(
    layout: Layout, terms: Stems, words: Records, outline: Records, content: Records
) -> Records:
    rows = np.zeros(len(content), CONTEXT)
    for text in range(len(layout.first_sentence) - 1):
        first, stop = edges(layout.first_sentence, text)
        total = best = densest = 1e-6
        for sentence in range(first, stop):
            rows[sentence].chance_covered_before = total
            total += content[sentence].fresh_chance
            best = max(best, content[sentence].rare_chance)
            densest = max(densest, _density(outline[sentence], content[sentence]))
        has_words = terms.first_of_text[text] < terms.first_of_text[text + 1]
        for sentence in range(first, stop):
            row = rows[sentence]
            row.text_sentences, row.text_chance = stop - first, total
            row.summary_length = words[terms.first_of_text[text]].summary_length if has_words else 0
            row.relative_place = (sentence - first) / (stop - first)
            row.chance_covered_before /= total
            row.chance_share = content[sentence].rare_chance / best
            row.density_share = _density(outline[sentence], content[sentence]) / densest
            if sentence > first:
                _join_neighbours(sentence - 1, sentence, outline, content, rows)
    return rows


@step
def _density(outline: np.record, content: np.record) -> float:
    return float(content.chance / (outline.length + 20))


@step
def _join_neighbours(one: int, two: int, outline: Records, content: Records, rows: Records) -> None:
    earlier, later = rows[one], rows[two]
    later.previous_chance, earlier.next_chance = content[one].rare_chance, content[two].rare_chance
    later.previous_mean_chance = content[one].mean_chance
    earlier.next_mean_chance = content[two].mean_chance
    later.previous_quoted, earlier.next_quoted = outline[one].quoted, outline[two].quoted
    later.previous_is_furniture = outline[one].is_furniture
    earlier.next_is_furniture = outline[two].is_furniture
    later.previous_echo = content[one].pairs_seen_before
    earlier.next_echo = content[two].pairs_seen_before
    earlier.next_opener = outline[two].opener
