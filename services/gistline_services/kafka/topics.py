"""The topics, and creating those that are missing."""

import asyncio
import logging
from collections.abc import Iterable, Iterator

from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.errors import (
    InvalidConfigurationError,
    PolicyViolationError,
    TopicAlreadyExistsError,
    UnknownTopicOrPartitionError,
    for_code,
)

from gistline.errors import SettingError
from gistline.messages import DeadLetter, Origin, SourceHealth
from gistline.pipeline import table
from gistline_services.kafka import clients
from gistline_services.settings import Settings

DOCUMENTS = table.DOCUMENTS.name
DEAD_LETTERS = "dead-letters"
REPLAYS = "replays"
SOURCES = "sources"
MESSAGE_TYPES = {topic.name: topic.message_type for topic in table.TOPICS} | {
    DEAD_LETTERS: DeadLetter,
    REPLAYS: Origin,
    SOURCES: SourceHealth,
}

_COMPACTED = {
    REPLAYS,
    SOURCES,
    *(each.memory.name for each in table.STAGES.values() if each.memory),
}
_IN_ONE_LINE = {REPLAYS, table.MEMBERS.name}
_BROKER_DEFAULT = -1
_USUAL_MESSAGE_BYTES = 1 << 20
_OVER_A_CAP = (PolicyViolationError, InvalidConfigurationError)
_ADVICE = "create it yourself, or see GISTLINE_PARTITIONS, _REPLICATION and _RETENTION_HOURS"

log = logging.getLogger("gistline")


async def ensure_topics(settings: Settings, names: Iterable[str]) -> None:
    """Create the topics that are missing. A refusal is only logged: they may yet appear."""
    async with clients.started(clients.admin(settings)) as admin:
        existing = set(await admin.list_topics())
        missing = [name for name in names if settings.topic(name) not in existing]
        await asyncio.gather(*(_create(admin, settings, name) for name in missing))


async def _create(admin: AIOKafkaAdminClient, settings: Settings, name: str) -> None:
    """Managed brokers cap a topic's messages, and no request asks where. So try ever smaller."""
    for size in _message_sizes(settings.max_message_bytes):
        created = await admin.create_topics([_new_topic(settings, name, size)])
        [(topic, code, *reason)] = created.topic_errors
        if for_code(code) not in _OVER_A_CAP:
            break
    if code and for_code(code) is not TopicAlreadyExistsError:
        refusal = " ".join(filter(None, [for_code(code).message, *reason]))
        log.warning("Kafka won't create %s (%s): %s", topic, refusal, _ADVICE)
        return
    if not code and size != settings.max_message_bytes:
        limit = f"{size:,} bytes" if size else "the broker's default"
        log.warning("Kafka refuses GISTLINE_MAX_MESSAGE_BYTES, so %s takes %s", topic, limit)
    # Brokers learn of a new topic a moment after the controller has made it.
    async with asyncio.timeout(settings.kafka_request_timeout_ms / 1000):
        while topic not in await admin.list_topics():
            await asyncio.sleep(0.05)


def _message_sizes(largest: int) -> Iterator[int | None]:
    yield largest
    while (largest := largest // 2) > _USUAL_MESSAGE_BYTES:
        yield largest
    yield None


def _new_topic(settings: Settings, name: str, message_bytes: int | None) -> NewTopic:
    configs = {"max.message.bytes": str(message_bytes)} if message_bytes else {}
    if name in _COMPACTED:
        configs["cleanup.policy"] = "compact"
    elif settings.retention_hours:
        configs["retention.ms"] = str(int(settings.retention_hours * 3_600_000))
    partitions = 1 if name in _IN_ONE_LINE else settings.partitions
    topic = NewTopic(settings.topic(name), partitions, 1, topic_configs=configs)
    # Set afterwards, because NewTopic itself refuses -1.
    topic.replication_factor = settings.replication or _BROKER_DEFAULT
    return topic


async def check_kept_for_good(settings: Settings, name: str) -> None:
    """Refuse a topic for a memory if Kafka would delete records that nothing has replaced."""
    topic = settings.topic(name)
    async with clients.started(clients.admin(settings)) as admin:
        [answer] = await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, topic)])
    [(code, _, _, _, entries)] = answer.resources
    if for_code(code) is UnknownTopicOrPartitionError:
        raise UnknownTopicOrPartitionError(topic)
    configs = {setting: value for setting, value, *_ in entries}
    if "cleanup.policy" not in configs:
        log.warning("%s must be compacted, and Kafka won't say: allow DescribeConfigs", topic)
    elif "delete" in configs["cleanup.policy"] and any(
        int(configs.get(limit) or -1) >= 0 for limit in ("retention.ms", "retention.bytes")
    ):
        raise SettingError(
            f"Kafka would delete what {topic} has to remember: set its cleanup.policy to compact"
        )


def message_type(name: str) -> type:
    if name not in MESSAGE_TYPES:
        raise SettingError(f"there is no topic {name!r}; choose from {', '.join(MESSAGE_TYPES)}")
    return MESSAGE_TYPES[name]
