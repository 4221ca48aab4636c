"""Dead letters: records that could not be processed, and sending them through again."""

import base64
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from aiokafka import ConsumerRecord

from gistline import wire
from gistline.errors import SettingError
from gistline.messages import DeadLetter, Origin, revision_of
from gistline_services.kafka import topics
from gistline_services.kafka.publisher import Outgoing, Publisher
from gistline_services.settings import Settings

_ORIGIN_HEADER = "gistline-origin"
_LONGEST_FIELD = 1000
_SHORTENINGS: list[dict[str, Any]] = [
    {},
    {"value_base64": None},
    {"id": None, "revision": None, "key": None},
]


def origin_of(record: ConsumerRecord) -> Origin:
    """Return where a document first stood on its topic, even if it has been replayed since."""
    if replayed := dict(record.headers).get(_ORIGIN_HEADER):
        return wire.decode(replayed, Origin)
    return Origin(record.partition, record.offset, record.timestamp)


def origin_headers(origin: Origin | None) -> list[tuple[str, bytes]]:
    """For a record that can't hold its origin itself."""
    return [(_ORIGIN_HEADER, wire.encode(origin))] if origin else []


def key_of(record: ConsumerRecord) -> str | None:
    return record.key.decode(errors="backslashreplace") if record.key else None


def place_of(record: ConsumerRecord | DeadLetter) -> str:
    return f"{record.topic}[{record.partition}]@{record.offset}"


def letter_for(record: ConsumerRecord, service: str, cause: str) -> DeadLetter:
    """Whatever the record holds, the letter can be written."""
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
    with suppress(Exception):  # The record has broken one reader already. What was read is kept.
        for name, value in _envelope_of(record):
            wire.encode(value)
            setattr(letter, name, value[:_LONGEST_FIELD] if isinstance(value, str) else value)
    return letter


def _envelope_of(record: ConsumerRecord) -> Iterator[tuple[str, str | Origin]]:
    is_document = record.topic.endswith(f".{topics.DOCUMENTS}")
    if is_document:
        yield "origin", origin_of(record)
    fields = wire.parse_object(record.value or b"")
    for name in (fields.get("id"), fields.get("url"), key_of(record)):
        if name and isinstance(name, str | int | float):
            yield "id", str(name)
            break
    if is_document and isinstance(fields.get("text"), str):
        yield "revision", revision_of(fields["text"])
    elif isinstance(fields.get("revision"), str):
        yield "revision", fields["revision"]
    if not is_document and isinstance(fields.get("origin"), dict):
        yield "origin", wire.validate(fields["origin"], Origin)


async def post(publisher: Publisher, letters: list[DeadLetter]) -> None:
    """A letter that doesn't fit goes without the record's bytes, and then without its names."""
    for left_out in _SHORTENINGS:
        outputs = [Outgoing.of(topics.DEAD_LETTERS, replace(each, **left_out)) for each in letters]
        fitted = await publisher.deliver(outputs)
        letters = [each.message for each, fits in zip(outputs, fitted, strict=True) if not fits]
    if letters:
        raise SettingError("the dead-letter topic's max.message.bytes is too small for any letter")


def as_replay(letter: DeadLetter, value: bytes, settings: Settings) -> Outgoing:
    """Address a dead letter's record to the partition that it came from, with its origin."""
    topic = letter.topic.removeprefix(settings.topic(""))
    key = letter.key.encode() if letter.key else None
    return Outgoing(topic, key, value, letter, letter.partition, origin_headers(letter.origin))
