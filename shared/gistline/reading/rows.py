"""The rows of JSON Lines, JSON, CSV and Parquet files, which are read a piece at a time."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count, islice
from typing import Any

import orjson

from gistline import wire
from gistline.errors import InputError, TooLargeError, import_extra, reading_as
from gistline.limits import LARGEST_FILE, MOST_VALUES

type Row = tuple[str, dict[str, Any] | InputError]  # Where it stands, and its cells.

_HEADER_SEARCH = 20  # Rows: people put titles and notes above the header.
_LONGEST_HEADER = 1 << 16  # Characters.
_PIECE = 1 << 20  # Characters.
_PARQUET_ROWS = 8  # At a time, since a few packed bytes may hold the longest of texts.
_TOO_LONG = f"is over {LARGEST_FILE >> 20} MB, the limit"
_NOT_JSON = "it is not JSON (for one object a line, name it .jsonl)"
_BLANKS = re.compile(r"[ \t\r\n]*")


def plain_name(name: str) -> str:
    return "_".join(name.casefold().split())


def json_lines(stream: io.BufferedReader) -> Iterator[Row]:
    encoding = json.detect_encoding(stream.peek(4)[:4])
    lines = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    try:
        for number, line in enumerate(iter(partial(lines.readline, LARGEST_FILE), ""), 1):
            if len(line) == LARGEST_FILE:
                yield str(number), TooLargeError(f"the line {_TOO_LONG}")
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


def json_rows(start: str, rest: Iterator[str] | None) -> Iterator[Row]:
    """Read one object, a list of them, or an object of them as in Manor and Li's data set."""
    items: Iterable[tuple[object, object]]
    if rest:
        items = _Members(start, rest)
    else:
        content = wire.parse(start.encode(), _NOT_JSON)
        if isinstance(content, dict) and all(isinstance(row, dict) for row in content.values()):
            items = content.items()
        else:
            items = enumerate(content if isinstance(content, list) else [content], 1)
    for place, row in items:
        yield str(place), row if isinstance(row, dict) else InputError("it is not a JSON object")


class _Members:
    """The members of a JSON list or object that is too large to hold at once."""

    def __init__(self, start: str, rest: Iterator[str]) -> None:
        self._pieces = _in_pieces(start, rest)
        self._text, self._at = "", 0
        self._decoder = json.JSONDecoder()

    def __iter__(self) -> Iterator[tuple[object, object]]:
        closing = {"[": "]", "{": "}"}[self._take_sign("[{")]
        for number in count(1):
            place = self._take_value() if closing == "}" else number
            if closing == "}":
                self._take_sign(":")
            yield place, self._take_value()
            if self._take_sign(f",{closing}") == closing:
                break
        if self._next_character():
            raise InputError(f"{_NOT_JSON}: it goes on after its end")

    def _next_character(self) -> str:
        while True:
            self._at = _BLANKS.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def _take_sign(self, signs: str) -> str:
        sign = self._next_character()
        if not sign or sign not in signs:
            raise InputError(f"{_NOT_JSON}: {sign!r} stands where one of {signs!r} should")
        self._at += 1
        return sign

    def _take_value(self) -> object:
        self._next_character()
        while True:
            try:
                value, self._at = self._decoder.raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                if not self._read_on():
                    raise InputError(f"{_NOT_JSON}: {getattr(error, 'msg', error)}") from None
            else:
                return value

    def _read_on(self) -> bool:
        """Double what is in hand, so that a long value is tried only a few times."""
        held = self._text[self._at :]
        if len(held) > LARGEST_FILE:
            raise TooLargeError(f"a row is not JSON, or {_TOO_LONG}")
        more = "".join(islice(self._pieces, 1 + len(held) // _PIECE))
        self._text, self._at = held + more, 0
        wire.check_values(self._text.encode())
        return bool(more)


def _in_pieces(start: str, rest: Iterator[str] | None) -> Iterator[str]:
    yield from (start[at : at + _PIECE] for at in range(0, len(start), _PIECE))
    yield from rest or ()


def csv_rows(
    start: str, rest: Iterator[str] | None, names: tuple[str, ...], needed: set[str]
) -> Iterator[Row]:
    """The header has one of `names`. A short row gets empty cells for the `needed` columns."""
    csv.field_size_limit(2 * LARGEST_FILE)
    separator, header_row = _find_header(start, names)
    lines = _Lines(_in_pieces(start, rest), separator)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        header = next(islice(reader, header_row, None), [])
        if len(header) + sum(map(len, header)) > _LONGEST_HEADER:
            raise TooLargeError(f"its header has over {_LONGEST_HEADER:,} characters, the limit")
        empty = {name: "" for name in header if plain_name(name) in needed}
        for number, row in enumerate(reader, header_row + 2):
            lines.end_row()
            if any(map(str.strip, row[len(header) :])):
                problem = f"it has more cells than the header; quote any {separator!r}"
                yield str(number), InputError(problem)
            elif any(map(str.strip, row)) and row != header:
                cells = {name: cell for name, cell in zip(header, row, strict=False) if name}
                yield str(number), cells | {name: "" for name in empty if name not in cells}
    except csv.Error as error:
        raise InputError(f"line {reader.line_num} has a stray quotation mark: {error}") from None


class _Lines:
    """Lines for the CSV reader, which would gather a row of any size."""

    def __init__(self, pieces: Iterator[str], separator: str) -> None:
        self._pieces, self._separator = pieces, separator
        self.end_row()

    def end_row(self) -> None:
        self._length = self._cells = 0

    def __iter__(self) -> Iterator[str]:
        last = ""
        for piece in self._pieces:
            *lines, last = io.StringIO(last + piece, newline="")  # It may go on in the next.
            for line in lines:
                self._length, self._cells = self._size_with(line)
                yield line
            self._size_with(last)
        yield last

    def _size_with(self, line: str) -> tuple[int, int]:
        length, cells = self._length + len(line), self._cells + line.count(self._separator)
        if length > LARGEST_FILE:
            raise TooLargeError(f"a row has a stray quotation mark, or {_TOO_LONG}")
        if cells > MOST_VALUES:
            raise TooLargeError(f"a row has over {MOST_VALUES:,} cells, the limit")
        return length, cells


def _find_header(text: str, names: tuple[str, ...]) -> tuple[str, int]:
    """Return the separator and the row that give the widest header with a text column."""
    headers = []
    for separator in ",;\t|":
        lines = io.StringIO(text[:_LONGEST_HEADER], newline="")
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        for number, row in enumerate(islice(rows, _HEADER_SEARCH)):
            if any(plain_name(cell) in names for cell in row):
                headers.append((-sum(map(bool, row)), number, separator != ",", separator))
    if not headers:
        raise InputError(f"no header row has a column named {' or '.join(names)}")
    _, number, _, separator = min(headers)
    return separator, number


def parquet_rows(stream: io.BufferedReader) -> Iterator[Row]:
    parquet = import_extra("pyarrow.parquet", "parquet")
    with reading_as("a Parquet file"):
        batches = parquet.ParquetFile(stream).iter_batches(_PARQUET_ROWS, use_threads=False)
        for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield str(number), orjson.loads(orjson.dumps(row, default=str))  # Dates become text.
