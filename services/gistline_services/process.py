"""How a long-running process starts and stops."""

import asyncio
import atexit
import gc
import logging
import os
import signal
from collections.abc import Collection, Coroutine, Iterable
from contextlib import suppress
from threading import Timer
from typing import Any

from gistline.pipeline.rehearsal import rehearse
from gistline.pipeline.table import STAGES
from gistline.ranking.methods import METHODS

# Within the promised 20 s: to finish the batch in hand, and then to leave the group.
_GRACE_S, _LAST_S = 17, 19

log = logging.getLogger("gistline")


def warm_up(names: Collection[str], methods: Collection[str]) -> None:
    rehearse(names, methods)
    gc.freeze()  # Or each full collection would pause to walk all that numba has loaded.
    atexit.register(gc.unfreeze)  # Or torch reports what was frozen as leaked.


def compile_all() -> None:
    """Compile or load every kernel now, so that no request, or later process, waits for one."""
    warm_up(STAGES, METHODS)


def stop_event() -> asyncio.Event:
    """Return an event that SIGTERM or Ctrl-C sets. The process then ends in time, come what may."""
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop(*_: object) -> None:
        deadline = Timer(_LAST_S, _abandon_work)
        deadline.daemon = True
        deadline.start()
        with suppress(RuntimeError):  # The loop has ended already.
            loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)  # The loop's own `add_signal_handler` is only for Unix.
    return stopping


def _abandon_work() -> None:
    """Python can't interrupt a thread, and waits for it at exit. This is as safe as a crash."""
    log.warning("Stopping without the work in hand, which was not committed")
    os._exit(0)


async def pause(seconds: float, stopping: asyncio.Event) -> None:
    """Sleep, but no longer than the process is meant to run."""
    with suppress(TimeoutError):
        await asyncio.wait_for(stopping.wait(), seconds)


async def run_until_stopped(
    jobs: Iterable[Coroutine[Any, Any, None]], stopping: asyncio.Event
) -> None:
    """Run jobs that end once `stopping` is set. If one fails, stop the rest and raise its error."""
    tasks = [asyncio.create_task(job) for job in jobs]
    for task in tasks:
        task.add_done_callback(lambda _: stopping.set())
    await stopping.wait()
    done, late = await asyncio.wait(tasks, timeout=_GRACE_S)
    for task in late:
        task.cancel()
    if late:
        await asyncio.wait(late, timeout=_LAST_S - _GRACE_S)
    for task in done:
        task.result()
