"""The topics, and creating those that are missing."""

import asyncio
import logging
from collections.abc import Iterable

from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import TopicAlreadyExistsError, for_code

from gistline.errors import SettingError
from gistline.messages import DeadLetter
from gistline.pipeline import table
from gistline_services.kafka import clients
from gistline_services.settings import Settings

DOCUMENTS = table.DOCUMENTS.name
DEAD_LETTERS = "dead-letters"
MESSAGE_TYPES = {topic.name: topic.message_type for topic in table.TOPICS} | {
    DEAD_LETTERS: DeadLetter
}

# Each topic that holds a stage's memory, and the topic that it is partitioned like.
_MEMORIES = {each.memory.name: each.reads[0].name for each in table.STAGES.values() if each.memory}
_BROKER_DEFAULT = -1
_LISTING_TIMEOUT_S = 15

log = logging.getLogger("gistline")


async def ensure_topics(settings: Settings, names: Iterable[str]) -> None:
    """Create the topics that are missing. A refusal is only logged: they may yet appear."""
    async with clients.started(clients.admin(settings)) as admin:
        existing = set(await admin.list_topics())
        missing = [name for name in names if settings.topic(name) not in existing]
        if not missing:
            return
        partitions = dict.fromkeys(missing, settings.partitions)
        for memory, like in _MEMORIES.items():
            if memory in missing and settings.topic(like) in existing:
                [described] = await admin.describe_topics([settings.topic(like)])
                partitions[memory] = len(described["partitions"])
        topics = [_new_topic(settings, name, count) for name, count in partitions.items()]
        for topic, code, *reason in (await admin.create_topics(topics)).topic_errors:
            if code and for_code(code) is not TopicAlreadyExistsError:
                log.warning("Kafka won't create %s: %s %s", topic, for_code(code).message, *reason)
            else:
                await _until_listed(admin, topic)


async def _until_listed(admin: AIOKafkaAdminClient, topic: str) -> None:
    """Brokers learn of a new topic a moment after the controller has made it."""
    async with asyncio.timeout(_LISTING_TIMEOUT_S):
        while topic not in await admin.list_topics():
            await asyncio.sleep(0.05)


def _new_topic(settings: Settings, name: str, partitions: int) -> NewTopic:
    configs = {"max.message.bytes": str(settings.max_message_bytes)}
    if name in _MEMORIES:
        configs["cleanup.policy"] = "compact"
    elif settings.retention_hours:
        configs["retention.ms"] = str(int(settings.retention_hours * 3_600_000))
    topic = NewTopic(settings.topic(name), partitions, 1, topic_configs=configs)
    # Set afterwards, because NewTopic itself refuses -1.
    topic.replication_factor = settings.replication or _BROKER_DEFAULT
    return topic


def message_type(name: str) -> type:
    if name not in MESSAGE_TYPES:
        raise SettingError(f"there is no topic {name!r}; choose from {', '.join(MESSAGE_TYPES)}")
    return MESSAGE_TYPES[name]
