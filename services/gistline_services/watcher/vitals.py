"""Notes how each source is doing, and tells of one that stays down."""

import time
from contextlib import suppress
from dataclasses import replace

from gistline.messages import SourceHealth
from gistline_services.alerts.dispatcher import Dispatcher
from gistline_services.store.database import StateError
from gistline_services.store.filing import Store
from gistline_services.store.times import as_seconds, as_text
from gistline_services.watcher.sources import Source, Sources, TermsSource

_POLLS = 3  # That a source must miss before it alerts.
_PAST = (
    *("state", "last_poll", "last_success", "last_change", "last_error", "last_error_at"),
    *("down_since", "failures", "is_alerted"),
)


class Vitals:
    def __init__(self, store: Store, dispatcher: Dispatcher) -> None:
        self._store, self._dispatcher = store, dispatcher
        self._health: dict[str, SourceHealth] = {}  # By URL.
        self._patience_s = 0.0

    def set_sources(self, sources: Sources) -> None:
        """A source keeps its past while its address stays, and that leaves out its secrets."""
        board, health = self._store.sources, {}
        known = {each.id: each for each in board.all(only_own=True)}
        with self._store.database:
            for source in sources.all:
                id = sources.id_of(source)
                described = SourceHealth(
                    id=id,
                    name=source.name,
                    kind="terms" if isinstance(source, TermsSource) else "feed",
                    vendor=source.vendor,
                    is_named="name" in source.given,
                    every_seconds=source.every_seconds,
                )
                past = vars(known.pop(id, described))
                health[source.url] = replace(described, **{name: past[name] for name in _PAST})
                board.put(id, health[source.url], is_own=True)
            for id in known:
                board.put(id, None, is_own=True)
        self._health, self._patience_s = health, sources.down_after_seconds

    def note_file_error(self, error: str) -> None:
        for url in self._health:
            self._save(url, replace(self._health[url], file_error=error))

    def note_document(self, source: Source) -> None:
        self._save(source.url, replace(self._health[source.url], last_change=as_text(time.time())))

    def why_broken(self, source: Source) -> str | None:
        """Only the report on a page can tell some stand-ins from the terms."""
        return self._store.history.why_broken(source.address)

    def note_poll(self, source: Source, error: str | None, is_up: bool) -> None:
        """A source is up despite an error that is not its fault."""
        last, now = self._health[source.url], as_text(time.time())
        health = replace(last, last_poll=now, last_success=last.last_success if error else now)
        if error:
            health.last_error, health.last_error_at = error, now
        if is_up:
            health = replace(health, state="up", down_since=None, failures=0, is_alerted=False)
        else:
            health.state, health.failures = "down", last.failures + 1
            health.down_since = last.down_since or now
            # A failing source is tried more often, so time counts the polls as well.
            patience = max(self._patience_s, _POLLS * source.every_seconds)
            is_long = time.time() - as_seconds(health.down_since) >= patience
            health.is_alerted |= is_long and health.failures >= _POLLS
        self._save(source.url, health)

    def _save(self, url: str, health: SourceHealth) -> None:
        last = self._health[url]
        with suppress(StateError):  # Then the next poll comes to the same news.
            with self._store.database:
                self._store.sources.put(health.id, health, is_own=True)
                if health.is_alerted != last.is_alerted:
                    self._dispatcher.tell_of_source(health, last.down_since or "")
            self._health[url] = health
