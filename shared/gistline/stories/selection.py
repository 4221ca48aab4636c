"""Chooses a digest's sentences, greedily, to cover the concepts that the most articles have.

A concept is a stem, or a pair of neighbouring words that are not both stop words.
"""

from typing import NamedTuple

import numpy as np

from gistline.compiled import Bools, Floats, Indices, Ints, Records, between, kernel, step
from gistline.stories.lexicon import Stemmed
from gistline.text.vocabulary import number_distinct
from gistline.text.words import pair_key

MOST_UPDATES = 3

_NONE = -1
_LONE = 0.8  # Is taken off a concept's count, since one voice is no agreement.
_STEM_SHARE = 0.5  # Of a pair's weight.
_FOR_THE_BEST = 0.6  # What it adds to be the best sentence of one's own article.
_LENGTH_POWER = 0.8
_REPEAT = 0.5  # A sentence is one, if this share of its stems has been said.
_LEEWAY, _LEEWAY_FOR_UPDATES = 0.15, 0.5  # By which a digest may run over.


class Lines(NamedTuple):
    """Of each article, the title and then the passages."""

    first_word: Ints
    first_of_article: Ints
    passages: Records
    is_outdated: Bools
    updates: Ints


class _Progress(NamedTuple):
    concepts: Indices  # Two for each word: its stem, and its pair with the next. 0 is none.
    bounds: Ints  # Of each line's concepts.
    weights: Floats  # Of each concept; zero once it has been said.
    is_chosen: Bools


@kernel
def select(words: Stemmed, lines: Lines, freshness: Floats, budget: int) -> tuple[int, Ints]:
    """Return the title's line, and the digest's lines in the order in which they were chosen."""
    progress = _begin(words, lines)
    title, line = _title_and_lead(progress, lines, freshness, budget)
    chosen, count, room, told = np.empty(len(lines.passages), np.int32), 0, budget, 0
    while line != _NONE:
        first = count
        while not progress.is_chosen[line]:  # With all that it leans on.
            progress.is_chosen[line], chosen[count] = True, line
            for at in between(progress.bounds[line], progress.bounds[line + 1]):
                progress.weights[progress.concepts[at]] = 0
            room, told = room - lines.passages[line].length, told | lines.updates[line]
            count, line = count + 1, line - lines.passages[line].back
        for at in range((count - first) // 2):
            chosen[first + at], chosen[count - 1 - at] = chosen[count - 1 - at], chosen[first + at]
        line = _next(progress, lines, room, budget, told)
    return title, chosen[:count]


@step
def _begin(words: Stemmed, lines: Lines) -> _Progress:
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

    weights, last_line = np.zeros(len(first_seen), np.float32), np.full(len(first_seen), _NONE)
    for article in range(len(lines.first_of_article) - 1):
        title = lines.first_of_article[article]
        for line in range(title, lines.first_of_article[article + 1]):
            for at in between(bounds[line], bounds[line + 1]):
                concept = concepts[at]
                if last_line[concept] < title:  # The title and the first sentence count twice.
                    count = (2 if line <= title + 1 else 1) - _LONE * (last_line[concept] == _NONE)
                    weights[concept] += count * (1.0 if at % 2 else _STEM_SHARE)
                concepts[at] *= last_line[concept] != line
                last_line[concept] = line
    weights[0] = 0
    return _Progress(concepts, bounds, weights, np.zeros(len(lines.passages), np.bool_))


@step
def _weigh(progress: _Progress, line: int) -> tuple[float, int, int]:
    """Return the weight of what a line would add, its stems, and how many of those are new."""
    gain, stems, new = 0.0, 0, 0
    for at in range(progress.bounds[line], progress.bounds[line + 1], 2):
        stem, pair = progress.concepts[at], progress.concepts[at + 1]
        gain += progress.weights[stem] + progress.weights[pair]
        stems, new = stems + (stem != 0), new + (progress.weights[stem] > 0)
    return gain, stems, new


@step
def _value(progress: _Progress, lines: Lines, line: int) -> tuple[float, int, bool]:
    """Of a line with all that it still needs: the value, the length, and whether it repeats."""
    total, length, repeats = 0.0, 0, False
    while not progress.is_chosen[line]:
        passage = lines.passages[line]
        if lines.is_outdated[line] or not passage.length:
            return -1.0, 0, True
        gain, stems, new = _weigh(progress, line)
        total += gain * (1 + _FOR_THE_BEST / passage.rank)
        length, repeats = length + passage.length, repeats or new <= (1 - _REPEAT) * stems
        if not passage.back:
            break
        line -= passage.back
    return (total / length**_LENGTH_POWER, length, repeats) if length else (-1.0, 0, True)


@step
def _title_and_lead(
    progress: _Progress, lines: Lines, freshness: Floats, budget: int
) -> tuple[int, int]:
    """The lead is the first sentence of one of the articles, unless all of those are outdated."""
    title, best_title, lead, best_lead = 0, 0.0, _NONE, (False, -1.0)
    for article in range(len(freshness)):
        first = int(np.int64(lines.first_of_article[article]))
        gain, stems, _ = _weigh(progress, first)
        value = gain / (stems + 4) * freshness[article] * (1e-6 if lines.is_outdated[first] else 1)
        if value > best_title:
            title, best_title = first, value
        for line in range(first + 1, lines.first_of_article[article + 1]):
            value, length, _ = _value(progress, lines, line)
            merit = (line == first + 1, value * freshness[article] / max(1.0, length / budget) ** 2)
            if length and merit > best_lead:
                lead, best_lead = line, merit
    return title, lead


@step
def _next(progress: _Progress, lines: Lines, room: int, budget: int, told: int) -> int:
    """A newer figure comes first. Other lines have to end nearer the budget than stopping does."""
    best, best_merit = _NONE, (False, 0.0)
    for line in range(len(lines.passages)):
        is_update = lines.updates[line] & ~told != 0
        most = (
            room + _LEEWAY_FOR_UPDATES * budget
            if is_update
            else min(2 * room, room + _LEEWAY * budget)
        )
        if lines.passages[line].length <= most:
            value, length, repeats = _value(progress, lines, line)
            if (
                0 < length <= most
                and (is_update or not repeats)
                and (is_update, value) > best_merit
            ):
                best, best_merit = line, (is_update, value)
    return best
