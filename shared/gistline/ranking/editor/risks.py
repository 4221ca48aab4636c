"""How likely each sentence of a choice is to be sent back, given the others that are chosen."""

from typing import NamedTuple

import numpy as np

from gistline.compiled import Floats, Ints, Records, kernel, step
from gistline.ranking.editor.furniture import BODY
from gistline.ranking.editor.leaning import BY_POINTER, best_support, mending
from gistline.ranking.editor.markup import NONE
from gistline.ranking.editor.reading import Review

LONGEST_LIST = 62  # A choice has a bit for each sentence on the list.
BROKEN = 5  # The faults that half a quotation counts for, or a claim without its denial.


class Ties(NamedTuple):
    """What the sentences on one list need of each other."""

    listed: Ints  # In the text's order.
    first_row: Ints  # Of each one's needs.
    unmet: Floats  # For each need and each sentence, the chance that this leaves it unmet.
    partners: np.ndarray  # The bits of the sentences that must come with each.


@step
def ties_among(review: Review, listed: Ints) -> Ties:
    marks, remarks, needs, _, table = review
    first_row, partners = np.zeros(len(listed) + 1, np.int32), np.zeros(len(listed), np.int64)
    for slot in range(len(listed)):
        remark = remarks[listed[slot]]
        first_row[slot + 1] = first_row[slot] + remark.last_need - remark.first_need
        for partner in (remark.partner_before, remark.partner_after):
            found = LONGEST_LIST  # No choice has this bit.
            for other in range(len(listed)):
                found = other if listed[other] == partner else found
            partners[slot] |= 1 << found
    unmet = np.ones((first_row[-1], len(listed)), np.float32)
    for slot in range(len(listed)):
        for row in range(first_row[slot], first_row[slot + 1]):
            need = needs[remarks[listed[slot]].first_need + row - first_row[slot]]
            for other in range(slot):
                unmet[row, other] -= mending(marks, remarks, need, listed[other], table)
    return Ties(listed, first_row, unmet, partners)


@step
def risk_in(choice: int, slot: int, ties: Ties, remarks: Records, needs: Records) -> float:
    """Return how many faults to expect in one sentence of a choice."""
    remark, first_row = remarks[ties.listed[slot]], ties.first_row[slot]
    risk = remark.furniture + BROKEN * (ties.partners[slot] & ~choice != 0)
    for row in range(first_row, ties.first_row[slot + 1]):
        need = needs[remark.first_need + row - first_row]
        unmet = np.float32(1)
        for other in range(slot - 1, NONE, -1):
            if choice >> other & 1:
                unmet = min(unmet, ties.unmet[row, other])
                if need.kind < BY_POINTER:  # Any sentence in between would take the reference.
                    break
        risk += need.chance * unmet
    return float(risk)


class Standing(NamedTuple):
    """For each sentence, how many faults to expect. It is infinite for furniture."""

    alone: Floats
    support: Ints  # The one sentence that helps it most, or NONE.
    supported: Floats  # With that one before it.


@kernel
def standing_of(review: Review) -> Standing:
    """Judge sentences one by one, for a digest that takes them from several texts."""
    marks, remarks, needs, _, table = review
    alone, supported = np.full((2, len(remarks)), np.inf, np.float32)
    support, pair = np.full(len(remarks), NONE, np.int32), np.empty(2, np.int32)
    for sentence in range(len(remarks)):
        remark = remarks[sentence]
        if remark.grade != BODY:
            continue
        pair[1] = sentence
        alone[sentence] = risk_in(1, 0, ties_among(review, pair[1:]), remarks, needs)
        supported[sentence] = alone[sentence]
        for at in range(remark.first_need, remark.last_need):
            pair[0] = best_support(marks, remarks, needs[at], table)
            if pair[0] != NONE and pair[0] != support[sentence]:
                risk = risk_in(0b11, 1, ties_among(review, pair), remarks, needs)
                if risk < supported[sentence]:
                    support[sentence], supported[sentence] = pair[0], risk
    return Standing(alone, support, supported)
