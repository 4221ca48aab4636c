"""Says how well each set of candidates would stand alone, and orders a longer summary."""

from collections.abc import Collection, Iterator

import numpy as np

from gistline.compiled import Floats, Ints, Records, step
from gistline.ranking.editor.markup import NONE
from gistline.ranking.editor.reading import Review
from gistline.ranking.editor.risks import faults_of, unmet_chances
from gistline.ranking.offset.prices import LEAST_MAIN
from gistline.ranking.offset.sets import CANDIDATES, MEMBERSHIP, NEWEST, PARENT

_FAVOUR = 100  # More than any claim or fault.


@step
def describe_standing(sets: Records, candidates: Ints, review: Review) -> None:
    remarks = review.remarks
    choices, ordered = np.empty(MEMBERSHIP.shape, np.float32), np.empty(CANDIDATES, np.int32)
    title_words = np.empty(len(PARENT), np.int32)
    for text in range(len(sets)):
        listed, rows = candidates[text], sets[text]
        count, best, all_title_words = 0, LEAST_MAIN, 0
        while count < CANDIDATES and listed[count] != NONE:
            place = 0
            for other in listed:
                place += NONE < other < listed[count]
            ordered[place] = listed[count]
            for at in range(len(PARENT)):
                choices[place, at] = MEMBERSHIP[count, at]
            best = max(best, remarks[listed[count]].main)
            all_title_words |= remarks[listed[count]].title_words
            count += 1
        own = ordered[:count]
        faults = faults_of(choices, own, unmet_chances(review, own), review, True)
        for at in range(len(rows)):
            row, parent = rows[at], PARENT[at]
            if row.sentences > 0:
                remark = remarks[listed[NEWEST[at]]]
                row.faults, row.main, row.worth = faults[at], remark.main / best, remark.worth
                title_words[at] = remark.title_words
                if parent != NONE:
                    row.main = max(row.main, rows[parent].main)
                    row.worth += rows[parent].worth
                    title_words[at] |= title_words[parent]
                if all_title_words:
                    row.title_share = _bits_in(title_words[at]) / _bits_in(all_title_words)


@step
def _bits_in(number: int) -> int:
    count = 0
    while number:
        number, count = number & (number - 1), count + 1
    return count


def in_turn(
    review: Review, listed: Ints, favoured: Collection[int], claims: Floats
) -> Iterator[int]:
    """Order sentences, the favoured first, so that however many are taken, few of them dangle."""
    unmet, choices = unmet_chances(review, listed), np.eye(len(listed), dtype=np.float32)
    values = claims[listed] + [_FAVOUR * (each in favoured) for each in listed.tolist()]
    for _ in listed:
        best = int((values - faults_of(choices, listed, unmet, review, True)).argmax())
        choices[best], values[best] = 1, -np.inf
        yield listed.item(best)
