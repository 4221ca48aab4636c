"""Dead letters: records that could not be processed, and sending them through again."""

import base64
from contextlib import suppress
from dataclasses import replace

from aiokafka import ConsumerRecord

from gistline import wire
from gistline.errors import InputError, SettingError
from gistline.messages import DeadLetter, Origin, revision_of
from gistline_services.kafka import topics
from gistline_services.kafka.publisher import Outgoing, Publisher
from gistline_services.settings import Settings

_ORIGIN_HEADER = "gistline-origin"
_LONGEST_FIELD = 1000  # So that a letter without the record's bytes always fits.


def origin_of(record: ConsumerRecord) -> Origin:
    """Return where a document first stood on its topic, even if it has been replayed since."""
    if replayed := dict(record.headers).get(_ORIGIN_HEADER):
        return wire.decode(replayed, Origin)
    return Origin(record.partition, record.offset, record.timestamp)


def key_of(record: ConsumerRecord) -> str | None:
    return record.key.decode(errors="backslashreplace") if record.key else None


def letter_for(record: ConsumerRecord, service: str, cause: str) -> DeadLetter:
    key = key_of(record)
    letter = DeadLetter(
        id=None,
        revision=None,
        origin=None,
        service=service,
        cause=cause[:_LONGEST_FIELD].encode(errors="backslashreplace").decode(),
        topic=record.topic,
        partition=record.partition,
        offset=record.offset,
        key=key and key[:_LONGEST_FIELD],
        value_base64=None if record.value is None else base64.b64encode(record.value).decode(),
    )
    is_document = record.topic.endswith(f".{topics.DOCUMENTS}")
    with suppress(InputError):  # Whatever can be read is kept.
        letter.origin = origin_of(record) if is_document else None
        fields = wire.parse_object(record.value or b"")
        if name := fields.get("id") or fields.get("url") or key:
            letter.id = str(name)[:_LONGEST_FIELD]
        if is_document and isinstance(fields.get("text"), str):
            letter.revision = revision_of(fields["text"])
        elif isinstance(fields.get("revision"), str):
            letter.revision = fields["revision"][:_LONGEST_FIELD]
        if not is_document and isinstance(fields.get("origin"), dict):
            letter.origin = wire.validate(fields["origin"], Origin)
    return letter


async def post(publisher: Publisher, letters: list[DeadLetter]) -> None:
    fitted = await publisher.deliver(
        [Outgoing.of(topics.DEAD_LETTERS, letter) for letter in letters]
    )
    short = [
        Outgoing.of(topics.DEAD_LETTERS, replace(letter, value_base64=None))
        for letter, fits in zip(letters, fitted, strict=True)
        if not fits
    ]
    if not all(await publisher.deliver(short)):
        raise SettingError("the dead-letter topic's max.message.bytes is too small for any letter")


def as_replay(letter: DeadLetter, value: bytes, settings: Settings) -> Outgoing:
    """Address a dead letter's record to the partition that it came from, with its origin."""
    headers = [(_ORIGIN_HEADER, wire.encode(letter.origin))] if letter.origin else []
    topic = letter.topic.removeprefix(settings.topic(""))
    key = letter.key.encode() if letter.key else None
    return Outgoing(topic, key, value, letter, letter.partition, headers)
