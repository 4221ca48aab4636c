"""aiokafka's clients, set up so that nothing is lost: its own defaults would lose messages."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.coordinator.assignors.roundrobin import RoundRobinPartitionAssignor
from aiokafka.errors import (
    KafkaConnectionError,
    KafkaError,
    SaslAuthenticationFailed,
    UnsupportedSaslMechanismError,
)
from aiokafka.helpers import create_ssl_context
from pydantic import SecretStr

from gistline.errors import SettingError
from gistline_services.kafka.standby import OldestTakesAll
from gistline_services.settings import Settings

LOCAL_BROKER = "127.0.0.1:9092"
# What a broker that is absent, restarting or stalled looks like.
BROKER_FAULTS = (KafkaError, OSError)

_CLOSE_TIMEOUT_S = 5
_LONGEST_MS = 2**31 - 1  # That the protocol can hold.
_REFUSALS = (SaslAuthenticationFailed, UnsupportedSaslMechanismError, ssl.SSLCertVerificationError)

# While the broker is away, aiokafka logs ten times a second. Our own loops say it once.
_aiokafka_log = logging.getLogger("aiokafka")
_aiokafka_log.addHandler(logging.NullHandler())
_aiokafka_log.propagate = False


def consumer(
    settings: Settings,
    group: str | None = None,
    *,
    auto_offset_reset: str = "earliest",
    fetch_max_wait_ms: int = 100,
    works_alone: bool = False,
) -> AIOKafkaConsumer:
    longest_batch_ms = int(min(2000 * settings.stage_timeout_s + 60_000, _LONGEST_MS))
    return AIOKafkaConsumer(
        group_id=group and settings.topic(group),
        partition_assignment_strategy=[
            OldestTakesAll if works_alone else RoundRobinPartitionAssignor
        ],
        enable_auto_commit=False,
        auto_offset_reset=auto_offset_reset,
        isolation_level="read_committed",
        session_timeout_ms=settings.kafka_session_timeout_ms,
        heartbeat_interval_ms=min(1000, settings.kafka_session_timeout_ms // 3),
        max_poll_interval_ms=longest_batch_ms,
        # By default a rebalance waits only one session for a busy replica, and then evicts it.
        rebalance_timeout_ms=longest_batch_ms,
        # A broker sends a larger message all the same, if it is first in line.
        fetch_max_bytes=4 * settings.batch_bytes,
        max_partition_fetch_bytes=settings.batch_bytes,
        fetch_max_wait_ms=fetch_max_wait_ms,
        **_connection(settings),
    )


def producer(settings: Settings) -> AIOKafkaProducer:
    return AIOKafkaProducer(
        enable_idempotence=True,
        max_request_size=settings.max_message_bytes,
        max_batch_size=min(512 << 10, settings.max_message_bytes),
        **_connection(settings),
    )


def delivery_timeout_s(settings: Settings) -> float:
    """For callers that can't wait for ever, as an idempotent producer would."""
    return 2 * settings.kafka_request_timeout_ms / 1000


def admin(settings: Settings) -> AIOKafkaAdminClient:
    return AIOKafkaAdminClient(**_connection(settings))


@asynccontextmanager
async def started(client: Any) -> AsyncIterator[Any]:
    try:
        await start(client)
        yield client
    finally:
        await close(client)


async def start(client: Any) -> None:
    """Connect. A refused password or certificate raises SettingError: waiting won't mend it."""
    causes = _Causes(logging.ERROR)
    _aiokafka_log.addHandler(causes)
    try:
        await client.start()
    except KafkaConnectionError:
        if refusal := next((cause for cause in causes.seen if isinstance(cause, _REFUSALS)), None):
            raise SettingError(f"can't log in to Kafka: {refusal}") from None
        raise
    finally:
        _aiokafka_log.removeHandler(causes)


class _Causes(logging.Handler):
    """aiokafka only logs why it couldn't connect, and then raises an error that doesn't say."""

    seen: tuple[object, ...] = ()

    def emit(self, record: logging.LogRecord) -> None:
        self.seen += tuple(record.args or ())


async def close(client: Any) -> None:
    """Close a client, without waiting long for a broker that is gone."""
    with suppress(*BROKER_FAULTS):
        closing = client.close() if isinstance(client, AIOKafkaAdminClient) else client.stop()
        await asyncio.wait_for(closing, _CLOSE_TIMEOUT_S)


def _connection(settings: Settings) -> dict[str, Any]:
    return {
        "bootstrap_servers": (settings.kafka or LOCAL_BROKER).split(","),
        "client_id": settings.prefix,
        "request_timeout_ms": settings.kafka_request_timeout_ms,
        "connections_max_idle_ms": 180_000,  # Azure drops one in silence after 240 s.
        "metadata_max_age_ms": 5000,  # How soon new partitions, or a recreated topic, are read.
        "security_protocol": settings.kafka_security_protocol,
        "ssl_context": _tls(settings) if "SSL" in settings.kafka_security_protocol else None,
        "sasl_mechanism": settings.kafka_sasl_mechanism,
        "sasl_plain_username": settings.kafka_sasl_username,
        "sasl_plain_password": _revealed(settings.kafka_sasl_password),
    }


def _tls(settings: Settings) -> ssl.SSLContext:
    try:
        context: ssl.SSLContext = create_ssl_context(
            cafile=settings.kafka_ssl_cafile,
            certfile=settings.kafka_ssl_certfile,
            keyfile=settings.kafka_ssl_keyfile,
            password=_revealed(settings.kafka_ssl_key_password) or "",  # None would prompt for it.
        )
    except OSError as error:
        raise SettingError(f"the GISTLINE_KAFKA_SSL_ files can't be loaded: {error}") from None
    return context


def _revealed(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
