"""The plain-English statements, read from catalogue.toml."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gistline.messages import Rating

_WORST_FIRST = ("blocker", "bad", "neutral", "good")


@dataclass(frozen=True, eq=False)
class Statement:
    """The head of catalogue.toml explains each field."""

    key: str
    place: int  # In the catalogue. A team's rules stand before it, below 0.
    text: str
    topic: str
    rating: Rating
    cases: Sequence[int] = ()
    weight: int = 1
    fact: str | None = None
    yields_to: Sequence[str] = ()
    key_test: str | None = None

    @property
    def is_weighty(self) -> bool:
        return self.weight >= 5

    @property
    def rank(self) -> tuple[int, int, int]:
        """Sorts the worst first, and then the weightiest."""
        return _WORST_FIRST.index(self.rating), -self.weight, self.place


type Catalogue = tuple[Statement, ...]


def are_opposite(rating: str, other: str) -> bool:
    return {rating, other} in ({"good", "bad"}, {"good", "blocker"})


@cache
def read_catalogue() -> Catalogue:
    entries = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text("utf-8"))
    return tuple(Statement(key, place, **own) for place, (key, own) in enumerate(entries.items()))


def key_statements() -> Catalogue:
    """Return those that a reviewer looks for first."""
    return tuple(statement for statement in read_catalogue() if statement.key_test)
