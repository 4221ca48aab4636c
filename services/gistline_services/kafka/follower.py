"""Fills a store from the topics. Its offsets are in the store, and move in the same transaction."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Collection, Sequence

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient
from prometheus_client import Gauge

from gistline import wire
from gistline.errors import SettingError
from gistline.messages import Origin
from gistline.pipeline.table import Topic
from gistline_services import metrics
from gistline_services.kafka import clients, offsets, topics
from gistline_services.kafka.background import until_stopped
from gistline_services.kafka.dead_letters import key_of, place_of
from gistline_services.process import pause
from gistline_services.settings import Settings
from gistline_services.store.database import StateError
from gistline_services.store.filing import FILERS, Arrival, Store

_NO_PARTITION = -1
_BATCH = 100  # Records. Requests wait while one is filed.
_LOOK_EVERY_S = 5  # For new topics and partitions.
_RETRY_AFTER_S = 2
_CATCHING_UP_S = 30  # After which a process is ready, however long its backlog.

BEHIND = Gauge("gistline_store_lag_messages", "Records that a store has yet to file.", ["stage"])

log = logging.getLogger("gistline")


class TopicFollower:
    def __init__(
        self, store: Store, followed: Collection[Topic], settings: Settings, stage: str
    ) -> None:
        self._store, self._settings, self._stage = store, settings, stage
        self._topics = {settings.topic(topic.name): topic for topic in followed}
        self._fault: str | None = "finding the topics"
        self._ready_at: float | None = None
        # Each partition's last filed record. It is read again, to see that the topic is the same.
        self._landmarks: dict[TopicPartition, tuple[int, int]] = {}
        self._said: object = None
        metrics.MISSED.labels(stage)
        with store.database as database:
            beginning = (settings.prefix, _NO_PARTITION)
            now = time.time_ns() // 10**6
            database.execute("INSERT OR IGNORE INTO offsets VALUES (?, ?, 0, ?)", (*beginning, now))
            query = "SELECT stamp FROM offsets WHERE topic = ? AND part = ?"
            [[self._began]] = database.execute(query, beginning)

    def why_not_alive(self) -> None:
        return None

    def why_not_ready(self) -> str | None:
        is_behind = self._ready_at is None or time.monotonic() < self._ready_at
        return self._fault or ("catching up with the topics" if is_behind else None)

    async def run(self, stopping: asyncio.Event) -> None:
        await until_stopped(self._keep_following(stopping), stopping)

    async def _keep_following(self, stopping: asyncio.Event) -> None:
        while not stopping.is_set():
            try:
                await self._follow(stopping)
            except (*clients.BROKER_FAULTS, SettingError, StateError) as error:
                self._fault = f"the topics can't be followed: {error!r}"
                self._say_once(self._fault)
                await pause(_RETRY_AFTER_S, stopping)

    async def _follow(self, stopping: asyncio.Event) -> None:
        await topics.ensure_topics(self._settings, [each.name for each in self._topics.values()])
        async with (
            clients.started(clients.admin(self._settings)) as admin,
            clients.started(clients.consumer(self._settings)) as consumer,
        ):
            next_look = 0.0
            while not stopping.is_set():
                if time.monotonic() >= next_look:
                    ends = await self._look_around(admin, consumer)
                    next_look = time.monotonic() + _LOOK_EVERY_S
                try:
                    batches = await consumer.getmany(timeout_ms=200, max_records=_BATCH)
                    self._file(batches, consumer)
                    behind = [end - await consumer.position(part) for part, end in ends.items()]
                except offsets.ADRIFT as adrift:
                    await offsets.go_to_start(consumer, adrift, self._stage)
                    continue
                BEHIND.labels(self._stage).set(lag := sum(max(0, each) for each in behind))
                if not lag:
                    self._ready_at = 0
                await asyncio.sleep(0.001)  # With a backlog, nothing above would let a request in.

    async def _look_around(
        self, admin: AIOKafkaAdminClient, consumer: AIOKafkaConsumer
    ) -> dict[TopicPartition, int]:
        """Follow every partition that there is now, and return where each ends."""
        names = self._topics.keys() & set(await admin.list_topics())
        if not names:
            raise SettingError(f"there is no topic {min(self._topics)}, or it may not be read")
        if missing := sorted(self._topics.keys() - names):
            self._say_once(f"the store goes without {', '.join(missing)}: missing, or forbidden")
        partitions = [
            TopicPartition(described["topic"], number)
            for described in await admin.describe_topics(list(names))
            for number in range(len(described["partitions"]))
        ]
        if set(partitions) != consumer.assignment():
            consumer.assign(partitions)
            rows = self._store.database.execute("SELECT * FROM offsets").fetchall()
            filed = {TopicPartition(topic, part): (at, stamp) for topic, part, at, stamp in rows}
            for part, start in (await consumer.beginning_offsets(partitions)).items():
                last = filed[part][0] if part in filed else start
                consumer.seek(part, last + (last < start))
            self._landmarks = filed
        ends: dict[TopicPartition, int] = await consumer.end_offsets(partitions)
        self._fault = None
        if self._ready_at is None:
            self._ready_at = time.monotonic() + _CATCHING_UP_S
        return ends

    def _file(
        self, batches: dict[TopicPartition, Sequence[ConsumerRecord]], consumer: AIOKafkaConsumer
    ) -> None:
        with self._store.database as database:
            for part, records in batches.items():
                offset, stamp = self._landmarks.pop(part, (None, None))
                if records[0].offset == offset and records[0].timestamp != stamp:
                    log.warning("%s[%s] was recreated; reading it anew", *part)
                    consumer.seek(part, 0)
                    continue
                for record in records[records[0].offset == offset :]:
                    self._file_record(record)
                last = (records[-1].offset, records[-1].timestamp)
                database.execute("REPLACE INTO offsets VALUES (?, ?, ?, ?)", (*part, *last))

    def _file_record(self, record: ConsumerRecord) -> None:
        topic, now = self._topics[record.topic], time.time_ns() // 10**6
        when = record.timestamp if 0 < (record.timestamp or 0) < now else now
        arrival = Arrival(key_of(record) or "", None, Origin(record.partition, record.offset, when))
        try:
            if record.value is not None:
                arrival.fields = wire.parse_object(record.value)
                arrival.message = wire.validate(arrival.fields, topic.message_type)
                # Either clock may be behind ours, and a spare alert is better than a lost one.
                origin = getattr(arrival.message, "origin", None)
                arrival.is_old = max(when, origin.time if origin else 0) < self._began
            if arrival.message or FILERS[topic].takes_tombstones:
                FILERS[topic].file(self._store, arrival)
        except sqlite3.Error:
            raise
        except Exception as error:  # One strange record must not stop the store for good.
            log.warning("%s is left out of the store: %r", place_of(record), error)

    def _say_once(self, problem: str) -> None:
        if problem != self._said:
            log.warning("%s: %s", self._stage, problem)
        self._said = problem
