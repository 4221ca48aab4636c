"""One-off jobs on the topics: sending documents, counting messages, replaying dead letters."""

import asyncio
import base64
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from gistline import wire
from gistline.batches import batched, isolating
from gistline.errors import GistlineError, InputError, TooLargeError
from gistline.library import size_of
from gistline.messages import DeadLetter, Document
from gistline.reading.intake import admit
from gistline.text.kind import KindDetector
from gistline_services.kafka import clients, topics
from gistline_services.kafka.dead_letters import as_replay
from gistline_services.kafka.publisher import Outgoing, Publisher, publishing
from gistline_services.kafka.reader import partitions_of, records_so_far
from gistline_services.settings import Settings

_DELIVERY_TIMEOUT_S = 60  # An idempotent producer would otherwise retry for ever.


async def send(
    publisher: Publisher, documents: Sequence[Document], settings: Settings
) -> list[Document | GistlineError]:
    """Put documents on their topic. Returns each as it was sent, or why it wasn't."""
    as_outputs = partial(_as_outputs, settings.setup().model.kinds)
    prepared = await asyncio.to_thread(isolating, as_outputs, documents)
    due = {at: output for at, output in enumerate(prepared) if isinstance(output, Outgoing)}
    outcomes = [each.message if isinstance(each, Outgoing) else each for each in prepared]
    async with asyncio.timeout(_DELIVERY_TIMEOUT_S):
        fitted = await publisher.deliver(list(due.values()))
    for (at, output), fits in zip(due.items(), fitted, strict=True):
        if not fits:
            outcomes[at] = TooLargeError(output.too_large(settings))
    return outcomes


def _as_outputs(kinds: KindDetector, documents: Sequence[Document]) -> list[Outgoing]:
    admitted = [admit(document, kinds, is_tracked=True) for document in documents]
    return [Outgoing.of(topics.DOCUMENTS, replace(each, origin=None)) for each in admitted]


async def send_all(
    settings: Settings,
    documents: Iterable[Document],
    on_error: Callable[[Document, GistlineError], None],
) -> int:
    await topics.ensure_topics(settings, [topics.DOCUMENTS])
    sent = 0
    async with publishing(settings) as publisher:
        # Reading may block, or fetch a URL in an event loop of its own.
        batches = batched(documents, size_of, most_count=256, most_size=settings.batch_bytes)
        while batch := await asyncio.to_thread(next, batches, None):
            for document, outcome in zip(
                batch, await send(publisher, batch, settings), strict=True
            ):
                if isinstance(outcome, GistlineError):
                    on_error(document, outcome)
                else:
                    sent += 1
    return sent


async def describe_topics(settings: Settings) -> list[tuple[str, int, int]]:
    """Return each topic's name, and how many partitions and messages it has."""
    await topics.ensure_topics(settings, topics.MESSAGE_TYPES)
    rows = []
    async with clients.started(clients.consumer(settings)) as consumer:
        for name in topics.MESSAGE_TYPES:
            partitions = await partitions_of(settings, name)
            starts = await consumer.beginning_offsets(partitions)
            ends = await consumer.end_offsets(partitions)
            rows.append(
                (settings.topic(name), len(partitions), sum(ends.values()) - sum(starts.values()))
            )
    return rows


async def replay(settings: Settings) -> tuple[int, list[str]]:
    """Resend the letters that no earlier replay took. Returns their count, and any problems."""
    partitions = await partitions_of(settings, topics.DEAD_LETTERS)
    count, problems = 0, []
    consumer = clients.consumer(settings, group="replay")
    async with publishing(settings) as publisher, clients.started(consumer):
        consumer.assign(partitions)
        # Only so far, or a letter that fails again would go round for ever.
        async for record in records_so_far(consumer):
            try:
                await _resend(wire.decode(record.value or b"", DeadLetter), publisher, settings)
                count += 1
            except InputError as error:
                problems.append(f"{record.topic}[{record.partition}]@{record.offset}: {error}")
            await consumer.commit({partitions[record.partition]: record.offset + 1})
    return count, problems


async def _resend(letter: DeadLetter, publisher: Publisher, settings: Settings) -> None:
    if letter.value_base64 is None:
        raise InputError(
            f"the letter lacks its record, {letter.topic}[{letter.partition}]@{letter.offset}: "
            "send the document again"
        )
    output = as_replay(letter, base64.b64decode(letter.value_base64), settings)
    async with asyncio.timeout(_DELIVERY_TIMEOUT_S):
        if not all(await publisher.deliver([output])):
            raise TooLargeError(output.too_large(settings))
