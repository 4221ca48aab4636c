"""Puts single documents on their topic, for a process that outlives the broker's faults."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from gistline.errors import GistlineError, TooLargeError
from gistline.messages import Document
from gistline_services import metrics
from gistline_services.kafka import clients, tools, topics
from gistline_services.kafka.publisher import Outgoing, Publisher, publishing
from gistline_services.process import pause
from gistline_services.settings import Settings

_CHECK_EVERY_S = 2


class BrokerError(GistlineError):
    """Kafka can't be reached just now."""


class Outlet:
    def __init__(self, settings: Settings, stage: str) -> None:
        self._settings = settings
        self._publisher: Publisher | None = None
        self._tried = asyncio.Event()
        self._turn = asyncio.Lock()
        metrics.BROKER_UP.labels(stage).set_function(lambda: self._publisher is not None)

    def why_not_alive(self) -> None:
        return None

    def why_not_ready(self) -> str | None:
        return None if self._publisher else "waiting for Kafka"

    async def run(self, stopping: asyncio.Event) -> None:
        """Keep a producer connected. One that has failed is replaced, never used again."""
        while not stopping.is_set():
            with suppress(*clients.BROKER_FAULTS):
                await topics.ensure_topics(self._settings, [topics.DOCUMENTS])
                async with publishing(self._settings) as self._publisher:
                    self._tried.set()
                    while self._publisher and not stopping.is_set():
                        await self._publisher.check_broker()
                        await pause(_CHECK_EVERY_S, stopping)
            self._publisher = None
            self._tried.set()
            await pause(_CHECK_EVERY_S, stopping)

    async def deliver(self, document: Document) -> Document:
        """Return the document as it was sent, once the broker has it."""
        async with self._sending() as publisher:
            [outcome] = await tools.send(publisher, [document], self._settings)
        if isinstance(outcome, GistlineError):
            raise outcome
        return outcome

    async def withdraw(self, name: str) -> None:
        """Send a tombstone."""
        tombstone = Outgoing(topics.DOCUMENTS, name.encode(errors="replace"), None)
        timeout = clients.delivery_timeout_s(self._settings)
        async with self._sending() as publisher, asyncio.timeout(timeout):
            if not all(await publisher.deliver([tombstone])):
                raise TooLargeError(tombstone.too_large(self._settings))

    @asynccontextmanager
    async def _sending(self) -> AsyncIterator[Publisher]:
        await self._tried.wait()
        async with self._turn:
            if self._publisher is None:
                raise BrokerError("Kafka can't be reached")
            try:
                yield self._publisher
            except clients.BROKER_FAULTS as error:
                self._publisher = None
                raise BrokerError(f"Kafka didn't take the document: {error!r}") from None
