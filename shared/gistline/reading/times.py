"""Reads the times that pages, feeds and tables give."""

from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_FIRST_YEAR = 1800  # Some sites give the year 1 for an unknown date.


def utc_time(text: str) -> str | None:
    """Return an ISO 8601 or RFC 822 time in UTC, which is also assumed where it names no zone."""
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            time = parse(text.strip())
            if time.year < _FIRST_YEAR:
                return None
            time = time.astimezone(UTC) if time.tzinfo else time
            return f"{time.replace(tzinfo=None).isoformat(timespec='seconds')}Z"
    return None
