"""Polls each source on its own clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import httpx

from gistline.errors import GistlineError
from gistline.messages import Document
from gistline.pipeline.model import Model
from gistline_services import metrics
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
    ) -> None:
        self._sources, self._watched, self._deliver = sources, watched, deliver
        self._model, self._stopping, self._guest = model, stopping, Guest(sources)

    async def run(self) -> None:
        await asyncio.gather(*map(self._watch, self._sources.all))

    async def _watch(self, source: FeedSource | TermsSource) -> None:
        metrics.SOURCE_DOCUMENTS.labels(source.name)
        publish = partial(self._publish, source)
        follower = (
            TermsFollower(source, self._watched, publish, self._model)
            if isinstance(source, TermsSource)
            else FeedFollower(source, self._watched, publish, self._guest, self._stopping)
        )
        while not self._stopping.is_set():
            is_up = False
            try:
                await self._poll(source, follower)
                is_up = True
            except GistlineError as error:
                log.warning("%s: %r", source.name, str(error))
            except Exception:  # One source's strange page must not stop the others.
                log.exception("%s failed", source.name)
            metrics.SOURCE_UP.labels(source.name).set(is_up)
            await pause(
                source.every_seconds if is_up else min(source.every_seconds, _RETRY_AFTER_S),
                self._stopping,
            )

    async def _poll(
        self, source: FeedSource | TermsSource, follower: FeedFollower | TermsFollower
    ) -> None:
        page = await self._guest.get(parse_url(source.url), follower.conditions())
        # Until all is settled the old conditions stay, so that the next poll gets the page again.
        if page.response.status_code != httpx.codes.NOT_MODIFIED and await follower.take(page):
            self._watched.set_conditions(source.key, page.conditions())

    async def _publish(self, source: FeedSource | TermsSource, document: Document) -> None:
        await self._deliver(replace(document, source=source.name))
        metrics.SOURCE_DOCUMENTS.labels(source.name).inc()
