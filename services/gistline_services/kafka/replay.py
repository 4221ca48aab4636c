"""Sends dead letters through again, each only once.

Kafka forgets the offsets of a group that has been idle for a week, and replays can be rarer. So how
far they have come is also marked in a compacted topic.
"""

import asyncio
import base64
import logging
import time
from contextlib import suppress

from aiokafka import ConsumerRecord

from gistline import wire
from gistline.errors import InputError, SettingError, TooLargeError
from gistline.messages import DeadLetter, Origin
from gistline_services.kafka import clients, topics
from gistline_services.kafka.dead_letters import as_replay, place_of
from gistline_services.kafka.publisher import Outgoing, Publisher, publishing
from gistline_services.kafka.reader import partitions_of, positioned, records_so_far
from gistline_services.settings import Settings

log = logging.getLogger("gistline")


async def replay(settings: Settings) -> tuple[int, list[str]]:
    """Resend the letters that no earlier replay took. Returns their count, and any problems."""
    partitions = await partitions_of(settings, topics.DEAD_LETTERS)
    marks = await _read_marks(settings)
    count, problems = 0, []
    consumer = clients.consumer(settings, group="replay")
    async with publishing(settings) as publisher, clients.started(consumer):

        async def mark(partition: int, offset: int) -> None:
            if marks is not None:
                value = wire.encode(Origin(partition, offset, time.time_ns() // 1_000_000))
                output = Outgoing(topics.REPLAYS, b"%d" % partition, value, partition=0)
                await _deliver(output, publisher, settings)

        consumer.assign(partitions)
        for part in partitions:  # An earlier release left only its commits.
            if part.partition not in (marks or ()) and (done := await consumer.committed(part)):
                await mark(part.partition, done - 1)
        # Only so far, or a letter that fails again would go round for ever.
        async for record in records_so_far(consumer):
            if not _is_marked(record, marks or {}):
                try:
                    await _deliver(_resending(record, settings), publisher, settings)
                    count += 1
                except InputError as error:
                    problems.append(f"{place_of(record)}: {error}")
                await mark(record.partition, record.offset)
            await consumer.commit({partitions[record.partition]: record.offset + 1})
    return count, problems


async def _read_marks(settings: Settings) -> dict[int, Origin] | None:
    """Return each partition's last replayed offset, and when; None if no topic keeps them."""
    await topics.ensure_topics(settings, [topics.REPLAYS])
    marks = {}
    try:
        async with positioned(settings, [topics.REPLAYS], last=None) as consumer:
            await topics.check_kept_for_good(settings, topics.REPLAYS)
            async for record in records_so_far(consumer):
                with suppress(InputError):
                    mark = wire.decode(record.value or b"", Origin)
                    marks[mark.partition] = mark
    except SettingError as error:
        log.warning("Letters are sent again if Kafka has forgotten the last replay: %s", error)
        return None
    return marks


def _is_marked(record: ConsumerRecord, marks: dict[int, Origin]) -> bool:
    """A letter that is younger than the mark is from a recreated topic, whatever its offset."""
    mark = marks.get(record.partition)
    return mark is not None and record.offset <= mark.offset and record.timestamp <= mark.time


def _resending(record: ConsumerRecord, settings: Settings) -> Outgoing:
    letter = wire.decode(record.value or b"", DeadLetter)
    if letter.value_base64 is None:
        raise InputError(
            f"the letter lacks its record, {place_of(letter)}: send the document again"
        )
    try:
        value = base64.b64decode(letter.value_base64)
    except ValueError as error:
        raise InputError(f"`value_base64`: {error}") from None
    output = as_replay(letter, value, settings)
    if output.topic not in topics.MESSAGE_TYPES:
        raise InputError(f"{letter.topic} is none of this prefix's topics")
    return output


async def _deliver(output: Outgoing, publisher: Publisher, settings: Settings) -> None:
    async with asyncio.timeout(clients.delivery_timeout_s(settings)):
        if not all(await publisher.deliver([output])):
            raise TooLargeError(output.too_large(settings))
