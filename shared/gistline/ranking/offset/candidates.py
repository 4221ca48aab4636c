"""Shortlists the best-scoring sentences of each text, leaving out furniture and near copies."""

import numpy as np

from gistline.compiled import Floats, Indices, Ints, Records, between, edges, kernel, step
from gistline.ranking.offset.furniture import BODY
from gistline.text.layout import Layout

NONE = -1
_NEAR_COPY = 0.8  # The share of the longer sentence's words that the other has too.


@kernel
def shortlist(
    layout: Layout, term_of_word: Indices, words: Records, grades: Ints, scores: Floats, size: int
) -> Ints:
    """Return `size` sentences for each text, the best first, padded with NONE."""
    lists = np.full((len(layout.first_sentence) - 1, size), NONE, np.int32)
    is_open = grades == BODY
    marked_by = np.full(len(words), NONE, np.int32)
    for text in range(len(lists)):
        count = 0
        for _ in range(8 * size):  # Bounded, so that a text of near copies stays linear.
            best = _best_open(
                layout.first_sentence[text], layout.first_sentence[text + 1], scores, is_open
            )
            if best == NONE or count == size:
                break
            is_open[best] = False
            if not _is_near_copy(best, lists[text, :count], layout, term_of_word, words, marked_by):
                lists[text, count] = best
                count += 1
    return lists


@step
def _best_open(first: int, stop: int, scores: Floats, is_open: np.ndarray) -> int:
    best, best_score = NONE, -np.inf
    for sentence in range(first, stop):
        if is_open[sentence] and scores[sentence] > best_score:
            best, best_score = sentence, scores[sentence]
    return best


@step
def _is_near_copy(
    sentence: int,
    others: Ints,
    layout: Layout,
    term_of_word: Indices,
    words: Records,
    marked_by: Ints,
) -> bool:
    """Sentences that give different numbers are never copies."""
    first, stop = edges(layout.first_word, sentence)
    for word in between(first, stop):
        marked_by[term_of_word[word]] = sentence
    for at in range(len(others)):
        other = term_of_word[layout.first_word[others[at]] : layout.first_word[others[at] + 1]]
        if len(other) < _NEAR_COPY * (stop - first):
            continue
        shared = 0
        for word in between(0, len(other)):
            shared += marked_by[other[word]] == sentence
        if shared >= _NEAR_COPY * max(stop - first, len(other)):
            lost_numbers = 0
            for word in range(len(other)):
                lost_numbers += (
                    marked_by[other[word]] != sentence and words[other[word]].is_number > 0
                )
            if not lost_numbers:
                return True
    return False
