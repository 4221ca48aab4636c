"""Polls each source on its own clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import httpx

from gistline.errors import DeviceError, GistlineError, InputError
from gistline.messages import Document
from gistline.pipeline.model import Model
from gistline_services import metrics
from gistline_services.alerts.notices import as_one_line
from gistline_services.kafka.outlet import BrokerError
from gistline_services.process import pause
from gistline_services.secrecy import hider
from gistline_services.store.database import StateError
from gistline_services.store.watched import Watched
from gistline_services.watcher.feeds import FeedFollower
from gistline_services.watcher.manners import Guest
from gistline_services.watcher.masking import masked
from gistline_services.watcher.sources import FeedSource, Source, Sources, TermsSource
from gistline_services.watcher.terms import TermsFollower
from gistline_services.watcher.vitals import Vitals
from gistline_services.web import parse_url

# It raises InputError if the document can never be delivered, and anything else if not now.
type Deliver = Callable[[Document], Awaitable[object]]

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
        vitals: Vitals | None = None,
    ) -> None:
        self._sources, self._watched, self._deliver = sources, watched, deliver
        self._model, self._stopping, self._guest = model, stopping, Guest(sources)
        self._is_private, self._vitals = is_private, vitals
        self._running: dict[str, tuple[Source, asyncio.Task[None]]] = {}  # By URL.
        self._numbers: dict[str, int] = {}

    def set_sources(self, sources: Sources) -> None:
        """Those that are as they were keep their clocks. The rest are polled now."""
        self._sources, wanted = sources, {source.url: source for source in sources.all}
        self._guest.set_sources(sources)
        for url, (source, task) in list(self._running.items()):
            if wanted.get(url) != source:
                task.cancel()  # Nothing counts as seen before it is delivered.
                del self._running[url]
                with suppress(KeyError):
                    metrics.SOURCE_UP.remove(self._label_of(source))
        for url, source in wanted.items():
            if url not in self._running:
                self._numbers.setdefault(url, len(self._numbers) + 1)
                task = asyncio.create_task(self._watch(source))
                task.add_done_callback(self._stop_unless_cancelled)
                self._running[url] = source, task

    async def run(self) -> None:
        self.set_sources(self._sources)
        await self._stopping.wait()
        await asyncio.gather(*(task for _, task in self._running.values()))

    def _stop_unless_cancelled(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled():  # So that `run` raises its error.
            self._stopping.set()

    def _label_of(self, source: Source) -> str:
        """`/metrics` asks for no token."""
        return f"source {self._numbers[source.url]}" if self._is_private else source.name

    async def _watch(self, source: FeedSource | TermsSource) -> None:
        label = self._label_of(source)
        if self._is_private:
            log.info("In the metrics, %s is %s", source.name, label)
        metrics.SOURCE_DOCUMENTS.labels(label)
        publish = partial(self._publish, source, label)
        why_broken = partial(self._why_broken, source)
        follower = (
            TermsFollower(source, self._watched, publish, self._model, why_broken)
            if isinstance(source, TermsSource)
            else FeedFollower(source, self._watched, publish, self._guest, self._stopping)
        )
        with suppress(StateError):
            self._watched.forget_other_readings(source.url, source.key)
        while not self._stopping.is_set():
            cause, is_up = None, True
            try:
                await self._poll(source, follower)
            except DeviceError:
                raise
            except GistlineError as error:
                # With either of these, the source did its part.
                cause, is_up = str(error), isinstance(error, BrokerError | StateError)
                log.warning("%s: %s", source.name, as_one_line(cause))
            except Exception as error:  # One source's strange page must not stop the others.
                cause, is_up = f"Gistline failed on it: {type(error).__name__}", False
                log.exception("%s failed", source.name)
            metrics.SOURCE_UP.labels(label).set(is_up)
            if self._vitals:
                self._vitals.note_poll(source, cause and self._sources.hide(cause), is_up)
            wait = min(source.every_seconds, _RETRY_AFTER_S) if cause else source.every_seconds
            await pause(wait, self._stopping)

    async def _poll(
        self, source: FeedSource | TermsSource, follower: FeedFollower | TermsFollower
    ) -> None:
        page = await self._guest.get(parse_url(source.url), follower.conditions())
        # Until all is settled the old conditions stay, so that the next poll gets the page again.
        if page.response.status_code != httpx.codes.NOT_MODIFIED and await follower.take(page):
            self._watched.set_conditions(source.key, page.conditions())
        if notice := self._why_broken(source):
            raise InputError(notice)

    def _why_broken(self, source: Source) -> str | None:
        return self._vitals.why_broken(source) if self._vitals else None

    async def _publish(self, source: Source, label: str, document: Document) -> None:
        due = masked(document, self._sources.hide, hider(source.masks))
        due.source = source.name
        if "vendor" in source.given:
            due.metadata = {**(due.metadata or {}), "vendor": source.vendor}
        await asyncio.shield(self._deliver(due))  # An edit of the file must not cut it in half.
        metrics.SOURCE_DOCUMENTS.labels(label).inc()
        if self._vitals:
            self._vitals.note_document(source)
