"""Puts single documents on their topic, for a process that outlives the broker's faults."""

import asyncio
from contextlib import suppress

from gistline.errors import GistlineError
from gistline.messages import Document
from gistline_services import metrics
from gistline_services.kafka import clients, tools, topics
from gistline_services.kafka.publisher import Publisher, publishing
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
        await self._tried.wait()
        async with self._turn:
            if self._publisher is None:
                raise BrokerError("Kafka can't be reached")
            try:
                [outcome] = await tools.send(self._publisher, [document], self._settings)
            except clients.BROKER_FAULTS as error:
                self._publisher = None
                raise BrokerError(f"Kafka didn't take the document: {error!r}") from None
        if isinstance(outcome, GistlineError):
            raise outcome
        return outcome
