"""The terminal. Whatever came from a document is shown as text, never as escapes or markup."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text
lazy from rich import progress

from gistline import wire

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


class Line(NamedTuple):
    text: Text
    indent: int = 2


BLANK = Line(Text(), 0)


def text(content: object, style: str = "") -> Text:
    return Text(_CONTROLS.sub(lambda match: ascii(match[0])[1:-1], str(content)), style)


def rendered(lines: Iterable[Line]) -> str:
    """Wrap and colour lines for a person; leave them whole for a pipe."""
    if not out.is_terminal:
        return "".join(f"{' ' * line.indent}{line.text.plain}\n" for line in lines)
    with out.capture() as capture:
        for content, indent in lines:
            padded = Padding(content, (0, 0, 0, indent), expand=False)
            out.print(padded if indent else content, soft_wrap=not indent)
    return capture.get()


def print_lines(lines: Iterable[Line]) -> None:
    print(rendered(lines), end="")


def print_json(message: object) -> None:
    sys.stdout.buffer.write(wire.encode(message) + b"\n")


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name in header:
        table.add_column(text(name), overflow="fold")
    for row in rows:
        table.add_row(*map(text, row))
    if title:
        out.print(text(title, "bold"), soft_wrap=True)
    (out if out.is_terminal else Console(width=200)).print(table, "")


def note(message: object) -> None:
    err.print(text(message, "dim"), soft_wrap=True)


def complain(error: object) -> None:
    err.print(Text("error: ", "bold red") + text(error), soft_wrap=True)


def with_progress[Item](
    items: Iterable[Item], label: str, total: int | None = None
) -> Iterator[Item]:
    """Show a progress bar on a terminal while items are drawn."""
    if not err.is_terminal:
        yield from items
        return
    columns = (
        progress.TextColumn(label),
        progress.BarColumn(),
        progress.MofNCompleteColumn() if total else progress.TextColumn("{task.completed:,.0f}"),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=err, transient=True, redirect_stdout=False) as bar:
        yield from bar.track(items, total)
