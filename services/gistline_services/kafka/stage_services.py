"""The four stages as services: each turns records into a batch, and its result into outputs."""

from collections.abc import Sequence
from typing import TypeVar

from aiokafka import ConsumerRecord

from gistline import stages, wire
from gistline.messages import Document, Embeddings, Sentences, Summary
from gistline.model import load_model
from gistline.ranking.methods import check_method
from gistline_services.kafka import topics
from gistline_services.kafka.dead_letters import key_of, origin_of
from gistline_services.kafka.publisher import Output
from gistline_services.kafka.service import Service
from gistline_services.settings import Settings

Message = TypeVar("Message")


def decode_all(records: Sequence[ConsumerRecord], message_type: type[Message]) -> list[Message]:
    return [wire.decode(record.value or b"", message_type) for record in records]


class Ingest(Service):
    name = "ingest"
    reads = (topics.DOCUMENTS,)
    writes = (topics.SENTENCES,)

    def transform(self, records: Sequence[ConsumerRecord]) -> list[list[Output]]:
        documents = decode_all(records, Document)
        for document, record in zip(documents, records, strict=True):
            document.id = document.id or document.url or key_of(record)
            document.origin = origin_of(record)
        messages = wire.sentences_messages(stages.ingest(documents, is_tracked=True))
        return [[Output.of(topics.SENTENCES, message)] for message in messages]

    def forget(self, tombstone: ConsumerRecord) -> list[Output]:
        return [Output(topics.SENTENCES, tombstone.key, None)]  # For the changes service.


class Embed(Service):
    name = "embed"
    reads = (topics.SENTENCES,)
    writes = (topics.EMBEDDINGS,)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._encoder = load_model(settings.model, settings.encoder, settings.device).encoder

    def transform(self, records: Sequence[ConsumerRecord]) -> list[list[Output]]:
        batch = stages.embed(wire.split_batch(decode_all(records, Sentences)), self._encoder)
        messages = wire.embeddings_messages(stages.embed_references(batch, self._encoder))
        return [[Output.of(topics.EMBEDDINGS, message)] for message in messages]


class Rank(Service):
    name = "rank"
    reads = (topics.EMBEDDINGS,)
    writes = (topics.SUMMARIES, topics.BASELINES)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        summarizer = settings.summarizer()
        self._model, self._defaults = summarizer.model, summarizer.options
        for method in settings.baselines:
            check_method(method, self._model)

    def transform(self, records: Sequence[ConsumerRecord]) -> list[list[Output]]:
        batch = wire.embedded_batch(decode_all(records, Embeddings))
        summaries = stages.rank(batch, self._model, self._defaults)
        outputs = [[Output.of(topics.SUMMARIES, summary)] for summary in summaries]
        if methods := self.settings.baselines:
            baselines = stages.rank_baselines(batch, self._model, self._defaults, methods)
            for own, others in zip(outputs, baselines, strict=True):
                own += [Output.of(topics.BASELINES, summary) for summary in others]
        return outputs


class Evaluate(Service):
    name = "evaluate"
    reads = (topics.SUMMARIES, topics.BASELINES)
    writes = (topics.EVALUATIONS,)

    def transform(self, records: Sequence[ConsumerRecord]) -> list[list[Output]]:
        evaluations = stages.evaluate(decode_all(records, Summary))
        return [[Output.of(topics.EVALUATIONS, evaluation)] for evaluation in evaluations]
