"""The `gistline` command. Each subcommand imports what is slow to load only when it runs."""

import gc
import io
import os
import sys

# Gistline's matrices are small, and idle BLAS threads only burn CPU. This must precede numpy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main() -> None:
    from gistline.errors import GistlineError, SettingError
    from gistline_services.cli.app import app
    from gistline_services.cli.terminal import complain

    if isinstance(sys.stdout, io.TextIOWrapper):  # A terminal may lack some characters.
        sys.stdout.reconfigure(errors="replace")
    if not sys.stderr.isatty():  # Or progress bars from loading a transformer fill the log.
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    gc.freeze()  # Or each full collection would walk all that was imported.
    try:
        app(prog_name="gistline")
    except GistlineError as error:
        complain(error)
        sys.exit(2 if isinstance(error, SettingError) else 1)
