"""Explains the pause of a first run."""

import logging
from typing import Any

from numba.core import event

from gistline.compiled.decorators import can_keep_kernels

_NOWHERE = "No folder can keep them for later runs: set NUMBA_CACHE_DIR to one that can be written."

log = logging.getLogger("gistline")


class _Notice(event.Listener):
    is_given = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__ or ""
        if not self.is_given and module.startswith("gistline."):
            self.is_given = True
            later = "Later runs skip this." if can_keep_kernels() else _NOWHERE
            log.warning("Compiling Gistline's inner loops for this processor. %s", later)

    def on_end(self, _: Any) -> None: ...


NOTICE = _Notice()
event.register("numba:compile", NOTICE)
