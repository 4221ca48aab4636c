"""The `gistline` command. Its imports are lazy, so that Ctrl-C can interrupt them quietly."""

import gc
import io
import os
import sys

lazy from gistline.errors import GistlineError, SettingError
lazy from gistline_services.cli.app import app_for
lazy from gistline_services.cli.terminal import complain

# Gistline's matrices are small, and idle BLAS threads only burn CPU. This must precede numpy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_OBJECTS_A_BATCH, _BYTES_A_BATCH = 50_000, 16 << 20  # Enough for most.


def main() -> None:
    gc.set_threshold(_OBJECTS_A_BATCH)
    # Once it has freed a block this large, glibc keeps a batch's memory for the next: mallopt(3).
    bytes(_BYTES_A_BATCH)
    try:
        _run()
    except KeyboardInterrupt:  # While importing; later, Typer exits like this by itself.
        sys.exit(130)


def _run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A terminal may lack some characters.
        sys.stdout.reconfigure(errors="replace")
    app = app_for(sys.argv[1:])
    gc.freeze()  # Or each full collection would walk all that was imported.
    try:
        try:
            app(prog_name="gistline")
        finally:
            sys.stdout.flush()
    except GistlineError as error:
        complain(error)
        sys.exit(2 if isinstance(error, SettingError) else 1)
    except OSError as error:  # Such as a full disk. The inputs report their own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exiting flushes again.
        if not isinstance(error, BrokenPipeError):
            complain(error)
        sys.exit(1)
