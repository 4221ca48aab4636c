"""The one loop that every service runs in: fetch, process, deliver, and only then commit."""

import asyncio
import logging
import time
from collections.abc import Collection, Sequence
from itertools import compress

from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, ConsumerRecord, TopicPartition
from aiokafka.errors import CommitFailedError, IllegalStateError, InvalidSessionTimeoutError

from gistline.batches import batched
from gistline.errors import GistlineError, SettingError, TooLargeError
from gistline_services import metrics
from gistline_services.kafka import clients, dead_letters, topics
from gistline_services.kafka.publisher import Outgoing, Publisher, publishing
from gistline_services.kafka.service import Service
from gistline_services.process import pause

_POLL_MS = 500
_BATCHES_A_COMMIT = 8
_WORK_A_COMMIT_S = 3
_PROBE_EVERY_S, _LAG_TIMEOUT_S = 2, 5
_RETRY_AFTER_S = 2

log = logging.getLogger("gistline")


class Worker(ConsumerRebalanceListener):  # type: ignore[misc]
    def __init__(self, service: Service, stopping: asyncio.Event) -> None:
        self._service, self._settings, self._stopping = service, service.settings, stopping
        self._in_hand = asyncio.Lock()  # Held from fetch to commit.
        self._new_partitions: Collection[TopicPartition] | None = None
        self._has_joined = False
        self._broker_fault: str | None = "connecting to Kafka"
        self._busy_since: float | None = None
        self._appetite = _BATCHES_A_COMMIT  # Records. Few, until the stage's speed is known.
        metrics.BROKER_UP.labels(service.name).set_function(lambda: not self._broker_fault)

    def why_not_ready(self) -> str | None:
        fault = self._broker_fault or (None if self._has_joined else "joining its group")
        return fault and f"{self._service.name}: {fault}"

    def why_not_alive(self) -> str | None:
        since, limit = self._busy_since, self._settings.stage_timeout_s
        is_hung = since is not None and time.monotonic() - since > limit
        return f"{self._service.name}: one batch has taken over {limit:g} s" if is_hung else None

    async def run(self) -> None:
        """Work until told to stop. After a broker's fault, start again from the last commit."""
        while not self._stopping.is_set():
            try:
                await self._connect_and_work()
            except InvalidSessionTimeoutError:
                raise SettingError(
                    "the broker refuses this GISTLINE_KAFKA_SESSION_TIMEOUT_MS"
                ) from None
            except clients.BROKER_FAULTS as error:
                self._has_joined, self._broker_fault = False, f"waiting for Kafka: {error!r}"
                log.warning("%s", self.why_not_ready())
                await pause(_RETRY_AFTER_S, self._stopping)

    async def _connect_and_work(self) -> None:
        service, settings = self._service, self._settings
        await topics.ensure_topics(settings, [*service.reads, *service.writes, topics.DEAD_LETTERS])
        consumer = clients.consumer(settings, service.name)
        consumer.subscribe([settings.topic(name) for name in service.reads], listener=self)
        async with publishing(settings) as publisher, clients.started(consumer):
            probe = asyncio.create_task(self._probe(consumer, publisher))
            try:
                while not self._stopping.is_set():
                    await self._work_once(consumer, publisher)
            finally:
                probe.cancel()

    async def _work_once(self, consumer: AIOKafkaConsumer, publisher: Publisher) -> None:
        count, size = self._settings.batch_count, self._settings.batch_bytes
        fetched = await consumer.getmany(timeout_ms=_POLL_MS, max_records=self._appetite)
        async with self._in_hand:
            if self._new_partitions is not None:
                partitions, self._new_partitions = self._new_partitions, None
                if memory := self._service.memory:
                    await memory.restore({each.partition for each in partitions})
            if not fetched:
                return
            records = [record for own in fetched.values() for record in own]
            started = time.perf_counter()
            for batch in batched(records, lambda record: len(record.value or b""), count, size):
                await self._handle(batch, publisher)
            # A slow stage takes less at once, or its group would evict it before each commit.
            affordable = len(records) * _WORK_A_COMMIT_S / (time.perf_counter() - started)
            self._appetite = max(1, min(int(affordable), _BATCHES_A_COMMIT * count))
            try:
                await consumer.commit({part: own[-1].offset + 1 for part, own in fetched.items()})
            except (CommitFailedError, IllegalStateError):
                log.warning(
                    "%s lost its partitions; their new owner repeats a batch", self._service.name
                )

    async def _handle(self, records: Sequence[ConsumerRecord], publisher: Publisher) -> None:
        """Return once every record has had its outputs, or its dead letter, acknowledged."""
        name, memory = self._service.name, self._service.memory
        # 1. Process off the event loop, or heartbeats would stop and the group would evict us.
        self._busy_since = time.monotonic()
        with metrics.timing_batch(name, len(records)):
            outcomes = await asyncio.to_thread(self._service.process, records)
        self._busy_since = None

        # 2. Deliver. An output that can never fit fails its record, or it would block the rest.
        for topic in self._service.writes:
            due: list[tuple[int, Outgoing]] = [
                (at, output)
                for at, outcome in enumerate(outcomes)
                if not isinstance(outcome, GistlineError)
                for output in outcome
                if output.topic == topic
            ]
            fitted = await publisher.deliver([output for _, output in due])
            for (at, output), fits in zip(due, fitted, strict=True):
                if fits:
                    metrics.observe_output(name, output.message)
                else:
                    outcomes[at] = TooLargeError(output.too_large(self._settings))
            if memory and topic == memory.topic.name:  # Last, so only with its record's outputs.
                memory.acknowledge(compress([output for _, output in due], fitted))

        # 3. Post the failures, so that the commit passes over nothing unaccounted for.
        letters = []
        for record, outcome in zip(records, outcomes, strict=True):
            error = outcome if isinstance(outcome, GistlineError) else None
            metrics.observe_input(name, len(record.value or b""), error)
            if error:
                letters.append(dead_letters.letter_for(record, name, str(error)))
                log.warning(
                    "%s[%d]@%d: %r",
                    record.topic,
                    record.partition,
                    record.offset,
                    letters[-1].cause,
                )
        await dead_letters.post(publisher, letters)

    async def _probe(self, consumer: AIOKafkaConsumer, publisher: Publisher) -> None:
        """Keep asking the broker: aiokafka retries in silence while it is away."""
        while True:
            try:
                await publisher.check_broker()
                self._broker_fault = None
                async with asyncio.timeout(_LAG_TIMEOUT_S):
                    metrics.LAG.labels(self._service.name).set(await _lag(consumer))
            except IllegalStateError:  # A rebalance took a partition away meanwhile.
                pass
            except clients.BROKER_FAULTS:
                if not self._broker_fault:
                    log.warning("%s: Kafka doesn't answer; waiting", self._service.name)
                self._broker_fault = "Kafka doesn't answer"
            await asyncio.sleep(_PROBE_EVERY_S)

    async def on_partitions_revoked(self, revoked: Collection[TopicPartition]) -> None:
        async with self._in_hand:  # Commit first, or the next owner would repeat the batch.
            self._new_partitions = None

    async def on_partitions_assigned(self, assigned: Collection[TopicPartition]) -> None:
        self._new_partitions, self._has_joined = assigned, True
        log.info("%s has %d partitions", self._service.name, len(assigned))


async def _lag(consumer: AIOKafkaConsumer) -> int:
    partitions = list(consumer.assignment())
    ends = await consumer.end_offsets(partitions) if partitions else {}
    return sum([max(0, end - await consumer.position(part)) for part, end in ends.items()])
