"""Changes through kills of `serve`, to a receiver that fails a third of the time.

alerts.py [CHANGES] [KILLS]
"""

import sys
import tempfile
from pathlib import Path

import common  # noqa: F401

from gistline_services.process import compile_all
from support.alerting import send_through_kills

if __name__ == "__main__":
    changes, kills = [*map(int, sys.argv[1:]), *[1000, 20][len(sys.argv) - 1 :]]
    compile_all()
    with tempfile.TemporaryDirectory() as folder:
        print(
            f"{changes:,} changes, {kills} kills:", send_through_kills(Path(folder), changes, kills)
        )
