"""The one loop that every service runs in: fetch, process, deliver, and only then commit."""

import asyncio
import logging
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from heapq import merge
from operator import attrgetter

from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, ConsumerRecord, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import CommitFailedError, IllegalStateError, InvalidSessionTimeoutError

from gistline.errors import SettingError
from gistline_services import metrics
from gistline_services.kafka import clients, offsets, topics
from gistline_services.kafka.publisher import Publisher, publishing
from gistline_services.kafka.service import Service
from gistline_services.kafka.settling import settle
from gistline_services.process import pause

_POLL_MS = 500
_BATCHES_A_COMMIT = 8
_WORK_A_COMMIT_S = 3
_COMMIT_EVERY_S = 0.2  # At most. A commit costs as much as a small batch.
_PROBE_EVERY_S, _LAG_TIMEOUT_S = 2, 5
_RETRY_AFTER_S = 2

type Fetched = dict[TopicPartition, list[ConsumerRecord]]

log = logging.getLogger("gistline")


class Worker(ConsumerRebalanceListener):  # type: ignore[misc]
    def __init__(self, service: Service, stopping: asyncio.Event) -> None:
        self._service, self._settings, self._stopping = service, service.settings, stopping
        self._in_hand = asyncio.Lock()  # Held from fetch to commit.
        self._has_joined = self._is_rebalancing = self._is_newly_assigned = False
        self._lag = 0
        self._broker_fault: str | None = "connecting to Kafka"
        self._busy_since: float | None = None
        self._appetite = _BATCHES_A_COMMIT  # Records. Few, until the stage's speed is known.
        metrics.BROKER_UP.labels(service.name).set_function(lambda: not self._broker_fault)
        metrics.LAG.labels(service.name).set_function(lambda: self._lag)

    def why_not_ready(self) -> str | None:
        fault = self._broker_fault or (None if self._has_joined else "joining its group")
        return fault and f"{self._service.name}: {fault}"

    def why_not_alive(self) -> str | None:
        since, limit = self._busy_since, self._settings.stage_timeout_s
        is_hung = since is not None and time.monotonic() - since > limit
        return f"{self._service.name}: one batch has taken over {limit:g} s" if is_hung else None

    async def run(self) -> None:
        """Work until told to stop, and then finish only what is in hand."""
        working = asyncio.create_task(self._work_through_faults())
        working.add_done_callback(lambda _: self._stopping.set())
        try:
            await self._stopping.wait()
            async with self._in_hand:
                pass
        finally:
            working.cancel()
            with suppress(asyncio.CancelledError):
                await working

    async def _work_through_faults(self) -> None:
        """After a broker's fault, start again from the last commit."""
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
        async with AsyncExitStack() as stack:
            publisher = await stack.enter_async_context(publishing(settings))
            admin = await stack.enter_async_context(clients.started(clients.admin(settings)))
            if service.memory:
                await stack.enter_async_context(service.memory.following())
            # Left to itself, it would pass over deleted records without a word.
            consumer = clients.consumer(
                settings, service.name, auto_offset_reset="none", works_alone=service.is_serial
            )
            consumer.subscribe([settings.topic(name) for name in service.reads], listener=self)
            # First, because joining may have to wait for another replica's batch.
            stack.callback(asyncio.create_task(self._probe(consumer, publisher, admin)).cancel)
            await stack.enter_async_context(clients.started(consumer))
            while True:
                try:
                    await self._work_once(consumer, publisher, admin)
                except offsets.ADRIFT as adrift:
                    async with self._in_hand:
                        await offsets.go_to_start(consumer, adrift, service.name)
                        await self._commit(consumer)

    async def _work_once(
        self, consumer: AIOKafkaConsumer, publisher: Publisher, admin: AIOKafkaAdminClient
    ) -> None:
        memory, fetched = self._service.memory, await self._fetch(consumer)
        async with self._in_hand:
            if self._is_newly_assigned:
                self._is_newly_assigned = False
                await self._measure_lag(consumer, admin)  # This connection may end before a probe.
                if memory:
                    await memory.find_partitions()
            if fetched:
                await self._work_until_commit(fetched, consumer, publisher)
            else:
                await self._service.catch_up()
            # Lag with nothing to fetch is a transaction's marker, which has an offset of its own.
            if fetched or (self._lag and not self._is_rebalancing):
                await self._commit(consumer)

    async def _work_until_commit(
        self, fetched: Fetched, consumer: AIOKafkaConsumer, publisher: Publisher
    ) -> None:
        due = asyncio.get_running_loop().time() + _COMMIT_EVERY_S
        while fetched:
            # Partitions are merged by time, to keep documents near the order they came in.
            records = [*merge(*fetched.values(), key=attrgetter("timestamp"))]
            await self._work_on(records, consumer, publisher)
            if self._must_let_go() or asyncio.get_running_loop().time() > due:
                return
            # Its own timeout doesn't cover a rebalance, which in turn waits for our commit.
            with suppress(TimeoutError):
                fetched = {}
                async with asyncio.timeout_at(due):
                    fetched = await self._fetch(consumer)

    async def _fetch(self, consumer: AIOKafkaConsumer) -> Fetched:
        fetched: Fetched = await consumer.getmany(timeout_ms=_POLL_MS, max_records=self._appetite)
        return fetched

    def _must_let_go(self) -> bool:
        return self._stopping.is_set() or self._is_rebalancing

    async def _work_on(
        self, records: Sequence[ConsumerRecord], consumer: AIOKafkaConsumer, publisher: Publisher
    ) -> None:
        """Leave the consumer's positions just past what has been dealt with."""
        started, done = time.perf_counter(), 0
        batches = self._service.batches(records)
        while done < len(records):
            done += await self._handle_some(batches, publisher)
            elapsed = time.perf_counter() - started
            if self._must_let_go() or elapsed > 2 * _WORK_A_COMMIT_S:
                break
        for record in reversed(records[done:]):
            consumer.seek(TopicPartition(record.topic, record.partition), record.offset)
        # A slow stage takes less at once, so that it commits as it goes.
        affordable = int(done * _WORK_A_COMMIT_S / elapsed)
        self._appetite = max(1, min(affordable, _BATCHES_A_COMMIT * self._settings.batch_count))

    async def _commit(self, consumer: AIOKafkaConsumer) -> None:
        try:
            await consumer.commit()
        except CommitFailedError, IllegalStateError:
            name = self._service.name
            log.warning("%s lost its partitions; their new owner repeats a batch", name)

    async def _handle_some(
        self, batches: Iterator[list[ConsumerRecord]], publisher: Publisher
    ) -> int:
        """Return a count of records, once each has had its outputs or dead letter acknowledged."""
        await self._service.catch_up()
        # Off the event loop, or heartbeats would stop and the group would evict us.
        self._busy_since = time.monotonic()
        records, outcomes = await asyncio.to_thread(self._service.process_some, batches)
        self._busy_since = None
        await settle(self._service, records, outcomes, publisher)
        return len(records)

    async def _probe(
        self, consumer: AIOKafkaConsumer, publisher: Publisher, admin: AIOKafkaAdminClient
    ) -> None:
        """Keep asking the broker: aiokafka retries in silence while it is away."""
        while True:
            try:
                await publisher.check_broker()
                self._broker_fault = None
                if self._has_joined:
                    async with asyncio.timeout(_LAG_TIMEOUT_S):
                        await self._measure_lag(consumer, admin)
            except clients.BROKER_FAULTS:
                if not self._broker_fault:
                    log.warning("%s: Kafka doesn't answer; waiting", self._service.name)
                self._broker_fault = "Kafka doesn't answer"
            await asyncio.sleep(_PROBE_EVERY_S)

    async def _measure_lag(self, consumer: AIOKafkaConsumer, admin: AIOKafkaAdminClient) -> None:
        self._lag = await offsets.lag(consumer, admin, self._settings.topic(self._service.name))

    async def on_partitions_revoked(self, revoked: Collection[TopicPartition]) -> None:
        self._is_rebalancing = True
        async with self._in_hand:  # Commit first, or the next owner would repeat the batch.
            pass

    async def on_partitions_assigned(self, assigned: Collection[TopicPartition]) -> None:
        self._is_rebalancing, self._is_newly_assigned, self._has_joined = False, True, True
        log.info("%s has %d partitions", self._service.name, len(assigned))
