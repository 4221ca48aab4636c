"""How a long-running process starts and stops."""

import asyncio
import atexit
import gc
import signal
from collections.abc import Collection, Coroutine, Iterable
from contextlib import suppress
from typing import Any, get_args

import gistline
from gistline import stages, wire
from gistline.library import Summarizer
from gistline.messages import Kind
from gistline.ranking.methods import METHODS

_GRACE_S = 20  # To finish the batch in hand. Whatever is cut short is delivered again.
_SAMPLE = "We may close your account at any time. You can cancel within 30 days. Fees are final."


def warm_up(names: Collection[str]) -> None:
    """Load the kernels that the named services use, so that no message waits for them."""
    batch = wire.split_batch(wire.sentences_messages(stages.ingest([gistline.Document(_SAMPLE)])))
    if "embed" in names:
        wire.embeddings_messages(stages.embed(batch, Summarizer.of().model.encoder))
    if "rank" in names:
        for kind in get_args(Kind):
            gistline.summarize(_SAMPLE, kind=kind)
    if "evaluate" in names:
        gistline.rouge(_SAMPLE, _SAMPLE)
        gistline.readability(_SAMPLE)
    if "changes" in names:
        gistline.compare(_SAMPLE, _SAMPLE.replace("may", "will not"))
    gc.freeze()  # Or each full collection would pause to walk all that numba has loaded.
    atexit.register(gc.unfreeze)  # Or torch reports what was frozen as leaked.


def compile_all() -> None:
    """Compile or load every kernel now, so that no request, or later process, waits for one."""
    for method in METHODS:
        gistline.summarize(_SAMPLE, method=method, reference=_SAMPLE, sentences=5)
    warm_up(["rank", "evaluate", "changes"])


def stop_event() -> asyncio.Event:
    """Return an event that SIGTERM or Ctrl-C sets."""
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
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
