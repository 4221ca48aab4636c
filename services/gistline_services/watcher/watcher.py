"""Polls each source on its own clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from itertools import starmap

import httpx

from gistline.errors import DeviceError, GistlineError
from gistline.messages import Document
from gistline.pipeline.model import Model
from gistline_services import metrics
from gistline_services.kafka.outlet import BrokerError
from gistline_services.process import pause
from gistline_services.store.watched import Watched
from gistline_services.watcher.feeds import FeedFollower
from gistline_services.watcher.manners import Guest
from gistline_services.watcher.sources import FeedSource, Sources, TermsSource
from gistline_services.watcher.terms import TermsFollower
from gistline_services.web import parse_url

# It raises InputError if the document can never be delivered, and anything else if not now.
Deliver = Callable[[Document], Awaitable[object]]

_RETRY_AFTER_S = 300  # At the latest, after a failed poll.

log = logging.getLogger("gistline")


class Watcher:
    def __init__(
        self,
        sources: Sources,
        watched: Watched,
        model: Model,
        deliver: Deliver,
        stopping: asyncio.Event,
        is_private: bool = False,
    ) -> None:
        self._sources, self._watched, self._deliver = sources, watched, deliver
        self._model, self._stopping, self._guest = model, stopping, Guest(sources)
        self._is_private = is_private

    async def run(self) -> None:
        await asyncio.gather(*starmap(self._watch, enumerate(self._sources.all, 1)))

    async def _watch(self, number: int, source: FeedSource | TermsSource) -> None:
        label = source.name
        if self._is_private:  # `/metrics` asks for no token.
            label = f"source {number}"
            log.info("In the metrics, %s is %s", source.name, label)
        metrics.SOURCE_DOCUMENTS.labels(label)
        publish = partial(self._publish, source, label)
        follower = (
            TermsFollower(source, self._watched, publish, self._model)
            if isinstance(source, TermsSource)
            else FeedFollower(source, self._watched, publish, self._guest, self._stopping)
        )
        while not self._stopping.is_set():
            is_up, wait = False, min(source.every_seconds, _RETRY_AFTER_S)
            try:
                await self._poll(source, follower)
                is_up, wait = True, source.every_seconds
            except DeviceError:
                raise
            except GistlineError as error:
                is_up = isinstance(error, BrokerError)  # The source did its part.
                log.warning("%s: %r", source.name, str(error))
            except Exception:  # One source's strange page must not stop the others.
                log.exception("%s failed", source.name)
            metrics.SOURCE_UP.labels(label).set(is_up)
            await pause(wait, self._stopping)

    async def _poll(
        self, source: FeedSource | TermsSource, follower: FeedFollower | TermsFollower
    ) -> None:
        page = await self._guest.get(parse_url(source.url), follower.conditions())
        # Until all is settled the old conditions stay, so that the next poll gets the page again.
        if page.response.status_code != httpx.codes.NOT_MODIFIED and await follower.take(page):
            self._watched.set_conditions(source.key, page.conditions())

    async def _publish(
        self, source: FeedSource | TermsSource, label: str, document: Document
    ) -> None:
        await self._deliver(replace(document, source=source.name))
        metrics.SOURCE_DOCUMENTS.labels(label).inc()
