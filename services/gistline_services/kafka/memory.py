"""A stage's memory in a compacted topic, which is partitioned like the stage's input."""

import logging
from collections.abc import Collection, Iterable

from gistline import wire
from gistline.errors import InputError, SettingError
from gistline.memory import Writes, apply
from gistline.pipeline.table import Topic
from gistline_services.kafka import clients
from gistline_services.kafka.dead_letters import key_of
from gistline_services.kafka.publisher import Outgoing
from gistline_services.kafka.reader import partitions_of, records_so_far
from gistline_services.settings import Settings
from gistline_services.store.database import open_state
from gistline_services.store.memories import StoredMemory

log = logging.getLogger("gistline")


class CompactedMemory:
    """Keeps a copy of what Kafka has acknowledged in a temporary file, to spare memory."""

    def __init__(self, topic: Topic, like: Topic, settings: Settings) -> None:
        self.topic, self._like, self._settings = topic, like, settings
        self._database = open_state(None)

    @property
    def copy(self) -> StoredMemory:
        return StoredMemory(self._database, self.topic.name)

    def outgoing(self, writes: Writes, partition: int) -> list[Outgoing]:
        return [
            Outgoing(self.topic.name, key.encode(errors="replace"), value, partition=partition)
            for key, value in writes.items()
        ]

    def acknowledge(self, delivered: Iterable[Outgoing]) -> None:
        with self._database:
            apply({(each.key or b"").decode(): each.value for each in delivered}, self.copy)

    async def restore(self, partitions: Collection[int]) -> None:
        """Rebuild the copy for newly assigned partitions."""
        settings = self._settings
        stored = await partitions_of(settings, self.topic.name)
        if len(stored) <= max(partitions, default=0):
            raise SettingError(
                f"{settings.topic(self.topic.name)} needs as many partitions as "
                f"{settings.topic(self._like.name)}, and has {len(stored)}"
            )
        self._database.close()
        self._database = open_state(None)
        if not partitions:
            return
        async with clients.started(clients.consumer(settings)) as consumer:
            consumer.assign([stored[number] for number in partitions])
            async for record in records_so_far(consumer):
                try:
                    if record.value is not None:
                        wire.decode(record.value, self.topic.message_type)
                    apply({key_of(record) or "": record.value}, self.copy)
                except InputError as error:
                    place = f"{record.topic}[{record.partition}]@{record.offset}"
                    log.warning("%s is left out of the memory: %s", place, error)
        self._database.commit()
