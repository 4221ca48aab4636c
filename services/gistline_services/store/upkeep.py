"""Deletes expired news, a little at a time, so that no request waits for it."""

import asyncio
from contextlib import suppress

from gistline_services.store.database import StateError
from gistline_services.store.filing import Store

_EVERY_S = 10
_STEP = 100  # Results to delete, or pages of the index to merge, in one transaction.
_BREATH_S = 0.05
# A deleted result stays in the index, where searches must step over it, until that is merged.
_COMPACT_AFTER = 50_000


async def keep_up(store: Store, stopping: asyncio.Event) -> None:
    deleted, is_compacting = 0, False
    while not stopping.is_set():
        count = 0
        with suppress(StateError), store.database:
            count = store.results.expire(_STEP)
            deleted += count
            if is_compacting:
                is_compacting = store.results.compact(_STEP)
            elif count < _STEP and deleted >= _COMPACT_AFTER:
                deleted, is_compacting = 0, store.results.compact(-_STEP)
        with suppress(TimeoutError):
            is_busy = count == _STEP or is_compacting
            await asyncio.wait_for(stopping.wait(), _BREATH_S if is_busy else _EVERY_S)
