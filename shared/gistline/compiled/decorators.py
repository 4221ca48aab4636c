"""The kinds of compiled function. With NUMBA_DISABLE_JIT=1, all run as plain Python."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.extending import register_jitable

from gistline.compiled.cache import NUMBA_SETTINGS, can_keep_kernels, named_for_cache

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"contract"}}
_REORDERING = {"fastmath": {"contract", "reassoc", "nsz"}}


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code for the next run."""
    if NUMBA_SETTINGS.DISABLE_JIT:
        return np.errstate(over="ignore")(function)  # Hashes are meant to wrap around.
    # Copied into any kernel that calls it, which then compiles sooner.
    compile_lazily = numba.njit(cache=can_keep_kernels(), inline="always", **_OPTIONS)
    return cast(Function, compile_lazily(named_for_cache(function)))


def step[Function: Callable[..., Any]](function: Function) -> Function:
    """Let kernels call a function. Called from Python, it runs uncompiled, and so slowly."""
    # Inlined, it needn't count references to its arrays, which can cost more than its work.
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def summing_step[Function: Callable[..., Any]](function: Function) -> Function:
    """Like `step`, but its sums may be reordered, so that they use vector instructions."""
    return register_jitable(**_OPTIONS | _REORDERING)(function)
