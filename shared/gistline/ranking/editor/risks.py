"""How likely each sentence of a choice is to be sent back, given the others that are chosen."""

from typing import NamedTuple

import numpy as np

from gistline.compiled import Floats, Ints, kernel, step
from gistline.ranking.editor.furniture import BODY
from gistline.ranking.editor.leaning import (
    BY_NAME,
    BY_POINTER,
    BY_PRONOUN,
    WHOLE,
)
from gistline.ranking.editor.markup import NONE
from gistline.ranking.editor.mending import best_support, mending
from gistline.ranking.editor.reading import Review

BROKEN = 5  # The faults that half a quotation counts for, or a claim without its denial.
_GLARING = 2.5  # Those of a loose pronoun, or of an opening such as "But" or "The firm".


@kernel
def unmet_chances(review: Review, listed: Ints) -> Floats:
    """For each need of some sentences, give the chance that each of those leaves it unmet."""
    marks, remarks, needs, _, table = review
    count = 0
    for sentence in listed:
        count += remarks[sentence].last_need - remarks[sentence].first_need
    unmet, row = np.empty((count, len(listed)), np.float32), 0
    for sentence in listed:
        for at in range(remarks[sentence].first_need, remarks[sentence].last_need):
            for other in range(len(listed)):
                unmet[row, other] = 1 - mending(marks, remarks, needs[at], listed[other], table)
            row += 1
    return unmet


@kernel
def faults_of(
    choices: Floats, listed: Ints, unmet: Floats, review: Review, is_weighted: bool
) -> Floats:
    """Return how many faults to expect in each choice.

    `listed` is in the text's order. `choices` has a row for each of them, with a 1 for each choice
    that holds it, so that the inner loops run along the choices. Weighted, a doubtful fault counts
    for less than its chance, since readers forgive those, and a glaring one for more.
    """
    width, row = choices.shape[1], 0
    faults, left = np.zeros(width, np.float32), np.empty(width, np.float32)
    for slot in range(len(listed)):
        remark = review.remarks[listed[slot]]
        furniture = remark.furniture * remark.furniture if is_weighted else remark.furniture
        for at in range(width):
            faults[at] += furniture * choices[slot, at]
        for partner in (remark.partner_before, remark.partner_after):
            if partner != listed[slot]:
                _add_unless(partner, listed, choices, slot, faults)
        for need in range(remark.first_need, remark.last_need):
            chance, kind = review.needs[need].chance, review.needs[need].kind
            is_near, is_opening = kind < BY_POINTER, review.needs[need].word == remark.first
            if is_weighted:
                is_glaring = kind == BY_PRONOUN or (is_opening and WHOLE < kind < BY_NAME)
                chance *= chance * np.float32(_GLARING if is_glaring else 1)
            for at in range(width):
                left[at] = 1
            for other in range(slot):
                own = unmet[row, other]
                floor = own * np.float32(is_near)  # The nearest sentence takes a near reference.
                for at in range(width):
                    mended = max(min(left[at], own), floor)
                    left[at] += choices[other, at] * (mended - left[at])
            for at in range(width):
                faults[at] += chance * left[at] * choices[slot, at]
            row += 1
    return faults


@step
def _add_unless(partner: int, listed: Ints, choices: Floats, slot: int, faults: Floats) -> None:
    found = NONE
    for other in range(len(listed)):
        found = other if listed[other] == partner else found
    for at in range(len(faults)):
        is_missing = found == NONE or choices[found, at] == 0
        faults[at] += np.float32(BROKEN * is_missing) * choices[slot, at]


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
        alone[sentence] = supported[sentence] = _faults_in(pair[1:], review)
        for at in range(remark.first_need, remark.last_need):
            pair[0] = best_support(marks, remarks, needs[at], table)
            if pair[0] != NONE and pair[0] != support[sentence]:
                faults = _faults_in(pair, review) - alone[pair[0]]
                if faults < supported[sentence]:
                    support[sentence], supported[sentence] = pair[0], max(faults, 0)
    return Standing(alone, support, supported)


@step
def _faults_in(listed: Ints, review: Review) -> float:
    whole = np.ones((len(listed), 1), np.float32)
    return float(faults_of(whole, listed, unmet_chances(review, listed), review, False)[0])
