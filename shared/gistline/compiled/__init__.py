"""What compiled loops are written with: three decorators, and the types of their arrays."""

from gistline.compiled.arrays import (
    Bools,
    Flags,
    Floats,
    Indices,
    Ints,
    Keys,
    Records,
    between,
    bounds_of,
    edges,
    owners,
    record,
)
from gistline.compiled.cache import COMPILING, can_keep_kernels
from gistline.compiled.decorators import kernel, step, summing_step

__all__ = [
    "COMPILING",
    "Bools",
    "Flags",
    "Floats",
    "Indices",
    "Ints",
    "Keys",
    "Records",
    "between",
    "bounds_of",
    "can_keep_kernels",
    "edges",
    "kernel",
    "owners",
    "record",
    "step",
    "summing_step",
]
