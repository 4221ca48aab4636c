"""Delivers a feed's new and updated items. One counts as seen only once it is delivered."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import cast

from gistline.errors import InputError
from gistline.messages import Document, revision_of
from gistline.reading.feeds import Item, feed_items
from gistline.reading.html.page import WebPage
from gistline.reading.intake import admit
from gistline_services.alerts.notices import as_one_line
from gistline_services.store.watched import KnownItem, Watched
from gistline_services.watcher.manners import Guest
from gistline_services.watcher.pages import StandInError, article_in
from gistline_services.watcher.sources import FeedSource
from gistline_services.web import Page, UnavailableError, parse_url

_TRIES = (1, 2, 3, 5, 9, 17, 33)  # The polls, since an item came, at which its page is asked for.
_LONGEST_WAIT = 5  # Polls, for a server that is down, before the feed's own text goes ahead.
_QUERY = re.compile(r"[?#].*")
_IS_GLOBAL = re.compile(r"[a-zA-Z][\w+.-]+:\S")  # A URL, or a tag: or urn: name.

log = logging.getLogger("gistline")


class FeedFollower:
    def __init__(
        self,
        source: FeedSource,
        watched: Watched,
        publish: Callable[[Document], Awaitable[None]],
        guest: Guest,
        stopping: asyncio.Event,
    ) -> None:
        self._source, self._watched, self._publish = source, watched, publish
        self._guest, self._stopping = guest, stopping
        self._polls: dict[str, int] = {}  # For each item whose article is still wanted.

    def conditions(self) -> dict[str, str]:
        return {} if self._polls else self._watched.conditions(self._source.key)

    async def take(self, page: Page) -> bool:
        """Go through the items, oldest first. Returns whether all are settled."""
        listed = await asyncio.to_thread(feed_items, page.check().text, page.address)
        items = {cast(str, item.document.id): item for item in reversed(listed)}
        former = self._watched.former_items(self._source.url)
        for name, item in items.items():
            if self._stopping.is_set():
                return False
            [known] = self._watched.items(source=self._source.url, name=name) or [
                await self._recognize(name, item, items, former)
            ]
            if known.stamp != _stamp(item):
                await self._take_item(item, known)
        self._polls = {name: count for name, count in self._polls.items() if name in items}
        self._watched.keep_only_recent(self._source.url, items)
        return not self._polls

    async def _recognize(
        self, name: str, item: Item, listed: dict[str, Item], former: list[KnownItem]
    ) -> KnownItem:
        """An item with a new name may be an old one: renamed, or dealt with by release 0.1."""
        twins = self._watched.items(source=self._source.url, stamp=_stamp(item))
        own_id = name if _IS_GLOBAL.match(name) else f"{self._source.name}#{name}"
        known = KnownItem(name, own_id, item.link, None, None)
        if twin := next((each for each in twins if each.name not in listed), None):
            known = twin._replace(name=name)
        elif earlier := _former_self(item, former):
            known = known._replace(id=earlier.id, revision=earlier.revision)
            if earlier.stamp in _former_stamps(item) or await self._is_as_it_was(item, earlier):
                # Today's reader gives other text, which must not pass for an update later.
                document, _ = await self._read(item)
                known = known._replace(stamp=_stamp(item), revision=revision_of(document.text))
        self._watched.set_item(self._source.url, known)
        return known

    async def _is_as_it_was(self, item: Item, earlier: KnownItem) -> bool:
        texts = item.former_texts()
        if item.document.url and not item.is_whole:
            with suppress(InputError):
                page = (await self._guest.get(parse_url(item.document.url))).check()
                texts += await asyncio.to_thread(lambda: WebPage(page.text).former_articles())
        return any(revision_of(text) == earlier.revision for text in texts)

    async def _take_item(self, item: Item, known: KnownItem) -> None:
        """A poll counts only if it ends, or a long outage of Kafka would use up an item's tries."""
        poll = self._polls.get(known.name, 0) + 1
        if poll in _TRIES and await self._try(item, known, poll):
            self._polls.pop(known.name, None)
        else:
            self._polls[known.name] = poll

    async def _try(self, item: Item, known: KnownItem, poll: int) -> bool:
        """Deliver what can be had by now. Returns whether that settles the item."""
        document, failure = await self._read(item)
        if failure:
            self._warn(known, failure)
        tries_again = isinstance(failure, UnavailableError) and poll < _TRIES[-1]
        if tries_again and not isinstance(failure, StandInError) and poll < _LONGEST_WAIT:
            return False
        try:
            known = await self._deliver(item, document, known)
        except InputError as error:
            self._warn(known, error)
        self._watched.set_item(
            self._source.url, known._replace(stamp=None if tries_again else _stamp(item))
        )
        return not tries_again

    def _warn(self, known: KnownItem, error: InputError) -> None:
        log.warning("%s: %s", self._source.name, as_one_line(f"{known.id}: {error}"))

    async def _read(self, item: Item) -> tuple[Document, InputError | None]:
        """Return the item with its article's text, or with the feed's own and the reason."""
        given = item.document
        if item.is_whole:
            return given, None
        try:
            page = await self._guest.get(parse_url(cast(str, given.url)))
            article = await asyncio.to_thread(article_in, page, given.text)
        except InputError as error:
            metadata = {**(given.metadata or {}), "not_fetched": str(error)}
            notice = f"This is from the feed's own text. The article could not be had: {error}."
            return replace(given, metadata=metadata, reading_notice=notice), error
        return replace(given.filled_from(article), text=article.text), None

    async def _deliver(self, item: Item, document: Document, known: KnownItem) -> KnownItem:
        revision = revision_of(document.text)
        if revision == known.revision:
            return known
        here = self._watched.items(source=self._source.url, revision=revision)
        if document.text != item.document.text and any(each.link == item.link for each in here):
            return await self._deliver(item, item.document, known)  # The page is another item's.
        elsewhere = set(self._watched.items(revision=revision)).difference(here)
        if not any(
            each.id == known.id or (item.link and each.link == item.link) for each in elsewhere
        ):
            await self._publish(admit(replace(document, id=known.id, kind="news")))
        return known._replace(link=item.link, revision=revision)


def _stamp(item: Item) -> str:
    return _stamp_of(item.document, item.document.text, item.link)


def _former_self(item: Item, former: list[KnownItem]) -> KnownItem | None:
    """Find the item among those of release 0.1, which knew each by its link if it had one."""
    url, stamps = item.document.url, _former_stamps(item) if former else set()
    for each in former:
        is_at_its_place = url is None or _QUERY.sub("", each.id) == _QUERY.sub("", url)
        has_its_name = each.id == (url or item.document.id) and not (url and item.is_whole)
        if has_its_name or (each.stamp in stamps and is_at_its_place):
            return each
    return None


def _former_stamps(item: Item) -> set[str]:
    return {_stamp_of(item.document, text) for text in item.former_texts()}


def _stamp_of(document: Document, text: str, *more: object) -> str:
    return revision_of(
        ascii((text, document.title, document.published_at, document.metadata, *more))
    )
