"""Delivers each new version of a terms page."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import UTC, datetime

from gistline.changes.report import report_changes
from gistline.messages import Document
from gistline.pipeline.model import Model
from gistline_services.store.watched import KnownPage, Watched
from gistline_services.watcher.pages import doubt_about, terms_in
from gistline_services.watcher.sources import TermsSource
from gistline_services.web import Page, UnavailableError, parse_url, shown_address

_BELIEVED_AFTER_S = 24 * 3600  # A doubtful page that lasts so long is the page.


class TermsFollower:
    def __init__(
        self,
        source: TermsSource,
        watched: Watched,
        publish: Callable[[Document], Awaitable[None]],
        model: Model,
    ) -> None:
        self._source, self._watched, self._publish = source, watched, publish
        self._model = model
        self._doubted_since: float | None = None

    def conditions(self) -> dict[str, str]:
        """After an upgrade the page is read anew, before anyone can change it."""
        last = self._watched.page(self._source.key)
        is_former = last and last.standing == "former"
        return {} if is_former else self._watched.conditions(self._source.key)

    async def take(self, page: Page) -> bool:
        key = self._source.key
        last = self._watched.page(key)
        terms = await asyncio.to_thread(
            terms_in, page, self._source.selector, last, self._model.kinds
        )
        self._wait_out(
            await asyncio.to_thread(doubt_about, page, terms.text, last, self._model.kinds)
        )
        if last and last.standing == "former" and await self._is_as_it_was(page, terms, last):
            self._watched.set_page(key, KnownPage(terms.text, page.address, "reread"))
        elif last is None or terms.text != last.text:
            if last and last.standing == "reread" and terms.rereading:
                terms.rereading.previous_text = last.text
            now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            address = shown_address(parse_url(self._source.url))
            await self._publish(replace(terms, id=address, published_at=now))
            self._watched.set_page(key, KnownPage(terms.text, page.address, "delivered"))
        return True

    def _wait_out(self, doubt: str | None) -> None:
        self._doubted_since = (self._doubted_since or time.time()) if doubt else None
        if self._doubted_since and time.time() - self._doubted_since < _BELIEVED_AFTER_S:
            raise UnavailableError(f"{doubt}; it will be believed if it stays so for a day")

    async def _is_as_it_was(self, page: Page, terms: Document, last: KnownPage) -> bool:
        if page.conditions() and page.conditions() == self._watched.conditions(self._source.key):
            return True
        report = await asyncio.to_thread(
            report_changes, Document(last.text), terms, self._model.classifier, terms.rereading
        )
        return not report.changed and report.dates is None
