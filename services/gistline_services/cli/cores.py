"""Spreads a large job over every core, and keeps its results in order."""

import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from threading import Thread
from typing import Any

from gistline.errors import GistlineError
from gistline.pipeline.model import Model

_SMALL_JOB_S = 0.1  # After the first item, which loads the kernels.

_work: Callable[[Any], Any]  # In a worker.


def count_cores() -> int:
    """Count the cores that workers could use. They are forked, and so start with all loaded."""
    if sys.platform != "linux":  # Windows can't fork, and on macOS the system's libraries crash.
        return 1
    return os.process_cpu_count() or 1


def can_fork(model: Model) -> bool:
    return count_cores() > 1 and not model.encoder.is_parallel


def mapper_for(model: Model) -> Callable[..., Iterator[Any]]:
    return on_every_core if can_fork(model) else map


def on_every_core[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """Like `map`. Workers start only once the job proves large, and little is read ahead."""
    remaining, deadline = iter(items), None
    for item in remaining:
        yield work(item)
        deadline = deadline or time.process_time() + _SMALL_JOB_S
        if time.process_time() > deadline:
            break

    cores = count_cores()
    pending: deque[Future[Result]] = deque()
    pool = workers(cores, work)
    try:
        for item in remaining:
            pending.append(pool.submit(do_work, item))
            while pending and (len(pending) > 2 * cores or pending[0].done()):
                yield _take_first(pending)
        while pending:
            yield _take_first(pending)
    except BrokenProcessPool:
        raise GistlineError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        if pending:  # After Ctrl-C, nobody wants what the workers have in hand.
            for worker in multiprocessing.active_children():
                worker.kill()
        pool.shutdown(cancel_futures=True)


def _take_first[Result](pending: deque[Future[Result]]) -> Result:
    pending[0].result()  # It stays pending while it is waited for.
    return pending.popleft().result()


def workers(count: int, work: Callable[[Any], Any]) -> ProcessPoolExecutor:
    """Return a pool whose `do_work` runs `work`, which is inherited and so needn't be pickled."""
    return ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start_worker, (work,))


def do_work(item: Any) -> Any:
    return _work(item)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent stops its workers.
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
