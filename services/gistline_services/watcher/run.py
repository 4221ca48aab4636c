"""Puts together all that a sources file asks for: polls, health and alerts."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from prometheus_client import Gauge

from gistline.errors import SettingError
from gistline.pipeline.model import Model
from gistline.pipeline.table import CHANGES
from gistline_services.alerts.dispatcher import Dispatcher
from gistline_services.health import serving_health
from gistline_services.kafka.announcer import announce_health
from gistline_services.kafka.follower import TopicFollower
from gistline_services.kafka.outlet import Outlet
from gistline_services.process import pause, run_until_stopped, stop_event
from gistline_services.secrecy import LogMask
from gistline_services.settings import Settings
from gistline_services.store.database import StateError, open_state
from gistline_services.store.filing import Store
from gistline_services.store.watched import Watched
from gistline_services.watcher.sources import Sources, read_sources
from gistline_services.watcher.vitals import Vitals
from gistline_services.watcher.watcher import Deliver, Watcher

_LOOK_EVERY_S = 0.5

REFUSED = Gauge("gistline_sources_file_refused", "Whether the sources file's last edit was bad.")

log = logging.getLogger("gistline")


class SourcesFile:
    """It is read at once, so that a mistake stops a process before anything else starts."""

    def __init__(self, path: Path) -> None:
        self._path, self._content = path, _content_of(path)
        self._sources = read_sources(path)
        self._mask = LogMask()
        log.addFilter(self._mask)

    def start(
        self,
        store: Store,
        model: Model,
        deliver: Deliver,
        settings: Settings,
        stopping: asyncio.Event,
    ) -> list[Coroutine[Any, Any, None]]:
        """From here on reports set off alerts. Returns the jobs to run."""
        self.dispatcher = Dispatcher(store)
        self._vitals = Vitals(store, self.dispatcher)
        watched, is_private = Watched(store.database), bool(settings.token)
        self._watcher = Watcher(
            self._sources, watched, model, deliver, stopping, is_private, self._vitals
        )
        self._take_up(self._sources)
        return [self._watcher.run(), self.dispatcher.run(stopping), self._heed_edits(stopping)]

    def _take_up(self, sources: Sources) -> None:
        self._mask.add(sources.masks)
        self.dispatcher.set_receivers(sources.receivers)
        self._vitals.set_sources(sources)
        self._watcher.set_sources(sources)

    async def _heed_edits(self, stopping: asyncio.Event) -> None:
        seen = self._content
        while not stopping.is_set():
            await pause(_LOOK_EVERY_S, stopping)
            before, seen = seen, await asyncio.to_thread(_content_of, self._path)
            if before == seen != self._content:  # Seen twice, so not half written.
                with suppress(StateError):
                    await self._reread()
                    self._content = seen

    async def _reread(self) -> None:
        try:
            sources = await asyncio.to_thread(read_sources, self._path)
        except SettingError as error:
            log.error("The sources stay as they were, because of %s", error)
            self._vitals.note_file_error(str(error))
            REFUSED.set(1)
        else:
            self._take_up(sources)
            log.info("%s was reread", self._path)
            REFUSED.set(0)


def _content_of(path: Path) -> bytes | None:
    with suppress(OSError):
        return path.read_bytes()
    return None


class _AlertFeed:
    """A watcher with receivers is not ready while it can't hear of reports."""

    def __init__(self, follower: TopicFollower, dispatcher: Dispatcher) -> None:
        self._follower, self._dispatcher = follower, dispatcher

    def why_not_alive(self) -> None:
        return None

    def why_not_ready(self) -> str | None:
        return self._follower.why_not_ready() if self._dispatcher.has_receivers else None


async def run_watcher(path: Path, settings: Settings) -> None:
    """Run on Kafka. Whoever has the sources file sends its alerts, so this follows the reports."""
    file, stopping, outlet = SourcesFile(path), stop_event(), Outlet(settings, "watch")
    with closing(open_state(settings.state_for(path))) as state:
        store = Store(state, settings.keep_days * 24 * 3600)
        follower = TopicFollower(store, [CHANGES], settings, "watch")
        jobs = file.start(store, settings.setup().model, outlet.deliver, settings, stopping)
        jobs += [outlet.run(stopping), follower.run(stopping)]
        with serving_health(settings, [outlet, state, _AlertFeed(follower, file.dispatcher)]):
            await run_until_stopped([*jobs, announce_health(store, settings, stopping)], stopping)
