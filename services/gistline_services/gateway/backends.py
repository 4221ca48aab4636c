"""Where a submitted document goes: through the stages in this process, or onto Kafka."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from gistline.batches import as_gistline_error
from gistline.library import size_of
from gistline.memory import apply
from gistline.messages import Document
from gistline.pipeline import table
from gistline.pipeline.runner import Run, run
from gistline.pipeline.stages import Setup
from gistline_services import metrics
from gistline_services.kafka.outlet import Outlet
from gistline_services.settings import Settings
from gistline_services.store.filing import FILERS, Arrival, Store
from gistline_services.store.memories import StoredMemory

Result = TypeVar("Result")

STAGE = "serve"
_STAGES = table.leading_to(["evaluate", "changes"])


async def timed(work: Callable[[], Result]) -> Result:
    """Do one document's work off the event loop."""
    with metrics.timing_batch(STAGE, 1):
        return await asyncio.to_thread(work)


class InProcessBackend:
    def __init__(self, store: Store, setup: Setup) -> None:
        self._store, self._setup = store, setup
        for stage in _STAGES:
            stage.prepare(self._setup)
        # A stage that remembers needs its last writes under an id in place.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def deliver(self, document: Document) -> Document:
        """If a stage fails, the others' results are kept, as on Kafka, and its error is raised."""
        with metrics.counting_request(STAGE, size_of(document)):
            name = document.id or document.url or document.text
            async with self._turns.setdefault(name, asyncio.Lock()):
                done = await timed(lambda: run(_STAGES, [document], self._setup, self._memory))
                self._commit(done)
            if done.errors:
                raise as_gistline_error(done.errors[0])
        ingested: Document = done.batches[table.SENTENCES].documents[0]
        return ingested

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
