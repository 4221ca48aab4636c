"""Shortlists the best sentences of each text with those that they lean on, and no near copies."""

import numpy as np

from gistline.compiled import Floats, Indices, Ints, Records, between, edges, kernel, step
from gistline.ranking.editor.furniture import BODY, FRAGMENT
from gistline.ranking.editor.markup import NONE
from gistline.ranking.editor.mending import best_support, mending
from gistline.ranking.editor.reading import Review
from gistline.text.layout import Layout

_NEAR_COPY = 0.8  # The share of the longer sentence's words that the other has too.
_LARGEST_GROUP = 3  # A sentence and its supports.


@kernel
def shortlist(
    layout: Layout, term_of_word: Indices, words: Records, review: Review, claims: Floats, size: int
) -> Ints:
    """Return `size` sentences for each text, padded with NONE. The highest claims come first."""
    lists = np.full((len(layout.first_sentence) - 1, size), NONE, np.int32)
    is_open = np.empty(len(claims), np.bool_)
    for sentence in range(len(claims)):
        is_open[sentence] = review.remarks[sentence].grade == BODY
    marked_by = np.full(len(words), NONE, np.int32)
    for text in range(len(lists)):
        listed, count = lists[text], 0
        first, stop = edges(layout.first_sentence, text)
        for _ in range(8 * size):  # Bounded, so that a text of near copies stays linear.
            best = _best_open(first, stop, claims, is_open)
            if best == NONE or count == size:
                break
            is_open[best] = False
            if not _is_near_copy(best, listed[:count], layout, term_of_word, words, marked_by):
                count = _add_with_supports(best, listed, count, review)
                for at in range(count):
                    is_open[listed[at]] = False
    return lists


@step
def _add_with_supports(sentence: int, listed: Ints, count: int, review: Review) -> int:
    """Return the new count. A group without room stays out, unless the list is all but empty."""
    room, at, filled = min(count + _LARGEST_GROUP, len(listed)), count, count + 1
    listed[count] = sentence
    while at < filled:
        support = _missing_support(listed[at], listed[:filled], review)
        if support == NONE:
            at += 1
        elif filled < room:
            listed[filled], filled = support, filled + 1
        else:
            kept = count + (count < 2)
            listed[kept:filled] = NONE
            return kept
    return filled


@step
def _missing_support(sentence: int, listed: Ints, review: Review) -> int:
    marks, remarks, needs, _, table = review
    remark = remarks[sentence]
    for partner in (remark.partner_before, remark.partner_after):
        if partner != NONE and remarks[partner].grade <= FRAGMENT and not _has(listed, partner):
            return int(np.int64(partner))
    for at in range(remark.first_need, remark.last_need):
        need = needs[at]
        if need.chance > 0.5:
            met = 0.0
            for other in listed:
                met = max(met, mending(marks, remarks, need, other, table))
            if met < 0.5:
                support = best_support(marks, remarks, need, table)
                if support != NONE and not _has(listed, support):
                    return support
    return NONE


@step
def _has(listed: Ints, sentence: int) -> bool:
    count = 0
    for each in listed:
        count += each == sentence
    return count > 0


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


@step
def sort_by_score(candidates: Ints, scores: Floats) -> None:
    for text in range(len(candidates)):
        listed = candidates[text]
        for stop in range(1, len(listed)):
            at = stop
            while at and listed[at] != NONE and scores[listed[at]] > scores[listed[at - 1]]:
                listed[at], listed[at - 1] = listed[at - 1], listed[at]
                at -= 1
