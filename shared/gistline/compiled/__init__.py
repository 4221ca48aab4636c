"""What compiled loops are written with: decorators, array types and arrays."""

from gistline.compiled.arrays import (
    Bools,
    Flags,
    Floats,
    Indices,
    Ints,
    Keys,
    Records,
    as_floats,
    bounds_of,
    empty,
    owners,
    zeros,
)
from gistline.compiled.decorators import (
    between,
    can_keep_kernels,
    helper,
    kernel,
    phase,
    step,
    summing_kernel,
    summing_step,
)
from gistline.compiled.notice import NOTICE

__all__ = [
    "NOTICE",
    "Bools",
    "Flags",
    "Floats",
    "Indices",
    "Ints",
    "Keys",
    "Records",
    "as_floats",
    "between",
    "bounds_of",
    "can_keep_kernels",
    "empty",
    "helper",
    "kernel",
    "owners",
    "phase",
    "step",
    "summing_kernel",
    "summing_step",
    "zeros",
]
