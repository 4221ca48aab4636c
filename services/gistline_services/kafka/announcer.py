"""Puts the health of this process's sources on its topic, for gateways to show."""

import asyncio
import logging

from gistline.errors import SettingError
from gistline_services.kafka import clients, topics
from gistline_services.kafka.background import until_stopped
from gistline_services.kafka.publisher import Outgoing, publishing
from gistline_services.settings import Settings
from gistline_services.store.database import StateError
from gistline_services.store.filing import Store

_EVERY_S, _LONGEST_WAIT_S = 1, 30

log = logging.getLogger("gistline")


async def announce_health(store: Store, settings: Settings, stopping: asyncio.Event) -> None:
    await until_stopped(_keep_announcing(store, settings), stopping)


async def _keep_announcing(store: Store, settings: Settings) -> None:
    """It has a producer of its own, so that no document waits for this topic."""
    wait = _EVERY_S
    while True:
        try:
            await topics.ensure_topics(settings, [topics.SOURCES])
            async with publishing(settings) as publisher:
                while True:
                    if unsent := store.sources.unsent():
                        due = [Outgoing(topics.SOURCES, key.encode(), own) for key, own in unsent]
                        async with asyncio.timeout(clients.delivery_timeout_s(settings)):
                            await publisher.deliver(due)
                        with store.database:
                            store.sources.mark_sent(unsent)
                        wait = _EVERY_S
                    await asyncio.sleep(_EVERY_S)
        except (*clients.BROKER_FAULTS, SettingError, StateError) as error:
            if wait == _EVERY_S:
                log.warning("%s is not being written: %r", settings.topic(topics.SOURCES), error)
            await asyncio.sleep(wait := min(2 * wait, _LONGEST_WAIT_S))
