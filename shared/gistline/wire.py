"""Messages as bytes."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any, Protocol, cast

import orjson
lazy import pydantic_core
lazy from pydantic import TypeAdapter

from gistline.errors import InputError, TooLargeError, check_version
from gistline.limits import MOST_VALUES
from gistline.messages import SCHEMA_VERSION, Document

_REGISTRY_FRAME = b"\0"
_LAST_SECOND = 10**11  # The year 5138. A larger time is in milliseconds.


class _Invalid(Protocol):
    def errors(self) -> Sequence[Any]: ...


def encode(message: object) -> bytes:
    try:
        return orjson.dumps(message)
    except orjson.JSONEncodeError as error:
        if "64-bit" in str(error):
            return _encode_long_integers(message)
        raise InputError(f"the message can't be written as JSON: {error}") from None


def _encode_long_integers(message: object) -> bytes:
    """orjson is the faster, but stops at 64 bits."""
    try:
        return pydantic_core.to_json(message, inf_nan_mode="null")
    except pydantic_core.PydanticSerializationError as error:
        raise InputError(f"the message can't be written as JSON: {error}") from None


def decode[Message](data: bytes, message_type: type[Message]) -> Message:
    """Read one message. Fields that this release doesn't know are ignored."""
    return validate(parse_object(data), message_type)


def decode_from_stage[Message](data: bytes, message_type: type[Message]) -> Message:
    """Read a stage's output in one pass. Whatever is amiss is left to `decode`, which words it."""
    check_values(data)
    with suppress(ValueError):
        message = _adapter(cast(Any, message_type)).validate_json(data)
        if message.schema_version == SCHEMA_VERSION:
            return cast(Message, message)
    return decode(data, message_type)


def parse_object(data: bytes) -> dict[str, Any]:
    if data.startswith(_REGISTRY_FRAME):
        raise InputError(
            "it starts with a zero byte, as Schema Registry frames do; send plain JSON"
        )
    fields = parse(data.removeprefix(b"\xef\xbb\xbf"), "it is not JSON in UTF-8")
    if not isinstance(fields, dict):
        raise InputError('it must be a JSON object, such as {"text": "..."}')
    return fields


def parse(data: bytes, problem: str) -> Any:
    check_values(data)
    with suppress(ValueError):  # orjson would round integers past 64 bits.
        return pydantic_core.from_json(data, allow_inf_nan=False, cache_strings="keys")
    try:
        return orjson.loads(data)  # It names a fault better, and nests as deep as release 0.1 did.
    except orjson.JSONDecodeError as error:
        raise InputError(f"{problem}: {error}") from None


def check_values(data: bytes) -> None:
    """Refuse JSON that would take thirty times its size in memory."""
    if len(data) > MOST_VALUES and data.count(b"[") + data.count(b"{") > MOST_VALUES:
        raise TooLargeError(f"it has over {MOST_VALUES:,} opening brackets, the limit")


def validate[Message](fields: dict[str, Any], message_type: type[Message]) -> Message:
    version = fields.get("schema_version")
    if isinstance(version, int):
        check_version("its schema_version", version, SCHEMA_VERSION, InputError)
    if message_type is Document:
        if type(fields.get("id")) in (int, float):
            fields["id"] = str(fields["id"])
        if type(fields.get("published_at")) in (int, float):
            fields["published_at"] = _as_time(fields["published_at"])
    try:
        return cast(Message, _adapter(cast(Any, message_type)).validate_python(fields))
    except pydantic_core.ValidationError as error:
        raise InputError(problems_of(error)) from None


def _as_time(since_1970: float) -> str:
    try:
        seconds = since_1970 / 1000 if abs(since_1970) > _LAST_SECOND else since_1970
        return datetime.fromtimestamp(seconds, UTC).isoformat("T", "seconds").replace("+00:00", "Z")
    except OverflowError, OSError, ValueError:
        raise InputError("`published_at`: as a number, give seconds or ms since 1970") from None


def problems_of(error: _Invalid) -> str:
    """Say where and what is wrong. Pydantic's own message would also quote the input."""
    return "; ".join(
        f"`{'.'.join(map(str, problem['loc']))}`: " * bool(problem["loc"])
        + problem["msg"].removeprefix("Value error, ")
        for problem in error.errors()[:3]
    )


@cache
def _adapter(message_type: Any) -> Any:
    return TypeAdapter(message_type)
