"""The model-labelled updates. The file names them and their changes, and has none of their text."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from gistline.messages import Change, revision_of
from gistline.text.residue import blank_markup
from gistline.training.rows import Row, read_rows


class LabelledUpdate(NamedTuple):
    row: Row
    label: str  # A severity, or "broken" where one version is not the terms.
    changes: dict[str, str]  # Severities, by `name_of`.


def read_labelled(folder: Path) -> list[LabelledUpdate]:
    entries = tomllib.loads(Path(__file__).with_name("labels.toml").read_text("utf-8"))["update"]
    rows = _pairs_in(folder)
    return [
        LabelledUpdate(
            rows[_key_of(entry)],
            entry["label"],
            {
                name: severity
                for severity in ("major", "minor", "noise")
                for name in entry.get(severity, "").split()
            },
        )
        for entry in entries
        if _key_of(entry) in rows
    ]


def _pairs_in(folder: Path) -> dict[tuple[str, ...], Row]:
    """Beside the updates, there is what has changed since each, and the pairs of `versions`."""
    latest = {(row["service"], row["type"]): row["text"] for row in read_rows(folder, "modern")}
    pairs: dict[tuple[str, ...], Row] = {}
    for row in read_rows(folder, "updates"):
        pairs["updates", *id_of(row)] = row
        if text := latest.get((row["service"], row["type"])):
            pairs["modern", *id_of(row)] = row | {"old": row["new"], "new": text}
    for row in read_rows(folder, "versions"):
        pairs["versions", row["service"], row["doc_type"], row["new_commit"]] = row
    return pairs


def _key_of(entry: Row) -> tuple[str, ...]:
    return entry.get("source", "updates"), *id_of(entry)


def id_of(update: Row) -> tuple[str, str, str]:
    return update["service"], update["type"], update["commit"]


def name_of(change: Change) -> str:
    """Hash its letters, which are the same whether or not the Markdown was rendered."""
    sides = [blank_markup(side.text) if side else "" for side in (change.old, change.new)]
    return revision_of("|".join("".join(filter(str.isalpha, side.lower())) for side in sides))[:8]
