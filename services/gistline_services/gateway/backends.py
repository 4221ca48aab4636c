"""Where a submitted document goes: through the stages in this process, or onto Kafka."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from gistline import stages, wire
from gistline.errors import GistlineError, InputError, SettingError
from gistline.history import History, Version
from gistline.library import Summarizer, size_of
from gistline.messages import Document
from gistline_services import metrics
from gistline_services.gateway.results import Results
from gistline_services.kafka import clients, reader, topics
from gistline_services.kafka.outlet import Outlet
from gistline_services.process import pause
from gistline_services.settings import Settings

Result = TypeVar("Result")

STAGE = "serve"
_STREAMED = {
    topics.SUMMARIES: "summary",
    topics.EVALUATIONS: "evaluation",
    topics.CHANGES: "changes",
}
_STREAM_KEPT_S = 600  # On Kafka the topics keep the results; this only lets a client reconnect.
_RETRY_AFTER_S = 2

log = logging.getLogger("gistline")


async def measured(work: Callable[[], Result], size: int) -> Result:
    """Do one document's work off the event loop, and count it as a stage's would be."""
    started, error = time.monotonic(), None
    try:
        return await asyncio.to_thread(work)
    except GistlineError as raised:
        error = raised
        raise
    finally:
        metrics.observe_batch(STAGE, 1, time.monotonic() - started)
        metrics.observe_input(STAGE, size, error)


class LocalBackend:
    def __init__(
        self, state: sqlite3.Connection, summarizer: Summarizer, settings: Settings
    ) -> None:
        self.results = Results(state, settings.keep_days * 24 * 3600)
        self._state, self._summarizer, self._history = state, summarizer, History(state)
        self._turn = asyncio.Lock()  # Each version is compared with the one before it.

    async def deliver(self, document: Document) -> Document:
        async with self._turn:
            document, messages, version = await measured(
                lambda: self._work(document), size_of(document)
            )
            encoded = {type: wire.encode(message) for type, message in messages.items()}
            with self._state:  # A version and its report are stored together, or not at all.
                for type, message in encoded.items():
                    self.results.add(type, message)
                if version:
                    self._history.remember(version)
        metrics.observe_output(STAGE, messages["evaluation"])
        return document

    def _work(self, document: Document) -> tuple[Document, dict[str, object], Version | None]:
        batch = stages.ingest([document], is_tracked=True)
        summaries = self._summarizer.finish(batch)
        report, version = self._history.advance(batch.documents[0])
        messages: dict[str, object] = {
            "summary": summaries[0],
            "evaluation": stages.evaluate(summaries)[0],
        }
        return batch.documents[0], messages | ({"changes": report} if report else {}), version


class KafkaBackend(Outlet):
    def __init__(self, state: sqlite3.Connection, settings: Settings) -> None:
        super().__init__(settings)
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
                await topics.ensure_topics(self._settings, _STREAMED)
                async with reader.positioned(self._settings, _STREAMED, last=0) as consumer:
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
        with suppress(InputError), self._state:
            self.results.add(_STREAMED[topic], wire.encode(wire.parse_object(value or b"")))
