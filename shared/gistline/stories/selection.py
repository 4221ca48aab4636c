"""Chooses a title and a lead, and then the sentences that add the most for their length."""

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, kernel, step
from gistline.stories.coverage import (
    NONE,
    OPENING,
    UNSAID,
    Coverage,
    StoryLines,
    coverage_of,
    gain_of,
    place_of,
    risk_of,
    say,
)
from gistline.stories.fitness import CERTAIN, LEAST_WORTH, MOST_RISK
from gistline.stories.lexicon import Stemmed

_OVERHEAD = 6  # Words that each sentence costs on top, or a short teaser would seem a bargain.
_BASE_WORTH, _BASE_MAIN = 20, 5  # Are added to the editor's chances.
# A sentence is a repeat if this share of its stems has been said. Less will do for one that tells
# the main news of its own article, since that is likely the lead again in other words.
_REPEAT, _REPEAT_OF_MAIN = 0.5, 0.22
_LEEWAY, _LEEWAY_FOR_UPDATES = 0.15, 0.5  # By which a digest may run over.


@kernel
def select(
    words: Stemmed, lines: StoryLines, freshness: Floats, budget: int
) -> tuple[int, NDArray[np.int64]]:
    """Return the title's line, and the place of each line in the digest, or UNSAID."""
    coverage = coverage_of(words, lines)
    title, line = _title(coverage, lines, freshness), _lead(coverage, lines, freshness, budget)
    opening = NONE if line == NONE else place_of(lines, line)
    room, told = budget, 0
    while line != NONE:
        place = place_of(lines, line)
        while coverage.places[line] == UNSAID:  # With all that it leans on.
            say(coverage, line, OPENING if place == opening else place)
            room, told = (
                room - int(np.int64(lines.passages[line].length)),
                told | lines.updates[line],
            )
            line -= lines.passages[line].back
        line = _next(coverage, lines, room, budget, told)
    return title, coverage.places


@step
def _judge(coverage: Coverage, lines: StoryLines, line: int) -> tuple[float, int, int, bool]:
    """Of a line with all that it still needs: the value, length and risk, and if it is a repeat.

    The length is 0 if it can't be used.
    """
    total, length, worst, is_repeat = 0.0, 0, 0, False
    while coverage.places[line] == UNSAID:
        passage, risk = lines.passages[line], risk_of(coverage, lines, line)
        if lines.is_outdated[line] or not passage.length:
            return 0.0, 0, 0, True
        gain, stems, said = gain_of(coverage, line)
        total += gain * (_BASE_WORTH + passage.worth) * max(0.1, 1 - risk / CERTAIN)
        length, worst = length + int(np.int64(passage.length)), max(worst, risk)
        stricter = (_REPEAT - _REPEAT_OF_MAIN) * np.sqrt(passage.main / CERTAIN)
        is_repeat |= said >= (_REPEAT - stricter) * stems
        if not passage.back:
            break
        line -= passage.back
    return total / (length + _OVERHEAD), length, worst, is_repeat


@step
def _title(coverage: Coverage, lines: StoryLines, freshness: Floats) -> int:
    best, best_value = 0, 0.0
    for article in range(len(freshness)):
        line = int(np.int64(lines.first_of_article[article]))
        gain, stems, _ = gain_of(coverage, line)
        value = gain / (stems + 4) * freshness[article] * (1e-6 if lines.is_outdated[line] else 1)
        if value > best_value:
            best, best_value = line, value
    return best


@step
def _lead(coverage: Coverage, lines: StoryLines, freshness: Floats, budget: int) -> int:
    """It tells the main news, and stands alone if any line does."""
    best, best_merit = NONE, (False, -1.0)
    for article in range(len(freshness)):
        for line in range(lines.first_of_article[article], lines.first_of_article[article + 1]):
            value, length, risk, _ = _judge(coverage, lines, line)
            value *= (_BASE_MAIN + lines.passages[line].main) * freshness[article]
            value /= max(1.0, length / budget) ** 2 * (2 if lines.passages[line].back else 1)
            if length and (risk <= MOST_RISK, value) > best_merit:
                best, best_merit = line, (risk <= MOST_RISK, value)
    return best


@step
def _next(coverage: Coverage, lines: StoryLines, room: int, budget: int, told: int) -> int:
    """A newer figure comes first. Other lines have to end nearer the budget than stopping does."""
    best, best_merit = NONE, (False, 0.0)
    for line in range(len(lines.passages)):
        passage, is_update = lines.passages[line], lines.updates[line] & ~told != 0
        most = min(2 * room, room + _LEEWAY * budget)
        if is_update:
            most = room + _LEEWAY_FOR_UPDATES * budget
        elif passage.length > most or (passage.worth < LEAST_WORTH and 2 * room < budget):
            continue
        value, length, risk, is_repeat = _judge(coverage, lines, line)
        is_fit = 0 < length <= most and (is_update or (risk <= MOST_RISK and not is_repeat))
        if is_fit and (is_update, value) > best_merit:
            best, best_merit = line, (is_update, value)
    return best
