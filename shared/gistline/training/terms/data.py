"""Reads the data that the terms weights are fitted to."""

import gzip
import lzma
import re
import tomllib
from pathlib import Path
from typing import Any

import orjson

from gistline.errors import InputError

Row = dict[str, Any]

_OPENERS: dict[str, Any] = {".gz": gzip.open, ".xz": lzma.open}
_MOJIBAKE = re.compile("[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")


def read_rows(folder: Path, name: str) -> list[Row]:
    path = next(folder.glob(f"{name}.jsonl*"), folder / f"{name}.jsonl")
    try:
        with _OPENERS.get(path.suffix, open)(path, "rb") as lines:
            return [orjson.loads(line) for line in lines]
    except (OSError, EOFError, lzma.LZMAError, orjson.JSONDecodeError) as error:
        raise InputError(f"{path} can't be read as JSON Lines: {error}") from error


def model_labelled(name: str) -> dict[str, list[str]]:
    """Return the examples that ship beside this file, by label."""
    blocks = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))
    return {label: block.strip().splitlines() for label, block in blocks.items()}


def repaired(text: str) -> str:
    """Undo UTF-8 that was read as Latin-1, as some of the corpus was."""
    return _MOJIBAKE.sub(lambda match: match[0].encode("latin-1").decode(errors="replace"), text)
