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
from gistline_services.web import Page, UnavailableError, parse_url

_BELIEVED_AFTER_S = 24 * 3600  # A doubtful page that lasts so long is the page.


class TermsFollower:
    def __init__(
        self,
        source: TermsSource,
        watched: Watched,
        publish: Callable[[Document], Awaitable[None]],
        model: Model,
        why_broken: Callable[[], str | None],
    ) -> None:
        self._source, self._watched, self._publish = source, watched, publish
        self._model, self._why_broken = model, why_broken
        self._doubted_since: float | None = None

    def conditions(self) -> dict[str, str]:
        """After an upgrade the page is read anew, before anyone can change it."""
        last = self._watched.page(self._source.key)
        is_former = last and (last.standing == "former" or self._had_another_id(last))
        return {} if is_former else self._watched.conditions(self._source.key)

    async def take(self, page: Page) -> bool:
        key, id = self._source.key, self._source.address
        last = self._watched.page(key)
        # Beside a broken capture, the real terms would look like another page.
        good, kinds = None if self._why_broken() else last, self._model.kinds
        terms = await asyncio.to_thread(terms_in, page, self._source, good, kinds)
        self._wait_out(await asyncio.to_thread(doubt_about, page, terms.text, good, kinds))
        if last and self._had_another_id(last):
            if terms.text != last.text:  # So that this change is reported under the new id.
                await self._publish(Document(last.text, id=id, kind="terms"))
            await self._deliver(terms, page, last)
        elif last and last.standing == "former" and await self._is_as_it_was(page, terms, last):
            self._watched.set_page(key, KnownPage(terms.text, page.address, "reread", id))
        elif last is None or terms.text != last.text:
            await self._deliver(terms, page, last)
        return True

    def _had_another_id(self, last: KnownPage) -> bool:
        """Earlier releases left a URL's tokens in its id."""
        former_id = str(parse_url(self._source.url).copy_with(userinfo=b""))
        return (last.id or former_id) != self._source.address

    async def _deliver(self, terms: Document, page: Page, last: KnownPage | None) -> None:
        if last and last.standing == "reread" and terms.rereading:
            terms.rereading.previous_text = last.text
        id, now = self._source.address, datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        await self._publish(replace(terms, id=id, published_at=now))
        self._watched.set_page(
            self._source.key, KnownPage(terms.text, page.address, "delivered", id)
        )

    def _wait_out(self, doubt: str | None) -> None:
        self._doubted_since = (self._doubted_since or time.time()) if doubt else None
        if self._doubted_since and time.time() - self._doubted_since < _BELIEVED_AFTER_S:
            raise UnavailableError(f"{doubt}; it will be believed if it stays so for a day")

    async def _is_as_it_was(self, page: Page, terms: Document, last: KnownPage) -> bool:
        if page.conditions() and page.conditions() == self._watched.conditions(self._source.key):
            return True
        report = await asyncio.to_thread(
            report_changes, Document(last.text), terms, self._model, terms.rereading
        )
        return not report.changed and report.dates is None
