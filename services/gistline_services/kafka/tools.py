"""One-off jobs on the topics: sending documents and counting messages."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from gistline.batches import batched, isolating
from gistline.errors import GistlineError, TooLargeError
from gistline.library import size_of
from gistline.messages import Document
from gistline.reading.intake import admit
from gistline.text.kind import KindDetector
from gistline_services.kafka import clients, topics
from gistline_services.kafka.publisher import Outgoing, Publisher, publishing
from gistline_services.kafka.reader import partitions_of
from gistline_services.settings import Settings


async def send(
    publisher: Publisher, documents: Sequence[Document], settings: Settings
) -> list[Document | GistlineError]:
    """Put documents on their topic. Returns each as it was sent, or why it wasn't."""
    as_outputs = partial(_as_outputs, settings.setup().model.kinds)
    prepared = await asyncio.to_thread(isolating, as_outputs, documents)
    due = {at: output for at, output in enumerate(prepared) if isinstance(output, Outgoing)}
    outcomes = [each.message if isinstance(each, Outgoing) else each for each in prepared]
    async with asyncio.timeout(clients.delivery_timeout_s(settings)):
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
