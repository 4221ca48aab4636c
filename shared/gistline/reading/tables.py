"""Files with many documents: JSON Lines, JSON, CSV and Parquet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from functools import partial
from itertools import islice
from typing import Any

import orjson

from gistline import wire
from gistline.errors import InputError, import_extra
from gistline.limits import LARGEST_FILE
from gistline.messages import Document
from gistline.reading.content import decode, feed_documents, is_json_feed, read_at_most

LARGEST_TABLE = 512 << 20  # For JSON and CSV, which are read whole.
TABLE_SUFFIXES = {".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet"}

_USUAL_NAMES = {
    "text": ("text", "article", "original_text", "document", "content", "body"),
    "reference": ("reference", "highlights", "reference_summary", "summary", "abstract"),
    "id": ("uid", "id"),
}
_DOCUMENT_FIELDS = {field.name for field in fields(Document)}
_HEADER_SEARCH = 20  # Rows: people put titles and notes above the header.

Row = tuple[str, dict[str, Any] | InputError]  # Where it stands, and its cells.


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
        rows = _json_lines(stream)
    else:
        columns = columns or Columns()
        if suffix == ".parquet":
            rows = _parquet_rows(stream)
        else:
            text = decode(read_at_most(stream, LARGEST_TABLE))
            if is_json_feed(text):
                yield from feed_documents(text, name)
                return
            rows = _json_rows(text) if suffix == ".json" else _csv_rows(text, columns)

    place = None
    for place, cells in rows:
        try:
            if isinstance(cells, InputError):
                raise cells
            document = wire.validate(_as_fields(cells, columns), Document)
        except InputError as error:
            yield InputError(f"{name}:{place}: {error}")
        else:
            document.id = document.id or document.url or f"{name}:{place}"
            yield document
    if place is None:
        raise InputError("it has no documents")


def plain_name(name: str) -> str:
    return "_".join(name.casefold().split())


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


def _json_lines(stream: io.BufferedReader) -> Iterator[Row]:
    encoding = json.detect_encoding(stream.peek(4)[:4])
    lines = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    try:
        for number, line in enumerate(iter(partial(lines.readline, LARGEST_FILE), ""), 1):
            if len(line) == LARGEST_FILE:
                yield (
                    str(number),
                    InputError(f"the line is over {LARGEST_FILE >> 20} MB, the limit"),
                )
                while line and not line.endswith("\n"):
                    line = lines.readline(LARGEST_FILE)
            elif line.strip():
                try:
                    yield str(number), wire.parse_object(line.encode(errors="surrogateescape"))
                except InputError as error:
                    yield str(number), error
    except UnicodeError as error:
        raise InputError(f"it is not valid {encoding}: {error}") from None
    finally:
        if not stream.closed:
            lines.detach()


def _json_rows(text: str) -> Iterator[Row]:
    """Read one object, a list of them, or an object of them as in Manor and Li's data set."""
    try:
        content = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"it is not JSON (for one object a line, name it .jsonl): {error}"
        ) from None
    items: Iterable[tuple[object, object]]
    if isinstance(content, dict) and all(isinstance(row, dict) for row in content.values()):
        items = content.items()
    else:
        items = enumerate(content if isinstance(content, list) else [content], 1)
    for place, row in items:
        yield str(place), row if isinstance(row, dict) else InputError("it is not a JSON object")


def _csv_rows(text: str, columns: Columns) -> Iterator[Row]:
    csv.field_size_limit(LARGEST_TABLE)
    separator, header_row = _find_header(text, columns.names("text"))
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        header = next(islice(reader, header_row, None))
        for number, row in enumerate(reader, header_row + 2):
            if any(cell.strip() for cell in row[len(header) :]):
                yield (
                    str(number),
                    InputError(f"it has more cells than the header; quote any {separator!r}"),
                )
            elif any(cell.strip() for cell in row) and row != header:
                padded = row + [""] * len(header)
                yield (
                    str(number),
                    {name: cell for name, cell in zip(header, padded, strict=False) if name},
                )
    except csv.Error as error:
        raise InputError(f"line {reader.line_num} has a stray quotation mark: {error}") from None


def _find_header(text: str, names: tuple[str, ...]) -> tuple[str, int]:
    """Return the separator and the row that give the widest header with a text column."""
    headers = []
    for separator in ",;\t|":
        rows = csv.reader(
            io.StringIO(text[: 1 << 16], newline=""), delimiter=separator, skipinitialspace=True
        )
        for number, row in enumerate(islice(rows, _HEADER_SEARCH)):
            if any(plain_name(cell) in names for cell in row):
                headers.append((-sum(map(bool, row)), number, separator != ",", separator))
    if not headers:
        raise InputError(f"no header row has a column named {' or '.join(names)}")
    _, number, _, separator = min(headers)
    return separator, number


def _parquet_rows(stream: io.BufferedReader) -> Iterator[Row]:
    parquet = import_extra("pyarrow.parquet", "parquet")
    try:
        batches = parquet.ParquetFile(stream).iter_batches(256)
        for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield str(number), orjson.loads(orjson.dumps(row, default=str))  # Dates become text.
    except ValueError as error:
        raise InputError(f"it is not a Parquet file: {error}") from None
