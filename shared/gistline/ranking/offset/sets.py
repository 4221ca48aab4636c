"""Features for scoring whole sets of candidates, which are worth less where they overlap.

Every set is a smaller one, its parent, plus one newer candidate, so each builds on its parent.
"""

from itertools import combinations

import numpy as np

from gistline.compiled import Floats, Ints, Records, step
from gistline.ranking.editor.markup import NONE
from gistline.ranking.offset.network import features
from gistline.ranking.offset.vector_offset import cosine, dot

CANDIDATES = 8
LARGEST_SET = 4
ANY_SIZE = 0

# Each set's slots on the shortlist. The first sets are the candidates alone.
SETS = [slots for size in range(LARGEST_SET) for slots in combinations(range(CANDIDATES), size + 1)]
# One row for each slot, with a 1 for each set that holds it.
MEMBERSHIP = np.array([[slot in slots for slots in SETS] for slot in range(CANDIDATES)], np.float32)
PARENT = np.array([SETS.index(slots[:-1]) if slots[:-1] else NONE for slots in SETS], np.int32)
NEWEST = np.array([slots[-1] for slots in SETS], np.uint32)

SET = features("""
    sentences length shortest longest score lowest_score best_score
    first_place last_place places neighbours quoted first_opener wording fresh_chance
    offset_distance offset_cosine closest_pair
    summary_length length_excess word_hits pair_hits word_overlap pair_overlap
    word_f pair_f word_f_gap pair_f_gap
    faults main worth title_share
""")


@step
def describe_members(
    candidates: Ints, scores: Floats, outline: Records, content: Records
) -> Records:
    """Return a row of sets for each text. One that it lacks candidates for keeps 0 `sentences`."""
    sets = np.zeros((len(candidates), len(PARENT)), SET)
    for text in range(len(candidates)):
        listed, rows = candidates[text], sets[text]
        for at in range(len(rows)):
            sentence, parent = listed[NEWEST[at]], PARENT[at]
            if sentence == NONE:
                continue
            row, shape = rows[at], outline[sentence]
            if parent == NONE:
                row.best_score, row.first_place, row.shortest = scores[sentence], np.inf, np.inf
            else:
                rows[at] = rows[parent]
            row.sentences += np.float32(1)
            row.length += shape.length
            row.score += scores[sentence]
            row.places += shape.place
            row.quoted += shape.quoted
            row.wording += shape.wording
            row.fresh_chance += content[sentence].fresh_rare_chance
            row.lowest_score = scores[sentence]
            row.first_opener = shape.opener if shape.place < row.first_place else row.first_opener
            row.first_place = min(row.first_place, shape.place)
            row.last_place = max(row.last_place, shape.place)
            row.shortest, row.longest = (
                min(row.shortest, shape.length),
                max(row.longest, shape.length),
            )
            while parent != NONE:
                row.neighbours += np.float32(abs(listed[NEWEST[parent]] - sentence) == 1)
                parent = PARENT[parent]
    return sets


@step
def describe_vectors(
    sets: Records, candidates: Ints, outline: Records, vectors: Floats, targets: Floats
) -> None:
    """Measure each set's mean vector against the target, from the candidates' dot products."""
    products, cosines = np.zeros((2, CANDIDATES, CANDIDATES), np.float32)
    squares, on_target = np.zeros((2, len(PARENT)), np.float32)
    for text in range(len(sets)):
        listed, rows, target_square = (
            candidates[text],
            sets[text],
            dot(targets[text], targets[text]),
        )
        for slot in range(CANDIDATES):
            if listed[slot] == NONE:
                break
            vector, length = vectors[listed[slot]], max(outline[listed[slot]].length, 1)
            on_target[slot] = length * dot(vector, targets[text])
            squares[slot] = length * length * dot(vector, vector)
            for other in range(slot):
                product = (
                    length * outline[listed[other]].length * dot(vector, vectors[listed[other]])
                )
                products[slot, other] = product
                cosines[slot, other] = cosine(product, squares[slot], squares[other])

        for at in range(len(rows)):
            row, slot, parent = rows[at], NEWEST[at], PARENT[at]
            if row.sentences == 0:
                continue
            row.closest_pair = -1
            if parent != NONE:
                on_target[at], squares[at] = (
                    on_target[parent] + on_target[slot],
                    squares[parent] + squares[slot],
                )
                row.closest_pair = rows[parent].closest_pair
            while parent != NONE:
                squares[at] += np.float32(2) * products[slot, NEWEST[parent]]
                row.closest_pair = max(row.closest_pair, cosines[slot, NEWEST[parent]])
                parent = PARENT[parent]
            share = np.float32(1) / max(row.length, np.float32(1))
            square, product = squares[at] * share * share, on_target[at] * share
            row.offset_distance = np.sqrt(
                max(square - product - product + target_square, np.float32(0))
            )
            row.offset_cosine = cosine(product, square, target_square)


@step
def describe_hits(
    sets: Records, word_hits: Floats, pair_hits: Floats, summary_lengths: Floats
) -> None:
    """Add the ROUGE that each set should score, were every chance right."""
    for text in range(len(sets)):
        rows, words, pairs, wanted = (
            sets[text],
            word_hits[text],
            pair_hits[text],
            summary_lengths[text],
        )
        best_word_f = best_pair_f = np.float32(0)
        for at in range(len(rows)):
            row, slot, parent = rows[at], NEWEST[at], PARENT[at]
            if row.sentences == 0:
                continue
            row.summary_length, row.length_excess = wanted, row.length / wanted
            row.word_hits, row.pair_hits = words[at], pairs[at]
            row.word_f, row.pair_f = (
                words[at] / (row.length + wanted),
                pairs[at] / (row.length + wanted),
            )
            if parent != NONE:
                row.word_overlap = (
                    rows[parent].word_overlap + words[parent] + words[slot] - words[at]
                )
                row.pair_overlap = (
                    rows[parent].pair_overlap + pairs[parent] + pairs[slot] - pairs[at]
                )
            best_word_f, best_pair_f = max(best_word_f, row.word_f), max(best_pair_f, row.pair_f)
        for at in range(len(rows)):
            row = rows[at]
            row.word_f_gap, row.pair_f_gap = best_word_f - row.word_f, best_pair_f - row.pair_f


@step
def best_by_size(sets: Records, values: Floats) -> Ints:
    """Return each text's best set of each size, or its largest; under ANY_SIZE, the best of all.

    Unless it is asked for, one sentence is the last resort.
    """
    best = np.zeros((len(sets), 1 + LARGEST_SET), np.int32)
    for text in range(len(sets)):
        scores, own = values[text], best[text]
        for at in range(len(PARENT)):  # From the smallest sets up.
            size = int(sets[text, at].sentences)
            if size and (sets[text, own[size]].sentences < size or scores[at] > scores[own[size]]):
                for wanted in range(size, len(own)):
                    own[wanted] = at
        own[ANY_SIZE] = own[2]
        for size in range(3, len(own)):
            if scores[own[size]] > scores[own[ANY_SIZE]]:
                own[ANY_SIZE] = own[size]
    return best
