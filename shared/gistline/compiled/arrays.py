"""The arrays that kernels take, and ways through them."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gistline.compiled.decorators import step

type Bools = NDArray[np.bool_]
type Flags = NDArray[np.uint16]
type Floats = NDArray[np.float32]
type Ints = NDArray[np.int32]
type Indices = NDArray[np.uint32]  # Unsigned, for the same reason as `between`.
type Keys = NDArray[np.uint64]
type Records = NDArray[Any]


def record(fields: Iterable[tuple[str, DTypeLike]]) -> np.dtype[np.void]:
    """Declare a row whose fields are attributes, in Python as they are in a kernel."""
    return np.dtype((np.record, np.dtype(list(fields), align=True)))


def bounds_of(sizes: Any) -> Ints:
    """Return where each of several runs starts when laid end to end, then where the last ends."""
    if isinstance(sizes, list):  # Short, as a rule, and then this is much quicker.
        return np.array([0, *accumulate(sizes)], np.int32)
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)


def owners(bounds: Ints) -> Ints:
    """Return, for each item, the number of the run that holds it."""
    return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))


@step
def between(first: int, stop: int) -> range:
    """A range of unsigned indices, which numba doesn't test for being negative at each use."""
    return range(np.uint32(first), np.uint32(stop))


@step
def edges(bounds: Ints, run: int) -> tuple[int, int]:
    """Return where a run starts and stops, as 64-bit numbers like every count and sum.

    Numba compiles a step anew for each width of number that it is called with.
    """
    return int(np.int64(bounds[run])), int(np.int64(bounds[run + 1]))
