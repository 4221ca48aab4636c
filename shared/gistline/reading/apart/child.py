"""The reading process: a script that takes calls on standard input until that is closed."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from importlib.util import find_spec, module_from_spec
from typing import Any
lazy import resource  # Windows lacks it.

lazy from gistline.errors import GistlineError, reading_as  # Found only once the path has come.

MOST_MEGABYTES, MOST_SECONDS = 650, 60


def _serve() -> None:
    sys.path[:] = pickle.load(sys.stdin.buffer)
    if package := find_spec("gistline"):  # Left empty, since its `__init__` imports numba.
        sys.modules["gistline"] = module_from_spec(package)
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _answer(what: str, read: Callable[[bytes], Any], data: bytes) -> Any:
    _set_limits()
    try:
        with reading_as(what):
            try:
                return read(data)
            except MemoryError:
                os._exit(1)  # As the libraries that are written in C do.
    except GistlineError as error:
        return error


def _set_limits() -> None:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEGABYTES * 10**6,) * 2)
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)  # Its signal ends the process.


if __name__ == "__main__":
    _serve()
