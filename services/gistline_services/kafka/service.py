"""A stage of the table as a service: from records to its batch, and from its result to records."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby

from aiokafka import ConsumerRecord

from gistline import wire
from gistline.batches import batched, isolating
from gistline.errors import GistlineError, InputError
from gistline.memory import Draft, apply
from gistline.messages import Document, Origin, Tombstone
from gistline.pipeline.table import STAGES, Stage
from gistline_services import metrics
from gistline_services.kafka.dead_letters import key_of, origin_headers, origin_of
from gistline_services.kafka.memory import CompactedMemory
from gistline_services.kafka.publisher import Outgoing
from gistline_services.settings import Settings

type Outcome = list[Outgoing] | GistlineError

_WORK_A_DELIVERY_S = 0.1  # A delivery costs as much as a quick batch, so several share one.


class Service:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self.settings, self._setup = stage, settings, settings.setup()
        stage.prepare(self._setup)
        self.name, self.reads = stage.name, [topic.name for topic in stage.reads]
        self.memory = stage.memory and CompactedMemory(stage.memory, settings)
        self.is_serial = stage.is_serial
        # In the order of delivery. A version remembered without its report would never be reported.
        # But a story must be remembered first, since a replay in another order would make others;
        # and it can be published again, as it is a state.
        order = (stage.memory, *stage.writes) if stage.is_serial else (*stage.writes, stage.memory)
        self.writes = [topic.name for topic in order if topic]

    def batches(self, records: Sequence[ConsumerRecord]) -> Iterator[list[ConsumerRecord]]:
        count, size = self.settings.batch_count, self.settings.batch_bytes
        for own in _without_repeats(records) if self.memory else [records]:
            yield from batched(own, size_of, count, size)

    async def catch_up(self) -> None:
        """Read what has been written to the memory. If that is news, drop what was built on it."""
        if self.memory:
            await self.memory.catch_up()
            if self.memory.was_surprised():
                self._setup = replace(self._setup)
            metrics.observe_held(self.name, self._stage.holds(self._setup))

    def process_some(
        self, batches: Iterator[list[ConsumerRecord]]
    ) -> tuple[list[ConsumerRecord], list[Outcome]]:
        """Take the next batches, and give each record's outputs or error. It runs off the loop."""
        records: list[ConsumerRecord] = []
        outcomes: list[Outcome] = []
        due = time.monotonic() + _WORK_A_DELIVERY_S
        for batch in batches:
            with metrics.timing_batch(self.name, len(batch)):
                outcomes += self._process(batch)
            records += batch
            # With a memory, the next batch builds on what this one delivers.
            if self.memory or time.monotonic() > due:
                break
        return records, outcomes

    def _process(self, records: Sequence[ConsumerRecord]) -> list[Outcome]:
        if self.memory:
            remembering = partial(self._remembering, self.memory, Draft(self.memory))
            return [each for run in self._runs(records) for each in isolating(remembering, run)]
        live = [record for record in records if not _is_tombstone(record)]
        outcomes = iter(isolating(self._transform, live) if live else [])
        return [self._pass_on(each) if _is_tombstone(each) else next(outcomes) for each in records]

    def _runs(self, records: Sequence[ConsumerRecord]) -> Iterator[list[ConsumerRecord]]:
        """Where a memory is written last, each record has to stand or fall with its own writes."""
        for are_tombstones, run in groupby(records, _is_tombstone):
            most = len(records) if self.is_serial and not are_tombstones else 1
            yield from batched(run, lambda record: 0, most)

    def _remembering(
        self, memory: CompactedMemory, so_far: Draft, records: Sequence[ConsumerRecord]
    ) -> list[list[Outgoing]]:
        """If it fails, it leaves no trace."""
        draft, last = Draft(so_far), records[-1]
        if _is_tombstone(last):
            tombstone = Tombstone(key_of(last) or "", _origin_of_tombstone(last))
            told = self._stage.forget(tombstone, self._setup, draft)
            outputs = [[Outgoing.of(self._stage.writes[0].name, each) for each in told]]
        else:
            outputs = self._transform(records, draft)
        apply(draft.writes, so_far)
        # In one partition, whatever a crash leaves of a serial stage's writes is their beginning.
        outputs[-1] += memory.outgoing(draft.writes, 0 if self.is_serial else last.partition)
        return outputs

    def _transform(
        self, records: Sequence[ConsumerRecord], draft: Draft | None = None
    ) -> list[list[Outgoing]]:
        stage, source = self._stage, self._stage.reads[0]  # All that it reads are of one type.
        batch = source.unpack([_message_in(record, source.message_type) for record in records])
        by_topic = [
            [[Outgoing.of(topic.name, each) for each in own] for own in topic.messages_in(output)]
            for topic, output in zip(
                stage.writes, stage.carry_out(batch, self._setup, draft), strict=True
            )
        ]
        return [list(chain(*own)) for own in zip(*by_topic, strict=True)]

    def _pass_on(self, tombstone: ConsumerRecord) -> list[Outgoing]:
        """Send a tombstone on to the stages that remember."""
        remembered = {topic for stage in STAGES.values() if stage.memory for topic in stage.reads}
        headers = origin_headers(_origin_of_tombstone(tombstone))
        return [
            Outgoing(each.name, tombstone.key, None, headers=headers)
            for each in self._stage.writes
            if each in remembered
        ]


def size_of(record: ConsumerRecord) -> int:
    return len(record.value or b"")


def _without_repeats(records: Sequence[ConsumerRecord]) -> Iterator[list[ConsumerRecord]]:
    """Cut where a key comes again: it must not build on a record whose outputs may be refused."""
    run: dict[bytes | None, ConsumerRecord] = {}
    for record in records:
        if record.key in run:
            yield list(run.values())
            run = {}
        run[record.key] = record
    yield list(run.values())


def _message_in(record: ConsumerRecord, message_type: type) -> object:
    if message_type is not Document:
        return wire.decode_from_stage(record.value or b"", message_type)
    document = wire.decode(record.value or b"", Document)
    document.id, document.origin = document.id or document.url or key_of(record), origin_of(record)
    return document


def _origin_of_tombstone(record: ConsumerRecord) -> Origin | None:
    try:
        return origin_of(record)
    except InputError:  # A header that can't be read takes nothing from what it asks for.
        return None


def _is_tombstone(record: ConsumerRecord) -> bool:
    return record.value is None and bool(record.key)
