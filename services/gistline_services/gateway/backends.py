"""Where a submitted document goes: through the stages in this process, or onto Kafka."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from gistline import wire
from gistline.batches import as_gistline_error
from gistline.errors import InputError, SettingError
from gistline.library import size_of
from gistline.memory import apply
from gistline.messages import Document
from gistline.pipeline import table
from gistline.pipeline.runner import Run, run
from gistline.pipeline.stages import Setup
from gistline_services import metrics
from gistline_services.kafka import clients, reader, topics
from gistline_services.kafka.outlet import Outlet
from gistline_services.process import pause
from gistline_services.settings import Settings
from gistline_services.store.database import StateError
from gistline_services.store.memories import StoredMemory
from gistline_services.store.results import Results

Result = TypeVar("Result")

STAGE = "serve"
_STREAMED = {table.SUMMARIES: "summary", table.EVALUATIONS: "evaluation", table.CHANGES: "changes"}
_TYPES = {topic.name: type for topic, type in _STREAMED.items()}
_STREAM_KEPT_S = 600  # On Kafka the topics keep the results; this only lets a client reconnect.
_RETRY_AFTER_S = 2

log = logging.getLogger("gistline")


async def timed(work: Callable[[], Result]) -> Result:
    """Do one document's work off the event loop."""
    with metrics.timing_batch(STAGE, 1):
        return await asyncio.to_thread(work)


class InProcessBackend:
    def __init__(self, state: sqlite3.Connection, setup: Setup, settings: Settings) -> None:
        self.results = Results(state, settings.keep_days * 24 * 3600)
        self._state, self._setup = state, setup
        for stage in table.STAGES.values():
            stage.prepare(self._setup)
        # A stage that remembers needs its last writes under an id in place.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def deliver(self, document: Document) -> Document:
        """If a stage fails, the others' results are kept, as on Kafka, and its error is raised."""
        with metrics.counting_request(STAGE, size_of(document)):
            name = document.id or document.url or document.text
            async with self._turns.setdefault(name, asyncio.Lock()):
                done = await timed(
                    lambda: run(table.STAGES.values(), [document], self._setup, self._memory)
                )
                self._commit(done)
            if done.errors:
                raise as_gistline_error(done.errors[0])
        ingested: Document = done.batches[table.SENTENCES].documents[0]
        return ingested

    def _memory(self, topic: table.Topic) -> StoredMemory:
        return StoredMemory(self._state, topic.name)

    def _commit(self, done: Run) -> None:
        outputs = [
            (type, message, wire.encode(message))
            for topic, type in _STREAMED.items()
            for message in done.batches.get(topic, [])
        ]
        with self._state:  # A stage's memory and its outputs are stored together, or not at all.
            for type, _, encoded in outputs:
                self.results.add(type, encoded)
            for topic, writes in done.writes.items():
                apply(writes, self._memory(topic))
        for _, message, _ in outputs:
            metrics.observe_output(STAGE, message)


class KafkaBackend(Outlet):
    def __init__(self, state: sqlite3.Connection, settings: Settings) -> None:
        super().__init__(settings, STAGE)
        self.results, self._state = Results(state, _STREAM_KEPT_S), state
        self._is_following = False

    def why_not_ready(self) -> str | None:
        return super().why_not_ready() or (None if self._is_following else "finding the topics")

    async def run(self, stopping: asyncio.Event) -> None:
        following = asyncio.create_task(self._follow(stopping))
        try:
            await super().run(stopping)
        finally:
            following.cancel()

    async def _follow(self, stopping: asyncio.Event) -> None:
        while not stopping.is_set():
            try:
                await topics.ensure_topics(self._settings, _TYPES)
                async with reader.positioned(self._settings, _TYPES, last=0) as consumer:
                    self._is_following = True
                    async for record in consumer:
                        self._keep(
                            record.topic.removeprefix(self._settings.topic("")), record.value
                        )
            except (*clients.BROKER_FAULTS, SettingError) as error:
                self._is_following = False
                log.warning("The stream is waiting for Kafka: %r", error)
                await pause(_RETRY_AFTER_S, stopping)

    def _keep(self, topic: str, value: bytes | None) -> None:
        # Written anew, because a line break from another producer would forge an event.
        with suppress(InputError, StateError), self._state:
            self.results.add(_TYPES[topic], wire.encode(wire.parse_object(value or b"")))
