"""How a long-running process starts and stops."""

import asyncio
import atexit
import gc
import signal
from collections.abc import Collection, Coroutine, Iterable
from contextlib import suppress
from typing import Any

from gistline.pipeline.rehearsal import rehearse
from gistline.pipeline.table import STAGES
from gistline.ranking.methods import METHODS

_GRACE_S = 20  # To finish the batch in hand. Whatever is cut short is delivered again.


def warm_up(names: Collection[str], methods: Collection[str]) -> None:
    rehearse(names, methods)
    gc.freeze()  # Or each full collection would pause to walk all that numba has loaded.
    atexit.register(gc.unfreeze)  # Or torch reports what was frozen as leaked.


def compile_all() -> None:
    """Compile or load every kernel now, so that no request, or later process, waits for one."""
    warm_up(STAGES, METHODS)


def stop_event() -> asyncio.Event:
    """Return an event that SIGTERM or Ctrl-C sets."""
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop(*_: object) -> None:
        with suppress(RuntimeError):  # The loop has ended already.
            loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)  # The loop's own `add_signal_handler` is only for Unix.
    return stopping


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
    for task in done:
        task.result()
