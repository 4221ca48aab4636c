"""A stage of the table as a service: from records to its batch, and from its result to records."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from aiokafka import ConsumerRecord

from gistline import wire
from gistline.batches import batched, isolating
from gistline.errors import GistlineError
from gistline.memory import Draft
from gistline.messages import Document
from gistline.pipeline.table import STAGES, Stage
from gistline_services.kafka.dead_letters import key_of, origin_of
from gistline_services.kafka.memory import CompactedMemory
from gistline_services.kafka.publisher import Outgoing
from gistline_services.settings import Settings

Outcome = list[Outgoing] | GistlineError


class Service:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self.settings, self._setup = stage, settings, settings.setup()
        stage.prepare(self._setup)
        self.name, self.reads = stage.name, [topic.name for topic in stage.reads]
        self.memory = stage.memory and CompactedMemory(stage.memory, settings)
        # In the order of delivery. A version remembered without its report would never be reported.
        self.writes = [topic.name for topic in (*stage.writes, stage.memory) if topic]

    def batches(self, records: Sequence[ConsumerRecord]) -> Iterator[list[ConsumerRecord]]:
        count, size = self.settings.batch_count, self.settings.batch_bytes
        for own in _without_repeats(records) if self.memory else [records]:
            yield from batched(own, lambda record: len(record.value or b""), count, size)

    def process(self, records: Sequence[ConsumerRecord]) -> list[Outcome]:
        """Return each record's outputs or error. It runs off the event loop."""
        if self.memory:
            return [self._remembering(record, self.memory) for record in records]
        live = [record for record in records if not _is_tombstone(record)]
        outcomes = iter(isolating(self._transform, live) if live else [])
        return [self._pass_on(each) if _is_tombstone(each) else next(outcomes) for each in records]

    def _remembering(self, record: ConsumerRecord, memory: CompactedMemory) -> Outcome:
        """Take one record by itself, so that if it fails it leaves no trace."""
        draft = Draft(memory)
        outcome: Outcome = []
        if _is_tombstone(record):
            draft.delete(key_of(record) or "")
        else:
            [outcome] = isolating(partial(self._transform, draft=draft), [record])
        if isinstance(outcome, GistlineError):
            return outcome
        return outcome + memory.outgoing(draft.writes, record.partition)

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
        return [
            Outgoing(each.name, tombstone.key, None)
            for each in self._stage.writes
            if each in remembered
        ]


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
    message: object = wire.decode(record.value or b"", message_type)
    if isinstance(message, Document):
        message.id, message.origin = message.id or message.url or key_of(record), origin_of(record)
    return message


def _is_tombstone(record: ConsumerRecord) -> bool:
    return record.value is None and bool(record.key)
