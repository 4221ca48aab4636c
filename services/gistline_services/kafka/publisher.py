"""Sends messages and waits until the broker has them."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from aiokafka.errors import KafkaError, MessageSizeTooLargeError, RecordListTooLargeError

from gistline import wire
from gistline.batches import batched
from gistline_services.kafka import clients
from gistline_services.settings import Settings

_ANSWER_TIMEOUT_S = 5
_FRAMING_BYTES = 200  # At most, around one record in a request.
_TOO_LARGE = (MessageSizeTooLargeError, RecordListTooLargeError)


class Outgoing(NamedTuple):
    topic: str  # Without the prefix.
    key: bytes | None
    value: bytes | None  # None is a tombstone.
    message: Any = None
    partition: int | None = None  # By default, the key decides.
    headers: Sequence[tuple[str, bytes]] = ()

    @classmethod
    def of(cls, topic: str, message: Any) -> "Outgoing":
        key = None if message.id is None else message.id.encode(errors="replace")
        return cls(topic, key, wire.encode(message), message)

    def size(self) -> int:
        return len(self.key or b"") + len(self.value or b"") + _FRAMING_BYTES

    def too_large(self, settings: Settings) -> str:
        return (
            f"its message of {len(self.value or b''):,} bytes is too large for the topic "
            f"{settings.topic(self.topic)}: raise the topic's max.message.bytes, and "
            f"GISTLINE_MAX_MESSAGE_BYTES (now {settings.max_message_bytes:,})"
        )


class Publisher:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.producer = clients.producer(settings)

    async def deliver(self, outputs: Sequence[Outgoing]) -> list[bool]:
        """Return whether each output fitted its topic. Any other failure raises."""
        # All that is queued may go in one request, and a broker hangs up on one that is too large.
        requests = batched(outputs, Outgoing.size, len(outputs), self._settings.max_message_bytes)
        return [fits for request in requests for fits in await self._deliver(request)]

    async def _deliver(self, outputs: Sequence[Outgoing]) -> list[bool]:
        errors = await self._send(outputs)
        if not any(isinstance(error, _TOO_LARGE) for error in errors):
            for error in filter(None, errors):
                raise error
            return [True] * len(outputs)

        # The broker refuses a whole batch for one message, and the gap that this leaves in the
        # producer's sequence numbers fails later ones. So start afresh, and send them singly.
        await clients.close(self.producer)
        self.producer = clients.producer(self._settings)
        await clients.start(self.producer)
        if len(outputs) == 1:
            return [False]
        return [
            error is None or (await self._deliver([output]))[0]
            for output, error in zip(outputs, errors, strict=True)
        ]

    async def check_broker(self) -> None:
        """Raise unless a broker answers promptly."""
        async with asyncio.timeout(_ANSWER_TIMEOUT_S):
            if not await self.producer.client.force_metadata_update():
                raise ConnectionError("no broker answers")

    async def _partition_for(self, output: Outgoing) -> int | None:
        """The partition may be news to the producer, or gone with a topic that was recreated."""
        topic, wanted = self._settings.topic(output.topic), output.partition
        if wanted is None or wanted in await self.producer.partitions_for(topic):
            return wanted
        await self.check_broker()
        return wanted if wanted in await self.producer.partitions_for(topic) else None

    async def _send(self, outputs: Sequence[Outgoing]) -> list[BaseException | None]:
        acknowledgements: list[asyncio.Future[Any]] = []
        for output in outputs:
            try:
                queued = await self.producer.send(
                    self._settings.topic(output.topic),
                    output.value,
                    output.key,
                    await self._partition_for(output),
                    headers=list(output.headers),
                )
            except KafkaError as error:
                queued = asyncio.get_running_loop().create_future()
                queued.set_exception(error)
                if not isinstance(error, _TOO_LARGE):  # The rest would only wait and fail too.
                    acknowledgements += [queued] * (len(outputs) - len(acknowledgements))
                    break
            acknowledgements.append(queued)
        results = await asyncio.gather(*acknowledgements, return_exceptions=True)
        return [result if isinstance(result, BaseException) else None for result in results]


@asynccontextmanager
async def publishing(settings: Settings) -> AsyncIterator[Publisher]:
    publisher = Publisher(settings)
    try:
        await clients.start(publisher.producer)
        yield publisher
    finally:
        await clients.close(publisher.producer)
