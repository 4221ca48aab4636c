"""The ways to reach a receiver. No error from here quotes its address."""

import asyncio
import base64
import binascii
import hmac
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Thread
from typing import Any

import httpx
lazy from apprise import Apprise, AppriseAsset

from gistline.errors import GistlineError
from gistline_services import web
from gistline_services.secrecy import silence, without_any_of
from gistline_services.store.outbox import Alert

_HOOK_TIMEOUT_S = 15
_APPRISE_TIMEOUT_S = 90  # It has shorter ones of its own, for each step.
_KEY_PREFIX = "whsec_"
_MOODS = {"changes": "warning", "source-down": "failure", "source-up": "success", "test": "info"}

silence("apprise", "urllib3", "httpx", "httpcore")


class UndeliveredError(GistlineError):
    """A receiver has not accepted an alert."""

    def __init__(self, cause: str, retry_after_s: float = 0) -> None:
        super().__init__(cause)
        self.retry_after_s = retry_after_s


@dataclass(frozen=True)
class Webhook:
    url: str = field(repr=False)
    key: bytes | None = field(repr=False)

    async def send(self, alert: Alert) -> None:
        body = b'{"type":"%s","data":%s}' % (alert.type.encode(), alert.data)
        try:
            async with (
                asyncio.timeout(_HOOK_TIMEOUT_S),
                web.own_client() as client,
                client.stream(
                    "POST", self.url, content=body, headers=self._headers(alert.id, body)
                ) as response,
            ):
                if not response.is_success:
                    raise UndeliveredError(web.verdict_of(response), web.retry_after_s(response))
        except TimeoutError:
            raise UndeliveredError(f"it took more than {_HOOK_TIMEOUT_S} s") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
            cause = without_any_of(self.url, str(error)) or type(error).__name__
            raise UndeliveredError(f"it can't be reached: {cause}") from None

    def _headers(self, id: str, body: bytes) -> dict[str, str]:
        now = str(int(time.time()))
        headers = {"Content-Type": "application/json", "webhook-id": id, "webhook-timestamp": now}
        if self.key:
            signature = hmac.digest(self.key, f"{id}.{now}.".encode() + body, "sha256")
            headers["webhook-signature"] = f"v1,{base64.b64encode(signature).decode()}"
        return headers


def signing_key(secret: str) -> bytes:
    """Standard Webhooks writes a key in Base64. Any other text is its own key."""
    digits = secret.removeprefix(_KEY_PREFIX).rstrip("=")
    try:
        key = base64.b64decode(digits + "=" * (-len(digits) % 4), validate=True)
    except binascii.Error, ValueError:
        key = b""
    if not key and secret.startswith(_KEY_PREFIX):
        raise ValueError(f"what follows {_KEY_PREFIX} in `secret` must be Base64")
    return key or secret.encode()


@dataclass(frozen=True)
class AppriseChannel:
    url: str = field(repr=False)

    def opened(self) -> Apprise:
        # Otherwise it sends from a pool that all receivers share, and that an exit waits for.
        services = Apprise(asset=AppriseAsset(async_mode=False, service_timeout=0))
        if not services.add(self.url):
            raise ValueError("Apprise can't use this URL: see its scheme and its parts")
        if any(getattr(service, "invalid_targets", None) for service in services):
            raise ValueError("Apprise can't use one of this URL's recipients")
        return services

    def by_recipient(self) -> list[AppriseChannel]:
        """Apprise fails as a whole, so each new try for a wrong address would reach the others."""
        urls = [url for service in self.opened() for url in _url_for_each_target(service)]
        return list(map(AppriseChannel, dict.fromkeys(urls))) if len(urls) > 1 else [self]

    async def send(self, alert: Alert) -> None:
        try:
            async with asyncio.timeout(_APPRISE_TIMEOUT_S):
                cause = await _in_own_thread(lambda: self._why_not_sent(alert))
        except TimeoutError:
            raise UndeliveredError(f"it took more than {_APPRISE_TIMEOUT_S} s") from None
        if cause:
            raise UndeliveredError(without_any_of(self.url, cause))

    def _why_not_sent(self, alert: Alert) -> str | None:
        try:
            outcome = self.opened().notify(alert.text, alert.subject, _MOODS[alert.type], "text")
            causes = dict.fromkeys(entry.message for entry in outcome.logs())
        except Exception as error:  # From any of its hundred plugins.
            return f"Apprise failed: {type(error).__name__}: {error}"
        return None if outcome else " ".join(causes) or "Apprise could not send it"


def _url_for_each_target(service: Any) -> Iterator[str]:
    targets = getattr(service, "targets", None)
    if not isinstance(targets, list) or len(targets) != len(service):  # It has other kinds, too.
        yield service.url()
        return
    for target in targets:
        service.targets = [target]
        yield service.url()


async def _in_own_thread(work: Callable[[], str | None]) -> str | None:
    """One that hangs must take no thread from the shared pool, nor keep the process alive."""
    outcome: Future[str | None] = Future()
    outcome.set_running_or_notify_cancel()
    Thread(target=lambda: outcome.set_result(work()), daemon=True).start()
    return await asyncio.wrap_future(outcome)


@dataclass(frozen=True)
class Receiver:
    label: str  # For logs and metrics.
    name: str | None  # By which it is still known once its address has changed.
    events: frozenset[str]
    channel: Webhook | AppriseChannel
