"""Fetches as a good guest: at a pace, within robots.txt, and never before Retry-After."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import httpx
from protego import Protego

from gistline.errors import InputError
from gistline.reading.content import decode
from gistline_services.watcher.sources import Sources
from gistline_services.web import AGENT, Page, UnavailableError, fetch, retry_after_s

_ROBOTS_KEPT_S = 24 * 3600  # As RFC 9309 says, like the next.
_LARGEST_ROBOTS = 500 << 10
_LONGEST_CRAWL_DELAY_S = 60
_LONGEST_HOLD_S = 7 * 24 * 3600
_USUAL_HOLD_S = 60  # After a 429 that doesn't say how long.


@dataclass
class _Site:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    next_request: float = 0
    held_until: float = 0
    robots_turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    robots: Protego | None = None
    robots_expire: float = 0


class Guest:
    def __init__(self, sources: Sources) -> None:
        self._sites: dict[bytes, _Site] = defaultdict(_Site)
        self.set_sources(sources)

    def set_sources(self, sources: Sources) -> None:
        self._listed, self._pace = sources.listed_hosts, sources.pace_seconds
        self._timeout = sources.timeout_seconds

    async def get(self, url: httpx.URL, headers: Mapping[str, str] | None = None) -> Page:
        return self._heed(await fetch(url, self._listed, headers, self._ask_leave, self._timeout))

    async def _ask_leave(self, url: httpx.URL) -> None:
        site = self._sites[url.netloc]
        async with site.robots_turn:
            if site.robots is None or time.monotonic() > site.robots_expire:
                site.robots = await self._read_robots(url)
                site.robots_expire = time.monotonic() + _ROBOTS_KEPT_S
        if not site.robots.can_fetch(str(url), AGENT):
            raise InputError(f"{url.host}'s robots.txt forbids it")
        await self._wait_for_turn(url)

    async def _read_robots(self, url: httpx.URL) -> Protego:
        """Without a robots.txt all is allowed; while it can't be had, nothing is."""
        location = url.join("/robots.txt")
        page = self._heed(
            await fetch(location, self._listed, None, self._wait_for_turn, self._timeout)
        )
        if page.response.is_client_error and not page.is_passing_fault:
            return Protego.parse("")
        rules = page if page.response.is_success else page.check()
        return Protego.parse(decode(rules.content[:_LARGEST_ROBOTS]))

    async def _wait_for_turn(self, url: httpx.URL) -> None:
        site = self._sites[url.netloc]
        async with site.turn:
            await asyncio.sleep(site.next_request - time.monotonic())
            if (left := site.held_until - time.monotonic()) > 0:
                raise UnavailableError(f"{url.host} asked us to wait {left:.0f} s more")
            asked = site.robots.crawl_delay(AGENT) if site.robots else None
            site.next_request = time.monotonic() + max(
                self._pace, min(asked or 0, _LONGEST_CRAWL_DELAY_S)
            )

    def _heed(self, page: Page) -> Page:
        if page.is_passing_fault:
            usual = _USUAL_HOLD_S * (page.response.status_code == httpx.codes.TOO_MANY_REQUESTS)
            seconds = retry_after_s(page.response, usual)
            self._sites[page.url.netloc].held_until = time.monotonic() + min(
                seconds, _LONGEST_HOLD_S
            )
        return page
