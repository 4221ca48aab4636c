"""Fetches pages, within limits of time and size, and keeps strangers' links off private hosts."""

import asyncio
import socket
import ssl
import time
import zlib
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from importlib.metadata import version
from io import BytesIO
from ipaddress import IPv6Address, ip_address, ip_network
from pathlib import PurePosixPath
from urllib.request import getproxies, proxy_bypass

import httpx

from gistline.errors import InputError, TooLargeError
from gistline.limits import LARGEST_FILE
from gistline.messages import Document
from gistline.reading.content import decode, documents_in
from gistline_services.secrecy import sift_query

AGENT = "Gistline"
TIMEOUT_S = 30.0
_MOST_REDIRECTS = 5
_SUFFIXES = {"text/html": ".html", "application/xhtml+xml": ".html", "text/markdown": ".md"}
_PASSING_FAULTS = (httpx.codes.REQUEST_TIMEOUT, httpx.codes.TOO_MANY_REQUESTS)
_MOVED_FOR_GOOD = (httpx.codes.MOVED_PERMANENTLY, httpx.codes.PERMANENT_REDIRECT)
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_GZIP = 16 + zlib.MAX_WBITS
_NAT64 = ip_network("64:ff9b::/96")


class UnavailableError(InputError):
    """A page can't be had just now; a later try may work."""


@dataclass(frozen=True)
class Page:
    url: httpx.URL  # After redirects.
    response: httpx.Response
    content: bytes
    is_on_loan: bool = False  # A redirect on the way was only temporary.

    @property
    def text(self) -> str:
        return decode(self.content, self.response.headers.get("content-type"))

    @property
    def verdict(self) -> str:
        return verdict_of(self.response)

    @property
    def address(self) -> str:
        return shown_address(self.url)

    @property
    def is_passing_fault(self) -> bool:
        return self.response.is_server_error or self.response.status_code in _PASSING_FAULTS

    def conditions(self) -> dict[str, str]:
        """Return the headers that ask for this page again only if it has changed."""
        given = {ask: self.response.headers.get(name, "") for name, ask in _VALIDATORS.items()}
        return {ask: value for ask, value in given.items() if value and value.isascii()}

    def documents(self) -> list[Document]:
        content_type = self.response.headers.get("content-type", "")
        media_type = content_type.partition(";")[0].strip().lower()
        suffix = _SUFFIXES.get(media_type) or PurePosixPath(self.url.path).suffix.lower()
        documents = documents_in(BytesIO(self.content), self.address, suffix, content_type)
        for document in documents:
            if document.source is None:  # A feed's items have their own.
                document.url, document.source = self.address, self.url.host
        return documents

    def check(self) -> Page:
        if self.response.status_code != httpx.codes.OK:
            raise (UnavailableError if self.is_passing_fault else InputError)(self.verdict)
        return self


def verdict_of(response: httpx.Response) -> str:
    status = response.status_code
    return f"the server answered {status} {httpx.codes.get_reason_phrase(status)}"


def retry_after_s(response: httpx.Response, otherwise: float = 0) -> float:
    asked = response.headers.get("retry-after", "")
    with suppress(ValueError, OverflowError):
        return (
            int(asked)
            if asked.isdigit()
            else parsedate_to_datetime(asked).timestamp() - time.time()
        )
    return otherwise


def shown_address(url: httpx.URL) -> str:
    """Return a URL without its user name, password and tokens, which must not reach any output."""
    query, masks = sift_query(url.query.decode())
    bare = url.copy_with(userinfo=b"")
    return str(bare.copy_with(query=query.encode() or None) if masks else bare)


def parse_url(url: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        parsed = base.join(url) if base else httpx.URL(url)
        is_web = parsed.scheme in ("http", "https") and parsed.host
    except (httpx.InvalidURL, ValueError) as error:
        raise InputError(f"{url!r} is not a URL: {error}") from None
    if not is_web:
        raise InputError(f"{url!r} is not an http or https URL")
    return parsed


async def fetch(
    url: httpx.URL,
    listed_hosts: Collection[str],
    headers: Mapping[str, str] | None = None,
    before_each: Callable[[httpx.URL], Awaitable[None]] | None = None,
    timeout_s: float = TIMEOUT_S,
) -> Page:
    """Follow redirects to a page. Only `listed_hosts`, the user's own, may be private."""
    is_on_loan, cookies = False, httpx.Cookies()  # They last only from one redirect to the next.
    for _ in range(_MOST_REDIRECTS + 1):
        if before_each:
            await before_each(url)
        try:
            async with asyncio.timeout(timeout_s):
                page = await _request(url, url.host in listed_hosts, headers or {}, cookies)
        except TimeoutError:
            raise UnavailableError(f"{url.host} took more than {timeout_s:g} s") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError, zlib.error) as error:
            raise UnavailableError(
                f"{url.host} can't be reached: {str(error) or type(error).__name__}"
            ) from None
        if not page.response.has_redirect_location:
            return replace(page, is_on_loan=is_on_loan)
        is_on_loan |= page.response.status_code not in _MOVED_FOR_GOOD
        url = parse_url(page.response.headers["location"], url)
    raise InputError(f"it redirects more than {_MOST_REDIRECTS} times")


async def _request(
    url: httpx.URL, is_listed: bool, headers: Mapping[str, str], cookies: httpx.Cookies
) -> Page:
    name = url.raw_host.decode()
    own_headers = {"User-Agent": _user_agent(), "Accept-Encoding": "gzip"}
    by_name = httpx.Request("GET", url, headers={**own_headers, **headers})
    with suppress(UnicodeError):  # A cookie outside ASCII can't be sent back.
        cookies.set_cookie_header(by_name)
    address = None if is_listed else await _public_address(name)
    # Connect to the very address that was checked: a second look-up could give another. A proxy
    # must be given the name, though, which is all that a tunnel's certificate is checked against.
    is_pinned = address is not None and not _is_proxied(url)
    no_jar = CookieJar(DefaultCookiePolicy(allowed_domains=[]))  # Its own would go by the address.
    async with (
        httpx.AsyncClient(
            verify=_tls(), timeout=None, trust_env=not is_pinned, cookies=no_jar
        ) as client,
        client.stream(
            "GET",
            url.copy_with(host=address) if is_pinned else url,
            headers=by_name.headers,
            extensions={"sni_hostname": name} if is_pinned else {},
        ) as response,
    ):
        response.request = by_name  # Its cookies are the name's, not the address's.
        cookies.extract_cookies(response)
        return Page(url, response, await _content_of(response))


def _is_proxied(url: httpx.URL) -> bool:
    return not {url.scheme, "all"}.isdisjoint(getproxies()) and not proxy_bypass(url.host)


async def _content_of(response: httpx.Response) -> bytes:
    """Unpack it here, since httpx doesn't know x-gzip, and unpacks a piece to any size."""
    packing = response.headers.get("content-encoding", "").lower()
    if packing not in ("", "identity", "gzip", "x-gzip"):
        raise InputError("the server used a compression that was not asked for")
    unpacker = zlib.decompressobj(_GZIP) if "gzip" in packing else None
    content, received = bytearray(), 0
    async for chunk in response.aiter_raw():
        content += unpacker.decompress(chunk, LARGEST_FILE + 1) if unpacker else chunk
        if max(len(content), received := received + len(chunk)) > LARGEST_FILE:
            raise TooLargeError(f"it is larger than the limit of {LARGEST_FILE >> 20} MB")
    return bytes(content)


async def _public_address(host: str) -> str:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = [str(entry[4][0]) for entry in found]
    if not all(map(_is_public, addresses)):
        raise InputError(f"{host} is a private address, and not among the hosts that you listed")
    return addresses[0]


def _is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):  # It may only wrap an IPv4 address.
        translated = ip_address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not address.is_multicast


@cache
def _user_agent() -> str:
    return f"{AGENT}/{version('gistline')}"


def own_client() -> httpx.AsyncClient:
    """For an address that the user gave, which may be private. The caller limits the time."""
    return httpx.AsyncClient(verify=_tls(), timeout=None, headers={"User-Agent": _user_agent()})


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()
