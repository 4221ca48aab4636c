"""Hands a file to a reading process, and keeps that for the next file."""

import atexit
import os
import pickle
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from threading import Semaphore
from typing import IO, cast

from gistline.errors import GistlineError, TooLargeError
from gistline.reading.apart import child

_BRIEF_S = 1  # After longer work, a process holds much memory and is cheap to replace.

_turns = Semaphore(4)
_idle: dict[int, list[Popen[bytes]]] = defaultdict(list)  # By parent, since that may be forked.


def read_apart[Result](what: str, read: Callable[[bytes], Result], data: bytes) -> Result:
    """Return `read(data)`. `what` names the format, for errors."""
    with _turns:
        process, started, is_kept = _take_process(), time.monotonic(), False
        try:
            _send(process, (what, read, data))
            answer = pickle.load(cast(IO[bytes], process.stdout))
            is_kept = time.monotonic() - started < _BRIEF_S
        except EOFError, OSError, pickle.UnpicklingError:
            raise TooLargeError(
                f"reading it as {what} was stopped: the limits are {child.MOST_MEGABYTES} MB of "
                f"memory and {child.MOST_SECONDS} s"
            ) from None
        finally:
            (_idle[os.getpid()].append if is_kept else _end)(process)
    if isinstance(answer, GistlineError):
        raise answer
    return cast(Result, answer)


def _take_process() -> Popen[bytes]:
    with suppress(IndexError):
        while (process := _idle[os.getpid()].pop()).poll() is not None:
            _end(process)
        return process
    command = [sys.executable, "-P", child.__file__]
    # In a session of its own, Ctrl-C doesn't reach it: a server finishes the files in hand.
    process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True)
    _send(process, sys.path)
    return process


def _send(process: Popen[bytes], message: object) -> None:
    pipe = cast(IO[bytes], process.stdin)
    pickle.dump(message, pipe)
    pipe.flush()


def _end(process: Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


@atexit.register
def _end_idle() -> None:
    for process in _idle.pop(os.getpid(), []):
        _end(process)
