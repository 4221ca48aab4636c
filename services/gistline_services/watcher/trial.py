"""Tries a sources file: each source is fetched once, and each receiver gets a test alert."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from typing import NamedTuple

from gistline.errors import GistlineError, InputError
from gistline.pipeline.model import Model
from gistline.reading.feeds import feed_items
from gistline.text.texts import collapse
from gistline_services.alerts.channels import Receiver
from gistline_services.alerts.notices import trial_alert
from gistline_services.watcher.manners import Guest
from gistline_services.watcher.pages import doubt_about, terms_in
from gistline_services.watcher.sources import FeedSource, Sources, TermsSource
from gistline_services.web import parse_url

_GLIMPSE = 200  # Characters.
_FIRST_ITEMS = 3


class Trial(NamedTuple):
    name: str
    has_worked: bool
    lines: list[str]


async def try_sources(sources: Sources, model: Model) -> AsyncIterator[Trial]:
    """Nothing is stored or delivered."""

    async def tried(name: str, work: Awaitable[list[str]]) -> Trial:
        try:
            return Trial(name, True, list(map(sources.hide, await work)))
        except GistlineError as error:
            return Trial(name, False, [sources.hide(str(error))])

    guest = Guest(sources)
    trials = [
        *(tried(source.name, _try_feed(source, guest)) for source in sources.feeds),
        *(tried(source.name, _try_terms(source, guest, model)) for source in sources.terms),
        *(tried(receiver.label, _try_receiver(receiver)) for receiver in sources.receivers),
    ]
    for task in list(map(asyncio.create_task, trials)):
        yield await task


async def _try_feed(source: FeedSource, guest: Guest) -> list[str]:
    page = (await guest.get(parse_url(source.url))).check()
    items = await asyncio.to_thread(feed_items, page.text, page.address)
    whole = sum(item.is_whole for item in items)
    return [
        f"A feed. Items: {len(items):,}, of which {len(items) - whole:,} need their page fetched.",
        *(
            f"“{collapse(item.document.title or item.document.text)[:_GLIMPSE]}”"
            for item in items[:_FIRST_ITEMS]
        ),
    ]


async def _try_terms(source: TermsSource, guest: Guest, model: Model) -> list[str]:
    page = await guest.get(parse_url(source.url))
    terms = await asyncio.to_thread(terms_in, page, source, None, model.kinds)
    if doubt := doubt_about(page, terms.text, None, model.kinds):
        raise InputError(doubt)
    text = collapse(terms.text)
    lines = [f"Terms of {source.vendor}, {len(text.split()):,} words: {terms.title or 'no title'}"]
    if len(text) <= 2 * _GLIMPSE:
        lines.append(f"Reads: “{text}”")
    else:
        lines += [f"Starts: “{text[:_GLIMPSE]}…”", f"Ends: “…{text[-_GLIMPSE:]}”"]
    if not model.kinds.reads_as_terms(terms.text):
        lines.append("It does not read like terms in English. Is it the right page?")
    return lines


async def _try_receiver(receiver: Receiver) -> list[str]:
    await receiver.channel.send(trial_alert())
    return [f"It took a test alert, and will hear of: {', '.join(sorted(receiver.events))}."]
