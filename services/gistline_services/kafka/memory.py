"""A stage's memory in a compacted topic.

Every replica follows the whole topic, so a key is found whichever partition its input comes by.
"""

import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, ConsumerRecord

from gistline import wire
from gistline.errors import InputError
from gistline.memory import Writes, is_later
from gistline.messages import Envelope, Origin
from gistline.pipeline.table import Topic
from gistline_services.kafka import clients, topics
from gistline_services.kafka.dead_letters import key_of, place_of
from gistline_services.kafka.publisher import Outgoing
from gistline_services.kafka.reader import partitions_of, records_so_far
from gistline_services.settings import Settings

log = logging.getLogger("gistline")


class CompactedMemory:
    """Its copy holds only what it has read from the topic, and is in a temporary file."""

    _reader: AIOKafkaConsumer

    def __init__(self, topic: Topic, settings: Settings) -> None:
        self._topic, self._settings, self._partition_count = topic, settings, 0
        self._copy = sqlite3.connect("", check_same_thread=False)
        self._copy.execute("CREATE TABLE copy (key, part, value, PRIMARY KEY (key, part))")
        self._own_writes: set[int] = set()  # Hashes of those that it has not read back yet.
        self._is_surprised = False

    def get(self, key: str) -> bytes | None:
        """Once partitions have been added, a key may stand in several."""
        rows = self._copy.execute("SELECT value FROM copy WHERE key = ?", [key])
        values: list[bytes] = [value for [value] in rows]
        return values[0] if len(values) == 1 else max(values, key=self._time_of, default=None)

    def items(self) -> Iterator[tuple[str, bytes]]:
        for [key] in self._copy.execute("SELECT DISTINCT key FROM copy"):
            yield key, self.get(key) or b""

    def outgoing(self, writes: Writes, input_partition: int) -> list[Outgoing]:
        """A key stays where it is, since compaction and tombstones work only within a partition."""
        outputs = [
            Outgoing(self._topic.name, key.encode(errors="replace"), value, partition=partition)
            for key, value in writes.items()
            for partition in self._partitions_with(key) or [input_partition % self._partition_count]
        ]
        self._own_writes.update(hash((output.key, output.value)) for output in outputs)
        return outputs

    def was_surprised(self) -> bool:
        """Say whether, since the last call, a write was lost or another replica made one."""
        was_surprised = self._is_surprised or bool(self._own_writes)
        self._is_surprised = False
        self._own_writes.clear()
        return was_surprised

    @asynccontextmanager
    async def following(self) -> AsyncIterator[None]:
        await topics.check_kept_for_good(self._settings, self._topic.name)
        # Asking where the topic ends would otherwise queue behind a fetch that waits for records.
        reader = clients.consumer(self._settings, fetch_max_wait_ms=1)
        async with clients.started(reader) as self._reader:
            await self.find_partitions()
            await self.catch_up()
            yield

    async def find_partitions(self) -> None:
        partitions = await partitions_of(self._settings, self._topic.name)
        if set(partitions) != self._reader.assignment():
            self._reader.assign(partitions)
            self._partition_count = len(partitions)
            self._copy.execute("DELETE FROM copy")
            self._is_surprised = True

    async def catch_up(self) -> None:
        """Take in all that any replica has had acknowledged, this one included."""
        partitions = self._reader.assignment()
        self._reader.resume(*partitions)
        with self._copy:
            async for record in records_so_far(self._reader):
                try:
                    self._take(record)
                except InputError as error:
                    log.warning("%s is left out of the memory: %s", place_of(record), error)
        self._reader.pause(*partitions)

    def _take(self, record: ConsumerRecord) -> None:
        row, write = (key_of(record) or "", record.partition), hash((record.key, record.value))
        self._is_surprised |= write not in self._own_writes
        self._own_writes.discard(write)
        if record.value is None:
            self._copy.execute("DELETE FROM copy WHERE key = ? AND part = ?", row)
        elif not self._holds_later(row, self._origin_in(record.value)):
            self._copy.execute("REPLACE INTO copy VALUES (?, ?, ?)", (*row, record.value))

    def _holds_later(self, row: tuple[str, int], new: Origin | None) -> bool:
        """A replica that has lost its partitions can still finish a write, after its successor."""
        rows = self._copy.execute("SELECT value FROM copy WHERE key = ? AND part = ?", row)
        held = [self._origin_in(value) for [value] in rows]
        return any(
            new and last and is_later(last, new) and not is_later(new, last) for last in held
        )

    def _time_of(self, value: bytes) -> int:
        origin = self._origin_in(value)
        return origin.time if origin else 0

    def _origin_in(self, value: bytes) -> Origin | None:
        message: Envelope = wire.decode(value, self._topic.message_type)
        return message.origin

    def _partitions_with(self, key: str) -> list[int]:
        return [part for [part] in self._copy.execute("SELECT part FROM copy WHERE key = ?", [key])]
