"""An index from terms to the articles that have them, whose searches take a bounded time.

A search reads only each term's latest articles. What it finds depends on the articles that are
held, and not on what came and went before, so an index that is built anew answers alike.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, Indices, Ints, Keys, kernel, step
from gistline.stories.terms import FULL_WEIGHT, WEIGHT_BITS
from gistline.text.vocabulary import number_distinct
from gistline.text.words import extend_key

_DEPTH = 12  # Articles that a search reads for each term.
_BUCKETS = 1 << 22
_END = 0  # Row 0 is never used, so that zeroed memory is an empty index.


class _Lists(NamedTuple):
    """A row for each article, a node for each of its terms, and a linked list for each bucket."""

    latest: Ints  # The first node of each bucket.
    terms: Indices
    older: Ints
    newer: Ints
    numbers: NDArray[np.int64]  # Of each row. A higher one is later.
    labels: Keys  # Of each row.
    width: int


class Postings:
    def __init__(self, width: int) -> None:
        kinds = (np.uint32, np.int32, np.int32, np.int64, np.uint64)
        arrays = [np.zeros(0, kind) for kind in kinds]
        self._lists = _Lists(np.zeros(_BUCKETS, np.int32), *arrays, width)  # type: ignore[arg-type,call-arg]
        self._free: list[int] = []
        self._used = 1

    def add(self, terms: Indices, number: int, label: int) -> int:
        """Return the article's row. It is quickest to add them in the order of their numbers."""
        row = self._free.pop() if self._free else self._new_row()
        self._lists.numbers[row], self._lists.labels[row] = number, label
        _link(self._lists, row, terms[: self._lists.width])
        return row

    def remove(self, row: int) -> None:
        _unlink(self._lists, row)
        self._free.append(row)

    def search(self, terms: Indices, most: int) -> list[int]:
        """Return the labels of the articles that seem most alike, each once, the best first."""
        labels: list[int] = _search(self._lists, terms, most).tolist()
        return labels

    def cosines(self, terms: Indices, rows: Sequence[int]) -> list[float]:
        cosines: list[float] = _cosines(self._lists, terms, np.array(rows, np.int32)).tolist()
        return cosines

    def _new_row(self) -> int:
        lists = self._lists
        if self._used >= len(lists.numbers):
            more = 1024 + self._used // 4
            for names, size in (
                ("terms older newer", more * lists.width),
                ("numbers labels", more),
            ):
                for name in names.split():
                    grown = np.pad(getattr(self._lists, name), (0, size))
                    self._lists = self._lists._replace(**{name: grown})  # type: ignore[arg-type]
        self._used += 1
        return self._used - 1


@step
def _bucket(term: np.uint32) -> int:
    return int(np.int64(term) >> WEIGHT_BITS) % _BUCKETS


@step
def _product(one: np.uint32, other: np.uint32) -> int:
    """Return the product of two terms' weights, or 0 unless they have one key."""
    a, b = int(np.int64(one)), int(np.int64(other))
    return (a & FULL_WEIGHT) * (b & FULL_WEIGHT) * ((a ^ b) >> WEIGHT_BITS == 0)


@kernel
def _link(lists: _Lists, row: int, terms: Indices) -> None:
    for at in range(len(terms)):
        node, bucket = row * lists.width + at, _bucket(terms[at])
        newer, older = np.int32(_END), lists.latest[bucket]
        while older != _END and lists.numbers[older // lists.width] > lists.numbers[row]:
            newer, older = older, lists.older[older]
        lists.terms[node], lists.newer[node], lists.older[node] = terms[at], newer, older
        lists.newer[older] = node
        if newer == _END:
            lists.latest[bucket] = node
        else:
            lists.older[newer] = node


@kernel
def _unlink(lists: _Lists, row: int) -> None:
    for node in range(row * lists.width, (row + 1) * lists.width):
        if lists.terms[node]:
            newer, older = lists.newer[node], lists.older[node]
            lists.newer[older] = newer
            if newer == _END:
                lists.latest[_bucket(lists.terms[node])] = older
            else:
                lists.older[newer] = older
            lists.terms[node] = 0


@kernel
def _search(lists: _Lists, terms: Indices, most: int) -> Keys:
    room, size = len(terms) * _DEPTH, 0
    rows, keys = np.empty(room, np.int32), np.empty(room, np.uint64)
    products, nodes = np.empty(room, np.int32), np.empty(len(terms), np.int32)
    for at in range(len(terms)):
        nodes[at] = lists.latest[_bucket(terms[at])]
    for _ in range(_DEPTH):  # All lists at once, so that they wait for memory together.
        for at in range(len(terms)):
            node = nodes[at]
            if node != _END:
                rows[size], nodes[at] = node // lists.width, lists.older[node]
                keys[size] = extend_key(np.uint64(0), np.uint64(rows[size]))
                products[size] = _product(terms[at], lists.terms[node])
                size += 1

    numbers, first_seen, _ = number_distinct(keys[:size], np.array([0, size], np.int32))
    sums, labels = np.zeros(len(first_seen), np.int32), np.empty(len(first_seen), np.uint64)
    for at in range(size):
        sums[numbers[at]] += products[at]
    for found, at in enumerate(first_seen):
        labels[found] = lists.labels[rows[at]]
    return _best_labels(labels, sums, most)


@step
def _best_labels(labels: Keys, sums: Ints, most: int) -> Keys:
    best, count = np.empty(most, np.uint64), 0
    while count < most:
        top = 0
        for at in range(len(sums)):
            if sums[at] > top:
                top, best[count] = sums[at], labels[at]
        if not top:
            break
        for at in range(len(sums)):
            sums[at] *= labels[at] != best[count]
        count += 1
    return best[:count]


@kernel
def _cosines(lists: _Lists, terms: Indices, rows: Ints) -> Floats:
    cosines = np.empty(len(rows), np.float32)
    for at, row in enumerate(rows):
        own, node, total = 0, row * lists.width, 0
        while own < len(terms) and node < (row + 1) * lists.width and lists.terms[node]:
            total += _product(terms[own], lists.terms[node])
            key, other = terms[own] >> WEIGHT_BITS, lists.terms[node] >> WEIGHT_BITS
            own, node = own + (key <= other), node + (other <= key)
        cosines[at] = total / FULL_WEIGHT**2
    return cosines
