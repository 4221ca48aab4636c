"""Vector instructions, for two loops that numba can't make fast by itself. None checks bounds."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from gistline.compiled.decorators import instruction

# A block of sums that fits the registers of processors with vectors of 256 bits or more.
ROWS, LANES = 6, 16

_INDEX = ir.IntType(32)
_ROW = ir.VectorType(ir.FloatType(), LANES)
_ROWS = ir.ArrayType(_ROW, ROWS)


class _Block(types.Type):
    """ROWS by LANES numbers, held in registers."""


_BLOCK = _Block("Block")
register_model(_Block)(lambda manager, own: models.PrimitiveModel(manager, own, _ROWS))


@instruction
def block_of(_: Any, floats: Any, start: Any) -> Any:
    """Return a block whose every row is the lanes of `floats` from `start`."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        row = builder.load(_lanes(builder, _address(context, builder, floats, *values)), align=4)
        return cgutils.pack_array(builder, [row] * ROWS)

    return _BLOCK(floats, types.intp), write


@instruction
def add_scaled(_: Any, sums: Any, block: Any, factors: Any, start: Any, stride: Any) -> Any:
    """Return `sums` plus `block`, each of its rows times the next of some strided factors."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        rows, places = [], _strided(context, builder, factors, *values[2:])
        for row, place in enumerate(places):
            total, lanes = (builder.extract_value(each, row) for each in values[:2])
            product = builder.fmul(lanes, _spread(builder, builder.load(place)), flags=["contract"])
            rows.append(builder.fadd(total, product, flags=["contract"]))
        return cgutils.pack_array(builder, rows)

    return _BLOCK(_BLOCK, _BLOCK, factors, types.intp, types.intp), write


@instruction
def store(_: Any, block: Any, floor: Any, floats: Any, start: Any, stride: Any) -> Any:
    """Write a block's rows `stride` apart, with no number below `floor`."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> None:
        floors = _spread(builder, values[1])
        for row, place in enumerate(_strided(context, builder, floats, *values[2:])):
            lanes = builder.extract_value(values[0], row)
            raised = builder.select(builder.fcmp_ordered(">", floors, lanes), floors, lanes)
            builder.store(raised, _lanes(builder, place), align=4)

    return types.void(_BLOCK, types.float32, floats, types.intp, types.intp), write


@instruction
def prefetch(_: Any, array: Any, at: Any) -> Any:
    """Start to fetch an item from memory, counting through the array as if it were flat."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> None:
        address = _lanes(builder, _address(context, builder, array, *values))
        signature = ir.FunctionType(ir.VoidType(), [address.type, _INDEX, _INDEX, _INDEX])
        function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        to_read, into_nearest_cache, as_data = _INDEX(0), _INDEX(3), _INDEX(1)
        builder.call(function, [address, to_read, into_nearest_cache, as_data])

    return types.void(array, types.intp), write


def _address(context: Any, builder: Any, kind: Any, array: Any, at: Any) -> Any:
    return builder.gep(context.make_array(kind)(context, builder, array).data, [at])


def _strided(context: Any, builder: Any, kind: Any, array: Any, start: Any, stride: Any) -> Any:
    first = _address(context, builder, kind, array, start)
    return [builder.gep(first, [builder.mul(stride, stride.type(row))]) for row in range(ROWS)]


def _lanes(builder: Any, address: Any) -> Any:
    return builder.bitcast(address, _ROW.as_pointer())


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_ROW(ir.Undefined), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, LANES)([0] * LANES))
