"""The `gistline` command. Each subcommand imports what is slow to load only when it runs."""

import gc
import io
import os
import sys

# Gistline's matrices are small, and idle BLAS threads only burn CPU. This must precede numpy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main() -> None:
    try:
        _run()
    except KeyboardInterrupt:  # While importing; later, Typer exits like this by itself.
        sys.exit(130)


def _run() -> None:
    from gistline.errors import GistlineError, SettingError
    from gistline_services.cli.app import app
    from gistline_services.cli.terminal import complain

    if isinstance(sys.stdout, io.TextIOWrapper):  # A terminal may lack some characters.
        sys.stdout.reconfigure(errors="replace")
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
