"""The plain-English statements, read from catalogue.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from gistline.findings.cues import Cues
from gistline.messages import Rating


@dataclass(frozen=True, eq=False)
class Statement:
    name: str
    place: int  # In the catalogue, which has the worst first.
    text: str
    topic: str
    rating: Rating
    cases: tuple[int, ...]
    fact: str | None
    yields_to: frozenset[str]
    cues: Cues


Catalogue = tuple[Statement, ...]


def are_opposite(rating: str, other: str) -> bool:
    return {rating, other} in ({"good", "bad"}, {"good", "blocker"})


def read_catalogue() -> Catalogue:
    content = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text("utf-8"))
    return tuple(
        Statement(
            name,
            place,
            entry.pop("text"),
            entry.pop("topic"),
            entry.pop("rating"),
            tuple(entry.pop("cases")),
            entry.pop("fact", None),
            frozenset(entry.pop("yields_to", ())),
            Cues(content["words"], **entry),
        )
        for place, (name, entry) in enumerate(content["statements"].items())
    )
