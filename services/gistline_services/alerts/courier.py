"""Takes one receiver's alerts to it, until each is accepted."""

import asyncio
import logging
import time
from contextlib import suppress

from prometheus_client import Counter, Gauge

from gistline_services.alerts.channels import Receiver, UndeliveredError
from gistline_services.store.database import StateError
from gistline_services.store.filing import Store
from gistline_services.store.outbox import QueuedAlert

# An alert that fails waits by itself, so one that is never accepted holds up no other.
_LONGEST_WAIT_S = 60
# After a few failures in a row the receiver is taken to be down, and all of its alerts wait.
_DOWN_AFTER, _FIRST_REST_S, _LONGEST_REST_S = 3, 0.25, 30
_LONGEST_RETRY_AFTER_S = 3600

TRIES = Counter("gistline_alert_tries", "Tries to deliver an alert.", ["receiver", "outcome"])
UP = Gauge("gistline_receiver_up", "Whether a receiver's last try worked.", ["receiver"])
WAITING = Gauge("gistline_alerts_waiting", "Alerts that are not yet accepted.", ["receiver"])
AGE = Gauge("gistline_alert_age_seconds", "How long the oldest alert has waited.", ["receiver"])

log = logging.getLogger("gistline")


class Courier:
    def __init__(self, store: Store, number: int, receiver: Receiver) -> None:
        self._store, self.number, self.receiver = store, number, receiver
        self._news = asyncio.Event()
        self._failures = 0
        self._oldest: float | None = None
        self.is_sending = False

    def show_metrics(self) -> None:
        label = self.receiver.label
        for outcome in ("accepted", "failed"):
            TRIES.labels(label, outcome)
        UP.labels(label).set(not self._failures)
        AGE.labels(label).set_function(lambda: (self._oldest and time.time() - self._oldest) or 0)
        self.wake()

    def wake(self) -> None:
        count, self._oldest = self._store.outbox.backlog(self.number)
        WAITING.labels(self.receiver.label).set(count)
        self._news.set()

    async def run(self) -> None:
        while True:
            self.wake()
            self._news.clear()
            queued = self._store.outbox.next_for(self.number)
            wait = queued.due - time.time() if queued else None
            if queued and not 0 < (wait or 0) <= _LONGEST_WAIT_S:  # More, if the clock went back.
                await asyncio.sleep(await self._try(queued))
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await self._news.wait()

    async def _try(self, queued: QueuedAlert) -> float:
        """Return how long to leave the receiver alone."""
        failure, outbox = await self._send(queued), self._store.outbox
        was_down = self._failures >= _DOWN_AFTER
        self._failures = self._failures + 1 if failure else 0
        TRIES.labels(self.receiver.label, "failed" if failure else "accepted").inc()
        UP.labels(self.receiver.label).set(not failure)
        try:
            with self._store.database:
                if failure:
                    outbox.postpone(queued.number, _doubled(1, queued.tries, _LONGEST_WAIT_S))
                else:
                    outbox.settle(queued.number)
                    if was_down:
                        outbox.hurry(self.number)
        except StateError as error:  # It will be sent again, so not too often.
            log.warning("%s: %s", self.receiver.label, error)
            return _LONGEST_WAIT_S
        if not failure:
            return 0
        excess = self._failures - _DOWN_AFTER
        rest = _doubled(_FIRST_REST_S, excess, _LONGEST_REST_S) if excess >= 0 else 0
        return max(rest, min(failure.retry_after_s, _LONGEST_RETRY_AFTER_S))

    async def _send(self, queued: QueuedAlert) -> UndeliveredError | None:
        self.is_sending = True
        try:
            await self.receiver.channel.send(queued.alert)
        except Exception as error:
            is_known = isinstance(error, UndeliveredError)  # Any other may quote the address.
            cause = str(error) if is_known else type(error).__name__
            log.warning("%s did not take alert %s: %r", self.receiver.label, queued.alert.id, cause)
            return UndeliveredError(cause, getattr(error, "retry_after_s", 0))
        finally:
            self.is_sending = False
        return None


def _doubled(first: float, times: int, most: float) -> float:
    return min(first * float(2 ** min(times, 20)), most)
