"""The table of vendors and reports, as CSV and Markdown. A document's text stays text in both."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from gistline.changes import wording
from gistline.findings.vendors import NOT_FOUND, VendorTable
from gistline.messages import Change, Changes
from gistline.text.texts import collapse

ExportFormat = Literal["csv", "markdown"]

CAVEAT = f"“{NOT_FOUND.capitalize()}” does not mean no: a statement can be missed."
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|(?=.*\d)[\W\deE]+$|(?i:true|false)$")
# Markup, and what GitHub would make a link, a mention, a formula or an emoji of.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?:(?<=^\d)|(?<=^\d\d))[.)]")
_REPORT_COLUMNS = ("Document", "Change", "Severity", "Type", "Places", "Meaning", "Old", "New")

type Row = Sequence[str | int]


def export(subject: Changes | VendorTable, format: ExportFormat) -> bytes:
    if format == "csv":
        rows = _report_rows(subject) if isinstance(subject, Changes) else _table_rows(subject)
        sheet = io.StringIO()
        csv.writer(sheet).writerows(map(_as_cell, row) for row in rows)
        return sheet.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles it.
    blocks = _report_blocks(subject) if isinstance(subject, Changes) else _table_blocks(subject)
    return ("\n\n".join(blocks) + "\n").encode()


def _as_cell(value: str | int) -> str | int:
    if isinstance(value, int):
        return value
    text = _CONTROLS.sub(" ", value)
    return f"'{text}" if _NOT_TEXT.match(text) else text


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", collapse(_CONTROLS.sub(" ", text)))


def _table_rows(table: VendorTable) -> Iterator[Row]:
    yield ["Vendor", *(each.statement for each in table.statements), "Documents", "Notices"]
    for row in table.vendors:
        cells = (row.cells[each.key].text for each in table.statements)
        yield [row.vendor, *cells, "\n".join(row.documents), "\n".join(row.notices)]


def _table_blocks(table: VendorTable) -> Iterator[str]:
    """A page is narrow, so here the statements go down it."""
    lines = [
        ["Statement", "Rating", *(_escaped(row.vendor) for row in table.vendors)],
        ["---"] * (2 + len(table.vendors)),
    ]
    for each in table.statements:
        cells = [each.statement, each.rating, *(row.cells[each.key].text for row in table.vendors)]
        lines.append(list(map(_escaped, cells)))
    yield "\n".join(f"| {' | '.join(line)} |" for line in lines)
    yield CAVEAT
    for row in table.vendors:
        yield from map(_escaped, row.notices)


def _report_rows(report: Changes) -> Iterator[Row]:
    yield _REPORT_COLUMNS
    for number, change in enumerate(report.changes, 1):
        sides = {side.is_new: side.bracketed() for side in wording.sides_of(change)}
        facts: Row = [number, change.severity or "", change.type, change.count]
        meaning = "\n".join(_meanings(change))
        yield [report.id, *facts, meaning, sides.get(False, ""), sides.get(True, "")]
    for remark in _remarks(report):
        yield [report.id, "", "", "note", "", remark, "", ""]


def _report_blocks(report: Changes) -> Iterator[str]:
    yield f"# {_escaped(report.title or report.id)}"
    versions = _escaped(f"{report.previous_revision} → {report.revision}")
    yield f"{wording.graded_tally(report.changes)} ({versions})"
    yield from map(_escaped, _remarks(report))
    for label, finding in wording.overview(report.changes):
        yield f"- {_escaped(label + finding.with_fact())}"
    for number, change in enumerate(report.changes, 1):
        yield f"## {number}. {wording.title_of(change)}"
        yield from map(_escaped, _meanings(change))
        yield from map(_emphasized, wording.sides_of(change))


def _emphasized(side: wording.LabelledExcerpt) -> str:
    """Tags, since asterisks and tildes fail next to punctuation."""
    tag, parts = "ins" if side.is_new else "del", []
    for words, has_changed in side.pieces():
        text = _MARKUP.sub(r"\\\g<0>", _CONTROLS.sub(" ", words))
        parts.append(f"<{tag}>{text}</{tag}>" if has_changed else text)
    return f"> {side.label}{collapse(''.join(parts))}"


def _meanings(change: Change) -> list[str]:
    return [label + finding.with_fact() for label, finding in wording.news_of(change)]


def _remarks(report: Changes) -> list[str]:
    dates = wording.date_line(report.dates) if report.dates else None
    return list(filter(None, [dates, report.notice]))
