"""Times are stored as seconds since 1970, and shown in ISO 8601."""

from datetime import UTC, datetime


def as_text(when: float) -> str:
    return datetime.fromtimestamp(when, UTC).isoformat("T", "milliseconds").replace("+00:00", "Z")


def as_seconds(when: str | datetime) -> float:
    """Without a zone, a time is in UTC."""
    moment = datetime.fromisoformat(when) if isinstance(when, str) else when
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
