"""Says how well each set of candidates would stand alone, and orders a longer summary."""

import numpy as np

from gistline.compiled import Bools, Floats, Ints, Records, kernel, step
from gistline.ranking.editor.markup import NONE
from gistline.ranking.editor.reading import Review
from gistline.ranking.editor.risks import risk_in, ties_among
from gistline.ranking.offset.prices import LEAST_MAIN
from gistline.ranking.offset.sets import LARGEST_SET, SETS

_SIZES = np.array([len(slots) for slots in SETS], np.int32)
_SLOTS = np.array([[*slots, *[0] * (LARGEST_SET - len(slots))] for slots in SETS], np.int32)


@step
def describe_standing(sets: Records, candidates: Ints, review: Review) -> None:
    remarks, needs = review.remarks, review.needs
    places, ordered = np.empty((2, candidates.shape[1]), np.int32)
    for text in range(len(sets)):
        listed, count, best, title_words = candidates[text], 0, LEAST_MAIN, 0
        for slot in range(len(listed)):
            if listed[slot] != NONE:
                places[slot] = 0
                for other in listed:
                    places[slot] += NONE < other < listed[slot]
                ordered[places[slot]], count = listed[slot], count + 1
                best = max(best, remarks[listed[slot]].main)
                title_words |= remarks[listed[slot]].title_words
        ties = ties_among(review, ordered[:count])
        for at in range(len(_SIZES)):
            row, choice, held = sets[text, at], 0, 0
            if row.sentences == 0:
                continue
            for member in range(_SIZES[at]):
                choice |= 1 << places[_SLOTS[at, member]]
            for member in range(_SIZES[at]):
                slot = _SLOTS[at, member]
                remark = remarks[listed[slot]]
                row.faults += risk_in(choice, places[slot], ties, remarks, needs)
                row.main = max(row.main, remark.main / best)
                row.worth += remark.worth
                held |= remark.title_words
            row.title_share = _bits_in(held) / max(_bits_in(title_words), 1)


@step
def _bits_in(number: int) -> int:
    count = 0
    while number:
        number, count = number & (number - 1), count + 1
    return count


@kernel
def in_turn(review: Review, listed: Ints, is_favoured: Bools, claims: Floats) -> Ints:
    """Order sentences, the favoured first, so that however many are taken, few of them dangle."""
    ties, order, choice = ties_among(review, listed), np.empty(len(listed), np.int32), 0
    owed = 0  # The partners of those that were taken.
    for turn in range(len(listed)):
        best, best_value = 0, -np.inf
        for slot in range(len(listed)):
            if not choice >> slot & 1:
                risk = risk_in(choice | 1 << slot, slot, ties, review.remarks, review.needs)
                value = (
                    claims[listed[slot]] - risk + 100 * (is_favoured[slot] + 2 * (owed >> slot & 1))
                )
                if value > best_value:
                    best, best_value = slot, value
        order[turn], choice, owed = listed[best], choice | 1 << best, owed | ties.partners[best]
    return order
