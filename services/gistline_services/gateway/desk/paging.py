"""Long lists go to the browser a page at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass
class Paging:
    page: int
    """From 1."""
    size: int
    total: int


def paged[Item](items: Sequence[Item], size: int, page: int) -> tuple[Sequence[Item], Paging]:
    """A page that is out of range gives the nearest, since a list may have shrunk."""
    page = max(min(page, -(-len(items) // size)), 1)
    return items[(page - 1) * size : page * size], Paging(page, size, len(items))


def matches(search: str, names: Iterable[str]) -> bool:
    """Whether a name holds any of the parts of the search between commas."""
    parts = [part for each in search.casefold().split(",") if (part := each.strip())]
    return not parts or any(part in name.casefold() for name in names for part in parts)
