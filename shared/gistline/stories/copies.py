"""Tells a reprint from a report of its own, by a sample of its runs of three words."""

import numpy as np

from gistline.compiled import Indices, Keys, kernel
from gistline.text.words import extend_key

_RUN = 3
_SAMPLE = 96
_IN_TAIL = 1  # The lowest bit of a run's hash says that it is in the last paragraph.
_OF_BODY = 0.7  # The share of one text, less its last paragraph, that the other must have.
_OF_WHOLE = 0.25  # Or a common opening line would make a copy.
_FEWEST_SHARED = 8


def sketch_of(keys: Keys, tail: int) -> Indices:
    """Keep the smallest hashes, so that any two texts are sampled alike."""
    return np.sort(_hashes(keys, tail))[:_SAMPLE]


@kernel
def _hashes(keys: Keys, tail: int) -> Indices:
    hashes = np.empty(max(0, len(keys) - _RUN + 1), np.uint32)
    for first in range(len(hashes)):
        key = np.uint64(0)
        for word in range(first, first + _RUN):
            key = extend_key(key, keys[word])
        hashes[first] = np.int64(key >> np.uint64(33)) << 1 | (first + _RUN > tail)
    return hashes


def are_copies(one: Indices, other: Indices) -> bool:
    """Editors change the dateline, and cut or add at the end."""
    limit = min(each.item(-1) if len(each) == _SAMPLE else 1 << 32 for each in (one, other))
    sides = [each[each <= limit].tolist() for each in (one, other)]
    wholes = [{run >> 1 for run in side} for side in sides]
    shared = wholes[0] & wholes[1]
    if len(shared) < max(_FEWEST_SHARED, _OF_WHOLE * min(map(len, wholes))):
        return False
    bodies = [{run >> 1 for run in side if not run & _IN_TAIL} for side in sides]
    return any(
        len(part & shared) >= max(_FEWEST_SHARED, _OF_BODY * len(part))
        for part in (*bodies, *wholes)
    )
