"""How a watched source is doing."""

from dataclasses import dataclass
from typing import Literal

from gistline.messages.common import SCHEMA_VERSION


@dataclass(kw_only=True)
class SourceHealth:
    """The latest on one source. Times are in ISO 8601."""

    schema_version: int = SCHEMA_VERSION
    id: str
    """Its address, without secrets. For terms, that is the document's id."""
    name: str
    kind: Literal["feed", "terms"]
    vendor: str
    is_named: bool = False
    """Whether `name` is from the sources file, and not made from the address."""
    every_seconds: float
    state: Literal["waiting", "up", "down", "stale"] = "waiting"
    """`waiting` for its first poll. The API says `stale` once a poll is over an hour late."""
    last_poll: str | None = None
    last_success: str | None = None
    last_change: str | None = None
    """When it last gave a new document or version."""
    last_error: str | None = None
    last_error_at: str | None = None
    down_since: str | None = None
    failures: int = 0
    """Polls that have failed in a row."""
    is_alerted: bool = False
    """Whether it has been down for long enough to alert."""
    file_error: str | None = None
    """Why the last edit of its sources file was refused."""
