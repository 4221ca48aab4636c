"""Where a submitted document goes: through the stages in this process, or onto Kafka."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from gistline.batches import as_gistline_error
from gistline.library import size_of
from gistline.memory import apply
from gistline.messages import Document, Tombstone
from gistline.pipeline import table
from gistline.pipeline.runner import Run, carry_on, forget, run
from gistline.pipeline.stages import Setup
from gistline_services import metrics
from gistline_services.kafka.outlet import Outlet
from gistline_services.settings import Settings
from gistline_services.store.filing import FILERS, Arrival, Store
from gistline_services.store.memories import StoredMemory

STAGE = "serve"
_SIDE_BY_SIDE = [stage for stage in table.STAGES.values() if not stage.is_serial]
_SERIAL = [stage for stage in table.STAGES.values() if stage.is_serial]


async def timed[Result](work: Callable[[], Result]) -> Result:
    """Do one document's work off the event loop."""
    with metrics.timing_batch(STAGE, 1):
        return await asyncio.to_thread(work)


class InProcessBackend:
    def __init__(self, store: Store, setup: Setup) -> None:
        self._store, self._setup, self._means = store, setup, (setup, self._memory)
        for stage in table.STAGES.values():
            stage.prepare(self._setup)
        # A stage that remembers needs its last writes under an id in place.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._serial_turn = asyncio.Lock()

    async def deliver(self, document: Document) -> Document:
        """If a stage fails, the others' results are kept, as on Kafka, and its error is raised."""
        with metrics.counting_request(STAGE, size_of(document)):
            name = document.id or document.url or document.text
            async with self._turns.setdefault(name, asyncio.Lock()):
                done = await timed(lambda: run(_SIDE_BY_SIDE, [document], *self._means))
                await self._finish(lambda: carry_on(done, _SERIAL, *self._means))
            if done.errors:
                raise as_gistline_error(done.errors[0])
        ingested: Document = done.batches[table.SENTENCES].documents[0]
        return ingested

    async def withdraw(self, name: str) -> None:
        async with self._turns.setdefault(name, asyncio.Lock()):
            await self._finish(lambda: forget(table.STAGES.values(), Tombstone(name), *self._means))

    async def _finish(self, work: Callable[[], Run]) -> None:
        """Do the work that takes one document at a time, and commit before the next begins."""

        async def in_turn() -> None:
            async with self._serial_turn:
                self._commit(await asyncio.to_thread(work))
                for stage in _SERIAL:
                    metrics.observe_held(STAGE, stage.holds(self._setup))

        await asyncio.shield(in_turn())  # A thread goes on even if its caller is cancelled.

    def _memory(self, topic: table.Topic) -> StoredMemory:
        return StoredMemory(self._store.database, topic.name)

    def _commit(self, done: Run) -> None:
        record = self._store.here_and_now()
        outputs = [
            (topic, Arrival(message.id, message, record))
            for topic in FILERS
            if (batch := done.batches.get(topic))
            for message in (topic.pack(batch) if topic.pack else batch)
        ]
        with self._store.database:  # Memories, outputs and alerts are stored together, or none.
            for topic, arrival in outputs:
                FILERS[topic].file(self._store, arrival)
            for topic, writes in done.writes.items():
                apply(writes, self._memory(topic))
        for topic, arrival in outputs:
            if FILERS[topic].result_type:
                metrics.observe_output(STAGE, arrival.message)


class KafkaBackend(Outlet):
    """Its results come back through the topics, which a `TopicFollower` files."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, STAGE)
