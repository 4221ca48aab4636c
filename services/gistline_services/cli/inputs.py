"""The inputs on a command line. A bad one is reported, and the rest are still done."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
lazy import asyncio

import typer

from gistline.errors import InputError
from gistline.library import size_of
from gistline.messages import Document, Kind
from gistline.pipeline.model import load_model
from gistline.reading.files import Entry, files_of, is_read_whole, reporting, scan, scan_stream
from gistline.reading.intake import admit
from gistline.reading.tables import Columns
from gistline_services.cli.terminal import complain, note
lazy from gistline_services.web import fetch, parse_url

type Part = Entry | Path  # A file is left unread where it can be, so that any core can read it.


class _Piped(Document):
    """Its place only names its errors. As an id, it would make versions of unrelated texts."""

    __slots__ = ("place",)
    place: str | None


class Inputs:
    def __init__(self, names: Iterable[str], columns: Columns | None = None) -> None:
        self._names, self._columns = names, columns
        self.failures = 0

    def __iter__(self) -> Iterator[Document]:
        for entry in entries_of(self.parts()):
            if isinstance(entry, Document):
                yield entry
            else:
                self.report(None, entry)

    def parts(self) -> Iterator[Part]:
        for name in self._names:
            yield from reporting(name, self._parts(name))

    def admitted(self, kind: Kind | None = None) -> Iterator[Document]:
        """Yield only the documents that the pipeline would take, as plain text."""
        for document in self:
            try:
                yield admit(replace(document, kind=document.kind or kind), load_model().kinds)
            except InputError as error:
                self.report(document, error)

    def report(self, document: object, error: object) -> None:
        self.failures += 1
        complain(naming(document, error))

    def exit_if_failed(self) -> None:
        if self.failures:
            raise typer.Exit(1)

    def _parts(self, name: str) -> Iterator[Part]:
        if name == "-":
            yield from _from_standard_input(self._columns)
        elif re.match("https?://", name, re.IGNORECASE):
            yield from _from_the_web(name)
        else:
            for file in files_of(Path(name), note):
                yield from [file] if is_read_whole(file) else scan(file, self._columns)


def entries_of(parts: Iterable[Part]) -> Iterator[Entry]:
    for part in parts:
        yield from scan(part) if isinstance(part, Path) else [part]


def size_of_part(part: Part) -> int:
    with suppress(OSError):  # Reading the file will tell.
        if isinstance(part, Path):
            return part.stat().st_size
    return size_of(part)


def naming(document: object, error: object) -> InputError:
    """Put the document's name before its error."""
    if not isinstance(document, Document):
        return InputError(error)
    return InputError(f"{document.id or getattr(document, 'place', '-')}: {error}")


def _from_standard_input(columns: Columns | None) -> Iterator[Entry]:
    for entry in scan_stream(sys.stdin.buffer, "-", columns):
        if isinstance(entry, Document) and re.fullmatch(r"-(:\d+)?", entry.id or ""):
            piped = _Piped(**vars(entry))
            piped.place, piped.id = entry.id, None
            yield piped
        else:
            yield entry


def _from_the_web(name: str) -> Iterator[Entry]:
    url = parse_url(name)
    yield from asyncio.run(fetch(url, [url.host])).check().documents()
