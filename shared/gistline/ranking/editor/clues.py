"""Linear models over clues. A clue is any whole number, and its place in a tuple says of what."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, Keys, Records, record, step

# Each model numbers its clues from its own base, and has up to two outputs.
WORDING, FORM, IMPORTANCE, LEANING, MENDING = range(0, 500, 100)

type Clues = tuple[Any, ...]  # Of 64-bit numbers, since a kernel can loop only over one type.

# Small enough for the processor's cache.
_ROW = record([("tag", np.uint32), ("first", np.int16), ("second", np.int16)])
_SLOT_BITS = 16
_SLOT_SHIFT, _TAG_SHIFT = np.uint64(64 - _SLOT_BITS), np.uint64(32 - _SLOT_BITS)
_UNIT = 2048  # A weight of 1.
_SPREAD, _MIXER = np.uint64(0x2545F4914F6CDD1D), np.uint64(0x9E3779B97F4A7C15)


def slots_of(keys: Keys) -> NDArray[np.uint64]:
    """A slot holds one clue, so that a look-up needs no branch. Training gives none two."""
    return keys >> _SLOT_SHIFT


def clue_table(keys: Keys, weights: Floats) -> Records:
    table, slots = np.zeros(1 << _SLOT_BITS, _ROW), slots_of(keys)
    table["tag"][slots] = (keys >> _TAG_SHIFT).astype(np.uint32)
    table["first"][slots], table["second"][slots] = np.rint(_UNIT * weights.T)
    return table


@step
def clue_key(number: int, clue: int) -> np.uint64:
    return (np.uint64(clue) + np.uint64(number) * _SPREAD) * _MIXER


@step
def weigh(table: Records, base: int, clues: Clues) -> tuple[float, float]:
    """Return the sum of the clues' weights for each output."""
    first = second = 0
    for number in range(len(clues)):
        key = clue_key(base + number, clues[number])
        row = table[key >> _SLOT_SHIFT]
        is_known = np.int64(row.tag == np.uint32(key >> _TAG_SHIFT))
        first += row.first * is_known
        second += row.second * is_known
    return first * (1 / _UNIT), second * (1 / _UNIT)


@step
def chance_of(logit: float) -> float:
    return float(1 / (1 + np.exp(np.float32(-max(logit, -30.0)))))


@step
def roughly(count: int) -> int:
    """Number the ranges 0, 1, 2, 3 to 4, 5 to 8, 9 to 16, 17 to 32 and more."""
    return (
        0
        + (count > 0)
        + (count > 1)
        + (count > 2)
        + (count > 4)
        + (count > 8)
        + (count > 16)
        + (count > 32)
    )
