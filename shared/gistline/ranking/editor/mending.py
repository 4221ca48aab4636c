"""Says which earlier sentences would supply what another one needs."""

import numpy as np

from gistline.compiled import Records, kernel, step
from gistline.ranking.editor.clues import MENDING, Clues, chance_of, weigh
from gistline.ranking.editor.furniture import BODY, FRAGMENT
from gistline.ranking.editor.leaning import BY_LINK, BY_NAME, BY_POINTER
from gistline.ranking.editor.markup import NONE

_LEAST_SUPPORT = 0.3


@kernel
def mending_clues(marks: Records, remarks: Records, need: np.record, other: int) -> Clues:
    remark, earlier = remarks[need.sentence], remarks[other]
    first = NONE if need.head == NONE else marks[need.head].first
    holding = 0  # 1 if it has the word, and 2 if it is the first to.
    for word in range(earlier.first, earlier.stop):
        holding |= marks[word].first == first
    holding += earlier.first <= first < earlier.stop
    is_known = first != NONE and first < remark.first
    distance, place = min(max(remark.place - earlier.place, 1), 4), min(earlier.place, 2)
    is_speech = 2 * earlier.quoted > earlier.stop - earlier.first
    relation = 16 * holding + 8 * is_known + distance
    kind = np.int64(1024) * need.kind
    return (
        kind + relation,
        kind + 4 * relation + place,
        kind + 4 * relation + 2 * (other == remark.anchor) + is_speech,
        kind + 8 * holding + 4 * is_known + int(4 * earlier.main),
        kind + 8 * distance + 2 * min(earlier.capitals, 3) + remark.opens_line,
        marks[need.word].key * (need.kind != BY_NAME) + kind + 4 * min(distance, 2) + holding,
    )


@step
def mending(marks: Records, remarks: Records, need: np.record, other: int, table: Records) -> float:
    """Return the chance that a need is met by another sentence of its text."""
    remark = remarks[need.sentence]
    is_connective = need.kind == BY_LINK and need.word == remark.first
    if other >= need.sentence or (is_connective and other != remark.previous):
        return 0.0
    chance = chance_of(weigh(table, MENDING, mending_clues(marks, remarks, need, other))[0])
    # Across a gap, a wrong guess gives a word another meaning, which is worse than none.
    is_across = need.kind < BY_POINTER and other != remark.previous
    return chance * chance if is_across else chance


@step
def best_support(marks: Records, remarks: Records, need: np.record, table: Records) -> int:
    """Return the sentence that is likeliest to meet a need, or NONE."""
    remark, best, best_chance = remarks[need.sentence], NONE, _LEAST_SUPPORT
    introducer = remark.previous if need.head == NONE else marks[marks[need.head].first].sentence
    for other in (remark.previous, introducer, remark.anchor):
        if other != NONE and remarks[other].grade <= (
            FRAGMENT if other == remark.previous else BODY
        ):
            chance = mending(marks, remarks, need, other, table)
            if chance > best_chance:
                best, best_chance = other, chance
    return best
