"""What a batch owes before its commit: outputs, dead letters and counts, in that order."""

import logging
from collections.abc import Sequence

from aiokafka import ConsumerRecord

from gistline.errors import GistlineError, OvertakenError, TooLargeError
from gistline_services import metrics
from gistline_services.kafka import dead_letters
from gistline_services.kafka.publisher import Publisher
from gistline_services.kafka.service import Outcome, Service, size_of

log = logging.getLogger("gistline")


async def settle(
    service: Service,
    records: Sequence[ConsumerRecord],
    outcomes: list[Outcome],
    publisher: Publisher,
) -> None:
    for topic in service.writes:
        await _deliver(service, topic, outcomes, publisher)
    pairs = list(zip(records, outcomes, strict=True))
    failed = [(record, each) for record, each in pairs if isinstance(each, GistlineError)]
    letters = [
        dead_letters.letter_for(record, service.name, str(error))
        for record, error in failed
        if not isinstance(error, OvertakenError)
    ]
    if letters:
        await dead_letters.post(publisher, letters)

    # Counted last, or a batch that fails again and again would look like progress.
    for letter in letters:
        log.warning("%s: %r", dead_letters.place_of(letter), letter.cause)
    for record, error in failed:
        if isinstance(error, OvertakenError):
            log.warning("%s skips %.200r: %s", service.name, dead_letters.key_of(record), error)
        metrics.observe_input(service.name, size_of(record), error)
    sizes = [size_of(record) for record, each in pairs if isinstance(each, list)]
    metrics.count_inputs(service.name, sizes)


async def _deliver(
    service: Service, topic: str, outcomes: list[Outcome], publisher: Publisher
) -> None:
    """An output that can never fit fails its record, or it would block the rest."""
    due = [
        (at, output)
        for at, outcome in enumerate(outcomes)
        if not isinstance(outcome, GistlineError)
        for output in outcome
        if output.topic == topic
    ]
    fitted = await publisher.deliver([output for _, output in due])
    for (at, output), fits in zip(due, fitted, strict=True):
        if fits:
            metrics.observe_output(service.name, output.message)
        else:
            outcomes[at] = TooLargeError(output.too_large(service.settings))
