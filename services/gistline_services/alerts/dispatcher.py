"""Decides who hears of what, and keeps a courier at work for each receiver."""

import asyncio
import logging
import re
from collections.abc import Callable, Sequence

from gistline.messages import Changes, SourceHealth
from gistline_services.alerts.channels import Receiver
from gistline_services.alerts.courier import AGE, UP, WAITING, Courier
from gistline_services.alerts.notices import report_alert, source_alert
from gistline_services.process import pause
from gistline_services.store.filing import Arrival, Store
from gistline_services.store.history import UNRATED, severity_of
from gistline_services.store.naming import Naming, naming_of
from gistline_services.store.outbox import Alert, ReceiverMarks
from gistline_services.store.search import digest_of

_PASSWORD = re.compile(r"(?<=://)([^/:@]*):[^/]*(?=@)|(?<=[?&])pass(?:word)?=[^&]*")
_LAST_WORD_S = 3  # For an alert on its way when the process stops. It would be sent again.

log = logging.getLogger("gistline")


class Dispatcher:
    """Alerts are queued in the caller's transaction, so they are stored with their cause."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._couriers: dict[Courier, asyncio.Task[None]] = {}
        store.on_report = self._tell_of_report

    @property
    def has_receivers(self) -> bool:
        return bool(self._couriers)

    def set_receivers(self, receivers: Sequence[Receiver]) -> None:
        """One that is new or edited starts afresh, with all its waiting alerts due."""
        outbox, before = self._store.outbox, self._couriers
        unchanged = {(courier.number, courier.receiver): courier for courier in before}
        with self._store.database:
            wanted = list(
                zip(outbox.enrol(list(map(_marks_of, receivers))), receivers, strict=True)
            )
            for number, receiver in wanted:
                if (number, receiver) not in unchanged:
                    outbox.hurry(number)
        couriers = [unchanged.get(each) or Courier(self._store, *each) for each in wanted]
        self._couriers = {
            courier: before.pop(courier)
            if courier in before
            else asyncio.create_task(courier.run())
            for courier in couriers
        }
        for task in before.values():
            task.cancel()
        for gauge in (UP, WAITING, AGE):
            gauge.clear()
        for courier in couriers:
            courier.show_metrics()
        if count := outbox.count_unclaimed():
            log.warning(
                "%s alerts wait for a receiver that has left the sources file. They are kept for a "
                "month: put it back, with a `name` if its address is to change",
                count,
            )

    async def run(self, stopping: asyncio.Event) -> None:
        while not stopping.is_set():
            for task in self._couriers.values():
                if task.done():
                    task.result()  # A fault of ours must not end alerts in silence.
            await pause(1, stopping)
        for _ in range(10 * _LAST_WORD_S):
            if any(courier.is_sending for courier in self._couriers):
                await asyncio.sleep(0.1)
        for task in self._couriers.values():
            task.cancel()

    def tell_of_source(self, health: SourceHealth, down_since: str) -> None:
        naming = Naming.of_source(health, self._store.history.titles())
        self._queue("source-down", lambda: source_alert(health, naming, down_since))

    def _tell_of_report(self, arrival: Arrival) -> None:
        report: Changes = arrival.message
        if report.muted or arrival.is_old:
            return

        def alert() -> Alert:
            naming = naming_of(self._store.database, report.id, report)
            return report_alert(report, arrival.encoded, naming, report.origin or arrival.record)

        severity = severity_of(report)
        self._queue("major" if severity == UNRATED else severity, alert)

    def _queue(self, event: str, make: Callable[[], Alert]) -> None:
        if couriers := [each for each in self._couriers if event in each.receiver.events]:
            alert = make()
            for courier in couriers:
                self._store.outbox.add(courier.number, alert)
                courier.wake()


def _marks_of(receiver: Receiver) -> ReceiverMarks:
    url = receiver.channel.url
    account = _PASSWORD.sub(r"\1", url)
    return ReceiverMarks(digest_of(url).hex(), receiver.name, digest_of(account).hex())
