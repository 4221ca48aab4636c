"""Printing a report or the table of vendors: for a person, as JSON, or as an export."""

import sys
from collections.abc import Iterator
from typing import Annotated, Literal

from typer import Option

from gistline.errors import SettingError
from gistline.messages import Changes
from gistline_services.cli import views
from gistline_services.cli.terminal import BLANK, Line, print_json, print_lines, text
lazy from gistline.findings.vendors import VendorTable
lazy from gistline_services.exports import CAVEAT, export

ExportChoice = Literal["csv", "markdown", "json"] | None
FormatOption = Annotated[ExportChoice, Option("--format", help="Print it for another program.")]


def print_report(subject: Changes | VendorTable, as_json: bool, format: ExportChoice) -> None:
    if as_json and format not in (None, "json"):
        raise SettingError("give --json or --format, not both")
    if format == "csv" or format == "markdown":
        sys.stdout.buffer.write(export(subject, format))
    elif as_json or format:
        print_json(subject)
    elif isinstance(subject, Changes):
        views.show(subject)
    else:
        print_lines(_table_lines(subject))


def _table_lines(table: VendorTable) -> Iterator[Line]:
    """Quotes are too long for a terminal's columns, so vendors stand under each statement."""
    for each in table.statements:
        yield Line(text(each.statement, "bold") + text(f"  {each.rating}", "dim"), 0)
        for row in table.vendors:
            cell = row.cells[each.key]
            for quote in cell.text.split("\n"):
                yield Line(text(f"{row.vendor}: {quote}", "" if cell.evidence else "dim"))
        yield BLANK
    for remark in [*(notice for row in table.vendors for notice in row.notices), CAVEAT]:
        yield Line(text(remark, "italic"), 0)
