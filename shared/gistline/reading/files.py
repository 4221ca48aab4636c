"""Reads files, folders and streams as documents. A bad one is reported, and the rest go on."""

import gzip
import logging
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from io import BufferedReader
from os import PathLike
from pathlib import Path
from typing import BinaryIO, cast

from gistline.errors import InputError
from gistline.messages import Document
from gistline.reading.content import SUFFIXES, documents_in
from gistline.reading.markup import described
from gistline.reading.tables import TABLE_SUFFIXES, Columns, documents_in_table, starts_json_lines

type Entry = Document | InputError

log = logging.getLogger("gistline")


def read(
    path: str | PathLike[str], *, on_error: Callable[[InputError], object] | None = None
) -> list[Document]:
    """Return the Documents in a file or a folder. A bad one raises, or is passed to `on_error`."""
    documents = []
    for entry in scan(Path(path)):
        if isinstance(entry, Document):
            documents.append(described(entry) if entry.format == "html" else entry)
        elif on_error:
            on_error(entry)
        else:
            raise entry
    return documents


def scan(path: Path, columns: Columns | None = None) -> Iterator[Entry]:
    """Yield the documents and errors of a file, or of every readable file below a folder."""
    return reporting(str(path), _scan(path, columns))


def scan_stream(stream: BinaryIO, name: str, columns: Columns | None = None) -> Iterator[Entry]:
    buffered = cast(BufferedReader, stream)
    suffix = _suffix(Path(name))
    if not suffix and starts_json_lines(buffered.peek(64)):
        suffix = ".jsonl"
    if suffix in TABLE_SUFFIXES:
        yield from documents_in_table(buffered, name, suffix, columns)
    else:
        yield from documents_in(stream, name, suffix)


def reporting[Item](name: str, entries: Iterable[Item]) -> Iterator[Item | InputError]:
    """Turn a failure to read on into one last entry, which names the input."""
    try:
        yield from entries
    except InputError as error:
        yield type(error)(f"{name}: {error}")
    except (OSError, EOFError, zlib.error) as error:
        yield InputError(f"{name}: {getattr(error, 'strerror', None) or error}")


def files_of(path: Path, on_skip: Callable[[str], object] = log.warning) -> list[Path]:
    """Return a file itself, or every readable file below a folder."""
    if not path.is_dir():
        return [path]
    files, skipped = [], Counter[str]()
    for file in sorted(path.rglob("*")):
        if _is_hidden(file.relative_to(path)) or file.is_dir():
            continue
        if _suffix(file) in SUFFIXES | TABLE_SUFFIXES and file.is_file():
            files.append(file)
        else:
            skipped[_suffix(file) or "no suffix"] += 1
    if not files:
        raise InputError("the folder has no files of a kind that Gistline reads")
    if count := skipped.total():
        kinds = ", ".join(f"{number} {suffix}" for suffix, number in skipped.most_common(5))
        on_skip(
            f"{path}: skipped {count} file{'s' * (count > 1)} that Gistline can't read ({kinds})"
        )
    return files


def is_read_whole(file: Path) -> bool:
    """Say whether a file is read at one go, unlike a table, a pipe or an archive."""
    return file.suffix.lower() in SUFFIXES and file.is_file()


def _scan(path: Path, columns: Columns | None) -> Iterator[Entry]:
    for file in files_of(path):
        yield from reporting(str(file), _scan_file(file, columns))


def _scan_file(file: Path, columns: Columns | None) -> Iterator[Entry]:
    with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as stream:
        yield from scan_stream(cast(BinaryIO, stream), str(file), columns)


def _is_hidden(path: Path) -> bool:
    """Word keeps a "~$" file beside each document that is open."""
    return any(part.startswith((".", "~$")) for part in path.parts)


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix
