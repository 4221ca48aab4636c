"""Reads a data set in JSON Lines, which may be packed by gzip or xz."""

import gzip
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from gistline.errors import InputError

type Row = dict[str, Any]

_OPENERS: dict[str, Any] = {".gz": gzip.open, ".xz": lzma.open}


def read_rows(folder: Path, name: str) -> list[Row]:
    return list(rows_in(next(folder.glob(f"{name}.jsonl*"), folder / f"{name}.jsonl")))


def rows_in(path: Path) -> Iterator[Row]:
    try:
        with _OPENERS.get(path.suffix, open)(path, "rb") as lines:
            yield from map(orjson.loads, lines)
    except (OSError, EOFError, lzma.LZMAError, orjson.JSONDecodeError) as error:
        raise InputError(f"{path} can't be read as JSON Lines: {error}") from error
