"""The array types that kernels take, and how they make arrays.

Inside a kernel, numpy's own `empty`, `zeros` and `view` are compiled anew for each type and shape,
which would be a fifth of the first run.
"""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from gistline.compiled.decorators import instruction

Bools: TypeAlias = NDArray[np.bool_]
Flags: TypeAlias = NDArray[np.uint16]
Floats: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.int32]
Indices: TypeAlias = NDArray[np.uint32]  # Unsigned, for the same reason as `between`.
Keys: TypeAlias = NDArray[np.uint64]
Records: TypeAlias = NDArray[Any]

_CACHE_LINE = 64

_gives_array: Callable[[Any], Callable[..., NDArray[Any]]] = instruction


def bounds_of(sizes: Any) -> Ints:
    """Return where each of several runs starts when laid end to end, then where the last ends."""
    if isinstance(sizes, list):  # Short, as a rule, and then this is much quicker.
        return np.array([0, *accumulate(sizes)], np.int32)
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)


def owners(bounds: Ints) -> Ints:
    """Return, for each item, the number of the run that holds it."""
    return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))


@_gives_array
def empty(_: Any, shape: Any, dtype: Any) -> Any:
    return _allocation(shape, dtype, is_zeroed=False)


@_gives_array
def zeros(_: Any, shape: Any, dtype: Any) -> Any:
    return _allocation(shape, dtype, is_zeroed=True)


@_gives_array
def as_floats(_: Any, array: Any) -> Any:
    """View records of float32, or a matrix of it, as one flat array."""
    flat = types.float32[::1]

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        whole = context.make_array(array)(context, builder, values[0])
        size = builder.mul(whole.nitems, whole.itemsize)
        context.nrt.incref(builder, array, values[0])
        shape = [builder.udiv(size, size.type(4))]
        return _array(context, builder, flat, shape, whole.data, whole.meminfo)

    return (flat(array), write) if array.layout == "C" else None


def _allocation(shape: Any, dtype: Any, *, is_zeroed: bool) -> Any:
    is_tuple = isinstance(shape, types.BaseTuple)
    result = types.Array(dtype.dtype, len(shape) if is_tuple else 1, "C")

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        given = cgutils.unpack_tuple(builder, values[0]) if is_tuple else values[:1]
        lengths = [
            context.cast(builder, length, kind, types.intp)
            for length, kind in zip(given, shape if is_tuple else [shape], strict=True)
        ]
        size = _strides(context, builder, result, lengths)[0]
        owner = context.nrt.meminfo_alloc_aligned(builder, size, _CACHE_LINE)
        data = context.nrt.meminfo_data(builder, owner)
        if is_zeroed:
            cgutils.memset(builder, data, size, 0)
        return _array(context, builder, result, lengths, data, owner)

    return result(shape, dtype), write


def _strides(context: Any, builder: Any, kind: Any, lengths: list[Any]) -> list[Any]:
    """Return the bytes of the whole array, of a row, and so on down to an item."""
    item = context.get_abi_sizeof(context.get_data_type(kind.dtype))
    sizes = accumulate(lengths[::-1], builder.mul, initial=context.get_constant(types.intp, item))
    return list(sizes)[::-1]


def _array(context: Any, builder: Any, kind: Any, lengths: list[Any], data: Any, owner: Any) -> Any:
    array, strides = (
        context.make_array(kind)(context, builder),
        _strides(context, builder, kind, lengths)[1:],
    )
    start = builder.bitcast(data, array.data.type)
    context.populate_array(
        array, data=start, shape=lengths, strides=strides, itemsize=strides[-1], meminfo=owner
    )
    return array._getvalue()


# Freeing one large block teaches glibc to keep freed memory. Otherwise it hands each batch's
# arrays back to the system, and faulting them in again takes a quarter of the time.
np.empty(16 << 20, np.uint8)
