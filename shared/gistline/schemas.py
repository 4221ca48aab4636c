"""Generates the JSON Schemas of the messages. `python -m gistline.schemas FOLDER` writes them."""

import sys
from pathlib import Path
from typing import Any

import orjson
from pydantic import ConfigDict, TypeAdapter

from gistline import messages

MESSAGE_TYPES: dict[str, Any] = {
    "document": messages.Document,
    "sentences": messages.Sentences,
    "embeddings": messages.Embeddings,
    "summary": messages.Summary,
    "evaluation": messages.Evaluation,
    "changes": messages.Changes,
    "source-health": messages.SourceHealth,
    "story": messages.Story,
    "dead-letter": messages.DeadLetter,
}
_CONFIG = ConfigDict(
    use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
)


def allow_numbers(document: dict[str, Any]) -> None:
    """Add to a Document's schema the numbers that `wire` turns into strings."""
    for name in ("id", "published_at"):
        document["properties"][name]["anyOf"].append({"type": "number"})


def schema_file(name: str) -> bytes:
    message_type = MESSAGE_TYPES[name]
    is_input = message_type is messages.Document
    # Pydantic takes a configuration for a plain dataclass only through a container of it.
    adapter = TypeAdapter(list[message_type], config=_CONFIG)  # type: ignore[valid-type]
    definitions = adapter.json_schema(mode="validation" if is_input else "serialization")["$defs"]
    schema = definitions.pop(message_type.__name__)
    if is_input:
        allow_numbers(schema)
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "description": message_type.__doc__,
        **schema,
        "$defs": definitions,
    }
    return orjson.dumps(whole, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


if __name__ == "__main__":
    for name in MESSAGE_TYPES:
        Path(sys.argv[1], f"{name}.json").write_bytes(schema_file(name))
