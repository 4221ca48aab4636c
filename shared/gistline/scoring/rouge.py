"""ROUGE (Lin 2004), equal to the rouge-score package's: for reports, the oracle and training."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, Ints, bounds_of, edges, kernel, step
from gistline.errors import TooLargeError
from gistline.messages import Rouge, Score
from gistline.scoring.stems import stem

_MOST_WORD_PAIRS = 250_000_000  # Time and memory grow with this product.
_MOST_COUNTS = 20_000_000  # One for each sentence and each of the reference's words.
_LONGEST_STEMMED = 100  # Letters. The stemmer is slow on longer words, and its cache keeps them.
_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789"
_REST_TO_SPACE = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256))

type Lengths = NDArray[np.uint16]  # Of common runs, which are at most the root of the word pairs.


class Lines(NamedTuple):
    """Lines of tokens, each numbered by its place among the reference's, or -1 if not there."""

    tokens: Ints
    bounds: Ints


def rouge(summary: str, reference: str, *, stemming: bool = True) -> Rouge:
    """Score a summary against a reference. For `rougeLsum`, put one sentence on each line."""
    ours, theirs = _number(_lines(summary, stemming), _lines(reference, stemming))
    words, pairs, longest, union = _hits(ours, theirs)
    length, wanted = len(ours.tokens), len(theirs.tokens)
    return Rouge(
        rouge1=_score(words, length, wanted),
        rouge2=_score(pairs, length - 1, wanted - 1),
        rougeL=_score(longest, length, wanted),
        rougeLsum=_score(union, length, wanted),
    )


class SentenceOverlap:
    """What each sentence shares with a reference, from which any set of them scores quickly.

    A bigram that would span two sentences is not counted.
    """

    def __init__(self, sentences: Sequence[str], reference: str) -> None:
        ours, theirs = _number(map(tokenize, sentences), _lines(reference, stemming=True))
        if len(sentences) * len(theirs.tokens) > _MOST_COUNTS:
            raise TooLargeError(
                f"the sentences times the reference's words may be at most {_MOST_COUNTS:,}"
            )
        self._lengths = np.diff(ours.bounds).astype(np.float32)
        self._counts = [_count_ngrams(ours, theirs.tokens, size) for size in (1, 2)]

    def of_sets(self, members: Floats) -> Floats:
        """Return ROUGE-1 F plus ROUGE-2 F of each set: a row with a 1 for each sentence in it."""
        return self._f_sum(
            [members @ held for held, _ in self._counts], (members * self._lengths).sum(axis=1)
        )

    def with_each(self, chosen: Sequence[int] = ()) -> Floats:
        """Return ROUGE-1 F plus ROUGE-2 F of the chosen sentences together with each other one."""
        rows = list(chosen)
        counts = [held + held[rows].sum(axis=0) for held, _ in self._counts]
        return self._f_sum(counts, self._lengths + self._lengths[rows].sum())

    def _f_sum(self, counts: Sequence[Floats], lengths: Floats) -> Floats:
        total = np.zeros(len(lengths), np.float32)
        for lost, (held, (_, wanted)) in enumerate(zip(counts, self._counts, strict=True)):
            hits = np.minimum(held, wanted).sum(axis=1)
            total += 2 * hits / np.maximum(lengths - lost + wanted.sum(), 1)
        return total


def tokenize(text: str, *, stemming: bool = True) -> list[str]:
    """Return the runs of ASCII letters and digits, in lower case."""
    tokens = text.lower().encode("ascii", "replace").translate(_REST_TO_SPACE).decode().split()
    if not stemming:
        return tokens
    return [stem(token) if len(token) <= _LONGEST_STEMMED else token for token in tokens]


def _lines(text: str, stemming: bool) -> list[list[str]]:
    """Lines without a token count for nothing, and each would be compared with every other."""
    return [tokens for line in text.split("\n") if (tokens := tokenize(line, stemming=stemming))]


def _number(lines: Iterable[list[str]], theirs: list[list[str]]) -> tuple[Lines, Lines]:
    ours = list(lines)
    if sum(map(len, ours)) * sum(map(len, theirs)) > _MOST_WORD_PAIRS:
        raise TooLargeError(
            f"ROUGE takes texts whose numbers of words multiply to at most {_MOST_WORD_PAIRS:,}"
        )
    numbers = {token: number for number, token in enumerate(dict.fromkeys(chain(*theirs)))}

    def numbered(side: list[list[str]]) -> Lines:
        tokens = np.array([numbers.get(token, -1) for line in side for token in line], np.int32)
        return Lines(tokens, bounds_of(list(map(len, side))))

    return numbered(ours), numbered(theirs)


def _score(hits: int, length: int, wanted: int) -> Score:
    if not hits:
        return Score(0.0, 0.0, 0.0)
    return Score(hits / length, hits / wanted, 2 * hits / (length + wanted))


@kernel
def _hits(ours: Lines, theirs: Lines) -> tuple[int, int, int, int]:
    whole = Lines(ours.tokens, np.array([0, len(ours.tokens)], np.int32))
    held, wanted = _count_ngrams(whole, theirs.tokens, 1)
    held_pairs, wanted_pairs = _count_ngrams(whole, theirs.tokens, 2)
    return (
        _clipped_sum(held[0], wanted),
        _clipped_sum(held_pairs[0], wanted_pairs),
        _longest_common(ours.tokens, theirs.tokens),
        _clipped_sum(held[0], _count_union_matches(ours, theirs)),
    )


@step
def _clipped_sum(counts: Floats, limits: Floats) -> int:
    total = 0
    for at in range(len(counts)):
        total += int(min(counts[at], limits[at]))
    return total


@kernel
def _count_ngrams(lines: Lines, reference: Ints, size: int) -> tuple[Floats, Floats]:
    """Count the reference's words (size 1) or bigrams (size 2): in each line, and in itself."""
    base = len(reference)
    columns = {-1: 0}  # Never matched; it gives the dictionary its type.
    wanted = np.zeros(base, np.float32)
    for last in range(size - 1, base):
        key = np.int64(reference[last + 1 - size]) * base + reference[last]
        wanted[columns.setdefault(key, len(columns) - 1)] += 1
    held = np.zeros((len(lines.bounds) - 1, base), np.float32)
    for line in range(len(held)):
        for last in range(lines.bounds[line] + size - 1, lines.bounds[line + 1]):
            first_token, last_token = lines.tokens[last + 1 - size], lines.tokens[last]
            key = np.int64(first_token) * base + last_token
            if first_token >= 0 and last_token >= 0 and key in columns:
                held[line, columns[key]] += 1
    return held, wanted


@step
def _extend_table(above: Lengths, row: Lengths, token: int, others: Ints) -> None:
    """Fill the next row of the table of longest common subsequences."""
    for at in range(len(others)):
        row[at + 1] = above[at] + 1 if others[at] == token else max(above[at + 1], row[at])


@step
def _longest_common(ours: Ints, theirs: Ints) -> int:
    above, row = np.zeros(len(theirs) + 1, np.uint16), np.zeros(len(theirs) + 1, np.uint16)
    for token in ours:
        if token >= 0:
            _extend_table(above, row, token, theirs)
            above, row = row, above
    return int(above[-1])


@step
def _count_union_matches(ours: Lines, theirs: Lines) -> Floats:
    """Count, by token, the reference's words that match in order within some pair of lines."""
    matched = np.zeros(len(theirs.tokens), np.bool_)
    for their_line in range(len(theirs.bounds) - 1):
        start, stop = edges(theirs.bounds, their_line)
        for line in range(len(ours.bounds) - 1):
            tokens = ours.tokens[ours.bounds[line] : ours.bounds[line + 1]]
            _mark_common(theirs.tokens[start:stop], tokens, matched[start:stop])
    counts = np.zeros(len(theirs.tokens), np.float32)
    for at in range(len(matched)):
        counts[theirs.tokens[at]] += matched[at]
    return counts


@step
def _mark_common(theirs: Ints, ours: Ints, matched: NDArray[np.bool_]) -> None:
    row, column = len(theirs), len(ours)
    table = np.zeros((row + 1, column + 1), np.uint16)
    for at in range(row):
        _extend_table(table[at], table[at + 1], theirs[at], ours)
    while row and column:
        if theirs[row - 1] == ours[column - 1]:
            row, column = row - 1, column - 1
            matched[row] = True
        elif table[row, column - 1] > table[row - 1, column]:
            column -= 1
        else:
            row -= 1
