"""Reads a topic from outside any consumer group, so that nobody's offsets move."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from aiokafka.errors import OffsetOutOfRangeError

from gistline.errors import SettingError
from gistline_services.kafka import clients
from gistline_services.settings import Settings


async def partitions_of(settings: Settings, name: str) -> list[TopicPartition]:
    topic = settings.topic(name)
    async with clients.started(clients.admin(settings)) as admin:
        if topic not in await admin.list_topics():  # Asking for it by name might create it.
            raise SettingError(f"there is no topic {topic}; `gistline topics` creates it")
        [described] = await admin.describe_topics([topic])
    return [TopicPartition(topic, number) for number in range(len(described["partitions"]))]


async def records_so_far(consumer: AIOKafkaConsumer) -> AsyncIterator[ConsumerRecord]:
    """Yield records from the consumer's positions up to where its partitions end now."""
    ends = await consumer.end_offsets(list(consumer.assignment()))
    if any([await consumer.position(part) > end for part, end in ends.items()]):
        raise OffsetOutOfRangeError("the topic was recreated or cut back")
    while unread := [part for part, end in ends.items() if await consumer.position(part) < end]:
        for part, records in (await consumer.getmany(*unread, timeout_ms=500)).items():
            for record in records:
                if record.offset >= ends[part]:  # It came meanwhile, and is for the next call.
                    consumer.seek(part, record.offset)
                    break
                yield record


@asynccontextmanager
async def positioned(
    settings: Settings, names: Collection[str], last: int | None
) -> AsyncIterator[AIOKafkaConsumer]:
    """Give a consumer that stands before the `last` records of each partition, or before all."""
    partitions = [part for name in names for part in await partitions_of(settings, name)]
    async with clients.started(clients.consumer(settings)) as consumer:
        consumer.assign(partitions)
        ends = await consumer.end_offsets(partitions)
        for part, start in (await consumer.beginning_offsets(partitions)).items():
            consumer.seek(part, start if last is None else max(start, ends[part] - last))
        yield consumer
