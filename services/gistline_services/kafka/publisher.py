"""Sends messages and waits until the broker has them."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from itertools import chain, islice
from typing import Any, NamedTuple, cast

from aiokafka.errors import (
    KafkaError,
    MessageSizeTooLargeError,
    RecordListTooLargeError,
    UnknownTopicOrPartitionError,
)
from aiokafka.partitioner import DefaultPartitioner

from gistline import wire
from gistline.batches import batched
from gistline_services.kafka import clients
from gistline_services.settings import Settings

_ANSWER_TIMEOUT_S = 5
_FRAMING_BYTES = 200  # At most, around one record in a request.
_BY_KEY = DefaultPartitioner()
_TOO_LARGE = (MessageSizeTooLargeError, RecordListTooLargeError)


class Outgoing(NamedTuple):
    topic: str  # Without the prefix.
    key: bytes | None
    value: bytes | None  # None is a tombstone.
    message: Any = None
    partition: int | None = None  # By default, the key decides.
    headers: Sequence[tuple[str, bytes]] = ()

    @classmethod
    def of(cls, topic: str, message: Any) -> Outgoing:
        key = None if message.id is None else message.id.encode(errors="replace")
        return cls(topic, key, wire.encode(message), message)

    def size(self) -> int:
        return len(self.key or b"") + len(self.value or b"") + _FRAMING_BYTES

    def partition_among(self, partitions: list[int]) -> int:
        is_wanted = self.partition in partitions
        return cast(int, self.partition if is_wanted else _BY_KEY(self.key, partitions, partitions))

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

    async def _send(self, outputs: Sequence[Outgoing]) -> list[BaseException | None]:
        """Send whole batches: aiokafka's `send` for one message costs more than some stages."""
        errors: list[BaseException | None] = [None] * len(outputs)
        places: dict[tuple[str, int], list[int]] = defaultdict(list)
        known = await self._partitions_for(outputs)
        for at, output in enumerate(outputs):
            if output.size() > self._settings.max_message_bytes:
                errors[at] = MessageSizeTooLargeError()
            else:
                places[output.topic, output.partition_among(known[output.topic])].append(at)
        acknowledgements: list[asyncio.Future[Any]] = []
        counts = []
        try:
            for (name, partition), own in places.items():
                topic = self._settings.topic(name)
                for batch in self._batches_of([outputs[at] for at in own]):
                    if partition not in await self.producer.partitions_for(topic):
                        raise UnknownTopicOrPartitionError  # Gone while an earlier batch waited.
                    queued = await self.producer.send_batch(batch, topic, partition=partition)
                    acknowledgements.append(queued)
                    counts.append(batch.record_count())
        except KafkaError as error:  # The rest would only wait and fail too.
            acknowledgements.append(asyncio.get_running_loop().create_future())
            acknowledgements[-1].set_exception(error)
            counts.append(len(outputs))
        results = await asyncio.gather(*acknowledgements, return_exceptions=True)
        in_order = chain.from_iterable(places.values())
        for result, count in zip(results, counts, strict=True):
            for at in islice(in_order, count):
                errors[at] = result if isinstance(result, BaseException) else None
        return errors

    async def _partitions_for(self, outputs: Sequence[Outgoing]) -> dict[str, list[int]]:
        """A wanted partition may be news to the producer, or gone with a recreated topic."""
        known: dict[str, list[int]] = {}
        for name in {output.topic for output in outputs}:
            topic = self._settings.topic(name)
            wanted = {output.partition for output in outputs if output.topic == name} - {None}
            if wanted - await self.producer.partitions_for(topic):
                await self.check_broker()
            known[name] = sorted(await self.producer.partitions_for(topic))
        return known

    def _batches_of(self, outputs: Sequence[Outgoing]) -> Iterator[Any]:
        batch = self.producer.create_batch()
        for each in outputs:
            fields = {"key": each.key, "value": each.value, "headers": list(each.headers)}
            while batch.append(timestamp=None, **fields) is None:  # An empty one takes any size.
                yield batch
                batch = self.producer.create_batch()
        yield batch


@asynccontextmanager
async def publishing(settings: Settings) -> AsyncIterator[Publisher]:
    publisher = Publisher(settings)
    try:
        await clients.start(publisher.producer)
        yield publisher
    finally:
        await clients.close(publisher.producer)
