"""Keeps machine code between runs, but never past a change to the package's sources.

Numba checks only a kernel's own file, though the kernel holds steps and constants from others.
It names a cache file after its function, so here each kernel's name gets a hash of all the sources.
"""

import hashlib
import logging
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import event

NUMBA_SETTINGS: Any = numba.config  # Its names are made from the environment, at import.

_PACKAGE = Path(__file__).parents[1]
_NOWHERE = "No folder can keep them for later runs: set NUMBA_CACHE_DIR to one that can be written."

log = logging.getLogger("gistline")


def named_for_cache(function: Any) -> Any:
    checks = "_checked" if NUMBA_SETTINGS.BOUNDSCHECK else ""  # Numba would mix the two builds.
    function.__qualname__ = f"{function.__name__}_{_hash_of_sources()}{checks}"
    return function


@cache
def can_keep_kernels() -> bool:
    """Say whether any folder can be written for the machine code. If not, every run compiles."""
    try:
        numba.njit(named_for_cache, cache=True)
    except RuntimeError:
        return False
    return True


@cache
def _hash_of_sources() -> str:
    digest = hashlib.sha256()
    for path in sorted(_PACKAGE.rglob("*.py")):
        with suppress(FileNotFoundError):  # An editor's lock file is a link to nothing.
            digest.update(path.read_bytes() + path.relative_to(_PACKAGE).as_posix().encode())
    return digest.hexdigest()[:12]


def _remove_stale(folder: Path) -> None:
    """Numba gives each folder of sources its own cache folder, so nobody else's code is there."""
    for path in folder.glob("*.nb[ci]"):
        if _hash_of_sources() not in path.name:
            with suppress(OSError):  # Another process may be first, or own the file.
                path.unlink()


class _Compiling(event.Listener):
    """Explains the pause of a first run, and clears away what earlier sources left."""

    has_begun = False

    def on_start(self, started: Any) -> None:
        dispatcher = started.data["dispatcher"]
        if _hash_of_sources() not in dispatcher.py_func.__qualname__:
            return
        if can_keep_kernels():
            _remove_stale(Path(dispatcher.stats.cache_path))
        if not self.has_begun:
            self.has_begun = True
            later = "They are kept for later runs." if can_keep_kernels() else _NOWHERE
            log.warning("Compiling the inner loops that this needs. %s", later)

    def on_end(self, _: Any) -> None: ...


COMPILING = _Compiling()
event.register("numba:compile", COMPILING)
