"""Files with many documents: JSON Lines, JSON, CSV and Parquet."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from gistline import wire
from gistline.errors import InputError
from gistline.messages import Document
from gistline.reading.content import decode_in_pieces, feed_documents, is_json_feed
from gistline.reading.rows import csv_rows, json_lines, json_rows, parquet_rows, plain_name

TABLE_SUFFIXES = {".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet"}

_USUAL_NAMES = {
    "text": ("text", "article", "original_text", "document", "content", "body"),
    "reference": ("reference", "highlights", "reference_summary", "summary", "abstract"),
    "id": ("uid", "id"),
}
_DOCUMENT_FIELDS = {field.name for field in fields(Document)}


@dataclass(frozen=True)
class Columns:
    """Which columns hold what, where they don't have one of the usual names."""

    text: str | None = None
    reference: str | None = None
    id: str | None = None

    def names(self, field: str) -> tuple[str, ...]:
        given = getattr(self, field)
        return (plain_name(given),) if given else _USUAL_NAMES[field]


def starts_json_lines(start: bytes) -> bool:
    return bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', start)) and b"jsonfeed.org" not in start


def documents_in_table(
    stream: io.BufferedReader, name: str, suffix: str, columns: Columns | None
) -> Iterator[Document | InputError]:
    """Without `columns`, a line of JSON Lines is a Document. Any other row is matched by name."""
    if suffix in (".jsonl", ".ndjson"):
        rows = json_lines(stream)
    else:
        columns = columns or Columns()
        if suffix == ".parquet":
            rows = parquet_rows(stream)
        else:
            start, rest = decode_in_pieces(stream)
            if not rest and is_json_feed(start):
                yield from feed_documents(start, name)
                return
            if suffix == ".json":
                rows = json_rows(start, rest)
            else:
                needed = {name for field in _USUAL_NAMES for name in columns.names(field)}
                rows = csv_rows(start, rest, columns.names("text"), needed)

    place = None
    for place, cells in rows:
        try:
            if isinstance(cells, InputError):
                raise cells
            document = wire.validate(_as_fields(cells, columns), Document)
        except InputError as error:
            yield type(error)(f"{name}:{place}: {error}")
        else:
            document.id = document.id or document.url or f"{name}:{place}"
            yield document
    if place is None:
        raise InputError("it has no documents")


def _as_fields(cells: dict[str, Any], columns: Columns | None) -> dict[str, Any]:
    """Map a row to a Document's fields. Its other cells become `metadata`."""
    rest = {plain_name(name): value for name, value in cells.items()}
    if columns is None:
        return rest
    chosen: dict[str, Any] = {}
    for field in _USUAL_NAMES:
        if name := next((name for name in columns.names(field) if name in rest), None):
            chosen[field] = rest.pop(name)
        elif field == "text" or getattr(columns, field):
            raise InputError(
                f"there is no column named {' or '.join(columns.names(field))}; "
                f"there are {', '.join(cells)}"
            )
    if isinstance(lines := chosen.get("reference"), list):
        chosen["reference"] = "\n".join(map(str, lines))
    rest = {name: value for name, value in rest.items() if value not in ("", None)}
    own = {name: rest.pop(name) for name in _DOCUMENT_FIELDS & rest.keys() - _USUAL_NAMES.keys()}
    metadata = own.get("metadata") if isinstance(own.get("metadata"), dict) else {}
    return {**own, **chosen, "metadata": {**rest, **(metadata or {})} or None}
