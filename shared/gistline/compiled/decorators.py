"""The kinds of compiled function. Each has no more than it needs, so that it compiles quickly."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "fastmath": {"contract"},
}
_REORDERING = {"contract", "reassoc", "nsz"}


def kernel(function: Function) -> Function:
    """Compile a loop that Python calls, and keep the machine code for the next run."""
    return _cached(function)


def summing_kernel(function: Function) -> Function:
    """Compile a kernel whose sums may be reordered, so that they use vector instructions."""
    return _cached(function, fastmath=_REORDERING)


def phase(function: Function) -> Function:
    """Compile a few calls in a row, which Python may call, and a kernel takes in as its own."""
    return _cached(function, inline="always")


def step(function: Function) -> Function:
    """Compile a loop that only kernels call."""
    return _compiled(function, no_cpython_wrapper=True)


def summing_step(function: Function) -> Function:
    return _compiled(function, no_cpython_wrapper=True, fastmath=_REORDERING)


def helper(function: Function) -> Function:
    """Compile a step that may not allocate or return an array.

    That spares it reference counting, which would cost more than its work.
    """
    return _compiled(function, no_cpython_wrapper=True, _nrt=False)


def instruction(function: Callable[..., Any]) -> Callable[..., Any]:
    """Declare an operation that is written straight into the kernels that use it.

    The function takes the arguments' types, and returns a signature and a writer of LLVM code.
    """
    return cast(Callable[..., Any], intrinsic(function))


@cache
def can_keep_kernels() -> bool:
    """Say whether any folder can be written for the machine code. If not, every run compiles."""
    try:
        numba.njit(_wide, cache=True)
    except RuntimeError:
        return False
    return True


def _cached(function: Function, **options: Any) -> Function:
    return _compiled(function, cache=can_keep_kernels(), **options)


def _compiled(function: Function, **options: Any) -> Function:
    dispatcher: Any = numba.njit(function, **(_OPTIONS | options))
    # Numba would compile a function anew for each width of integer, and for each constant.
    template_for = dispatcher.get_call_template
    dispatcher.get_call_template = lambda given, named: template_for([*map(_wide, given)], named)
    return cast(Function, dispatcher)


def _wide(given: Any) -> Any:
    return types.int64 if types.unliteral(given) in types.signed_domain else given


@helper
def between(first: int, stop: int) -> range:
    """A range of unsigned indices, which numba doesn't test for being negative at each use."""
    return range(np.uint32(first), np.uint32(stop))
