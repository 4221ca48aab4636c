"""Runs work that may be waiting for the broker, and is safe to drop at any moment."""

import asyncio
from collections.abc import Coroutine
from typing import Any


async def until_stopped(work: Coroutine[Any, Any, None], stopping: asyncio.Event) -> None:
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: stopping.set())
    await stopping.wait()
    while not task.done():  # A client that is starting can swallow one cancellation.
        task.cancel()
        await asyncio.wait([task], timeout=1)
    if not task.cancelled():
        task.result()
