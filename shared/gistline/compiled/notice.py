"""Explains the pause of a first run."""

import logging
from typing import Any

from numba.core import event


class _Notice(event.Listener):
    is_given = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__ or ""
        if not self.is_given and module.startswith("gistline."):
            self.is_given = True
            logging.getLogger("gistline").warning(
                "Compiling Gistline's inner loops for this processor. Later runs skip this."
            )

    def on_end(self, _: Any) -> None: ...


NOTICE = _Notice()
event.register("numba:compile", NOTICE)
