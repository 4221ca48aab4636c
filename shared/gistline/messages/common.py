"""What messages share."""

import hashlib
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from annotated_types import Ge, Le

SCHEMA_VERSION = 1
LARGEST_NUMBER = 2**63 - 1


class _FailFast:
    """Pydantic's `FailFast`, without its slow import. A million errors would take gigabytes."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return {**handler(source), "fail_fast": True}


Item = TypeVar("Item")
Many = Annotated[list[Item], _FailFast()]
Count = Annotated[int, Ge(0), Le(LARGEST_NUMBER)]
Long = Annotated[int, Ge(-LARGEST_NUMBER - 1), Le(LARGEST_NUMBER)]
Length = Annotated[int, Ge(1), Le(LARGEST_NUMBER)]
Kind = Literal["news", "terms"]


def revision_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@dataclass
class Origin:
    """A document's record on the documents topic. With `method`, it identifies a duplicate."""

    partition: Long
    offset: Long
    time: Long
    """Milliseconds since 1970."""


@dataclass(kw_only=True)
class Described:
    """What passes from a document to its outputs. A page fills in what it declares."""

    title: str | None = None
    url: str | None = None
    source: str | None = None
    published_at: str | None = None
    metadata: dict[str, Any] | None = None

    def description(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "url": self.url,
            "source": self.source,
            "published_at": self.published_at,
            "metadata": self.metadata,
        }


@dataclass(kw_only=True)
class Envelope:
    schema_version: int = SCHEMA_VERSION
    id: str
    revision: str
    """A hash of the document's text."""
    origin: Origin | None
    """Null outside Kafka."""
