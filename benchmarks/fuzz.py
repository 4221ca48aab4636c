"""Damages files and messages for some minutes, and prints the seeds that end badly.

python benchmarks/fuzz.py MINUTES [FIRST_SEED]
"""

import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path

import common  # noqa: F401

from support.fuzzing import try_file, try_message


def main(minutes, first=0):
    deadline, failures = time.monotonic() + 60 * float(minutes), 0
    with tempfile.TemporaryDirectory() as folder:
        kinds = {"file": partial(try_file, folder=Path(folder)), "message": try_message}
        for seed in count(int(first)):
            for name, attempt in kinds.items():
                try:
                    attempt(seed)
                except Exception as error:
                    failures += 1
                    print(f"{name} {seed}: {error!r:.300}", flush=True)
            if time.monotonic() > deadline:
                print(f"{seed + 1 - int(first):,} files and as many messages: {failures} failures")
                sys.exit(failures > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
