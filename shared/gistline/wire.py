"""Messages as bytes."""

from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

import orjson

from gistline.errors import InputError, check_version
from gistline.messages import SCHEMA_VERSION, Document

if TYPE_CHECKING:
    from pydantic import ValidationError

Message = TypeVar("Message")

_REGISTRY_FRAME = b"\0"


def encode(message: object) -> bytes:
    try:
        return orjson.dumps(message)
    except orjson.JSONEncodeError as error:
        raise InputError(f"the message can't be written as JSON: {error}") from None


def decode(data: bytes, message_type: type[Message]) -> Message:
    """Read one message. Fields that this release doesn't know are ignored."""
    return validate(parse_object(data), message_type)


def parse_object(data: bytes) -> dict[str, Any]:
    if data.startswith(_REGISTRY_FRAME):
        raise InputError(
            "it starts with a zero byte, as Schema Registry frames do; send plain JSON"
        )
    try:
        fields = orjson.loads(data.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError as error:
        raise InputError(f"it is not JSON in UTF-8: {error}") from None
    if not isinstance(fields, dict):
        raise InputError('it must be a JSON object, such as {"text": "..."}')
    return fields


def validate(fields: dict[str, Any], message_type: type[Message]) -> Message:
    from pydantic import ValidationError  # Slow to import, and plain text doesn't need it.

    version = fields.get("schema_version")
    if isinstance(version, int):
        check_version("its schema_version", version, SCHEMA_VERSION, InputError)
    if message_type is Document and type(fields.get("id")) in (int, float):
        fields["id"] = str(fields["id"])
    try:
        return cast(Message, _adapter(cast(Any, message_type)).validate_python(fields))
    except ValidationError as error:
        raise InputError(problems_of(error)) from None


def problems_of(error: "ValidationError") -> str:
    """Say where and what is wrong. Pydantic's own message would also quote the input."""
    return "; ".join(
        f"`{'.'.join(map(str, problem['loc']))}`: " * bool(problem["loc"])
        + problem["msg"].removeprefix("Value error, ")
        for problem in error.errors()[:3]
    )


@cache
def _adapter(message_type: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(message_type)
