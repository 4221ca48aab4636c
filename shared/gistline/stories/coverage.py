"""What a story's lines say, and how much of that a digest has yet to cover.

A concept is a stem, or a pair of neighbouring words that are not both stop words. It weighs more
for each article that has it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Bools, Floats, Indices, Ints, Records, between, step
from gistline.stories.fitness import CERTAIN
from gistline.stories.lexicon import Stemmed
from gistline.text.vocabulary import number_distinct
from gistline.text.words import pair_key

NONE = -1
UNSAID = 1 << 62
OPENING = -1  # The place of the lead.

_LONE = 0.1  # What the first article counts for, since one voice is no agreement.
_STEM_SHARE = 0.5  # Of a pair's weight.


class StoryLines(NamedTuple):
    """Of each article, the title and then the passages."""

    first_word: Ints
    first_of_article: Ints
    passages: Records
    is_outdated: Bools
    updates: Ints  # A bit for each subject whose newest figure it gives.


class Coverage(NamedTuple):
    concepts: Indices  # Two for each word: its stem, and its pair with the next. 0 is none.
    bounds: Ints  # Of each line's concepts.
    weights: Floats  # Of each concept; zero once it has been said.
    said_at: NDArray[np.int64]  # Of each concept, the first place that has it.
    places: NDArray[np.int64]  # Of each line in the digest. They sort, but don't count.


@step
def coverage_of(words: Stemmed, lines: StoryLines) -> Coverage:
    keys, bounds = np.zeros(2 * len(words.keys) + 2, np.uint64), np.empty_like(lines.first_word)
    for line in range(len(bounds)):
        bounds[line] = 2 * lines.first_word[line] + 2
    for line in range(len(bounds) - 1):
        stop = lines.first_word[line + 1]
        for word in range(lines.first_word[line], stop):
            if words.weights[word]:
                keys[2 * word + 2] = words.keys[word]
            if word + 1 < stop and words.weights[word] + words.weights[word + 1]:
                keys[2 * word + 3] = pair_key(words.keys[word], words.keys[word + 1])
    concepts, first_seen, _ = number_distinct(keys, np.array([0, len(keys)], np.int32))

    weights, last_line = np.zeros(len(first_seen), np.float32), np.full(len(first_seen), NONE)
    for article in range(len(lines.first_of_article) - 1):
        title = lines.first_of_article[article]
        for line in range(title, lines.first_of_article[article + 1]):
            count = 2.0 if line == title else 1 + lines.passages[line].main / CERTAIN
            for at in between(bounds[line], bounds[line + 1]):
                concept = concepts[at]
                if last_line[concept] < title:
                    share = 1.0 if at % 2 else _STEM_SHARE
                    weights[concept] += share * (_LONE if last_line[concept] == NONE else count)
                concepts[at] *= last_line[concept] != line  # Once in a line is enough.
                last_line[concept] = line
    weights[0] = 0
    said_at, places = np.full(len(weights), UNSAID), np.full(len(lines.passages), UNSAID)
    return Coverage(concepts, bounds, weights, said_at, places)


@step
def say(coverage: Coverage, line: int, place: int) -> None:
    coverage.places[line] = place
    for at in between(coverage.bounds[line], coverage.bounds[line + 1]):
        concept = coverage.concepts[at]
        coverage.weights[concept] = 0
        coverage.said_at[concept] = min(coverage.said_at[concept], place)


@step
def gain_of(coverage: Coverage, line: int) -> tuple[float, int, int]:
    """Return the weight of what a line would add, its stems, and how many of those were said."""
    gain, stems, said = 0.0, 0, 0
    for at in range(coverage.bounds[line], coverage.bounds[line + 1], 2):
        stem, pair = coverage.concepts[at], coverage.concepts[at + 1]
        gain += coverage.weights[stem] + coverage.weights[pair]
        stems, said = stems + (stem != 0), said + (stem != 0 and coverage.weights[stem] == 0)
    return gain, stems, said


@step
def place_of(lines: StoryLines, line: int) -> int:
    """After the lead, sentences stand as far down as they did, each after what it leans on."""
    while lines.passages[line].back:
        line -= lines.passages[line].back
    return int(np.int64(lines.passages[line].start)) * len(lines.passages) + line


@step
def risk_of(coverage: Coverage, lines: StoryLines, line: int) -> int:
    """A word that it wants has to be in a sentence that will stand before it."""
    passage, risk = lines.passages[line], np.int64(lines.passages[line].risk)
    for want, more in (
        (passage.first_want, passage.first_want_risk),
        (passage.second_want, passage.second_want_risk),
    ):
        at = coverage.bounds[line + 1] - 2 * np.int64(want)
        stem = coverage.concepts[at] if more and at >= coverage.bounds[line] else 0
        risk += np.int64(more) * (not stem or coverage.said_at[stem] >= place_of(lines, line))
    return int(risk)
