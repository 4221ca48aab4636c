"""When an article counts as having appeared."""

import time
from datetime import datetime
from functools import lru_cache

from gistline.messages import Origin
from gistline.reading.times import utc_time

DAY = 24 * 3600
_FURTHEST_AHEAD = 366 * DAY


def time_of(published_at: str | None, origin: Origin | None) -> float:
    """Return seconds since 1970: of the date if it can be believed, else of the arrival."""
    arrival = origin.time / 1000 if origin else time.time()
    published = _parse(published_at) if published_at else None
    # The first day of 1970 is what a missing number becomes.
    if published is None or abs(published) < DAY or published > arrival + _FURTHEST_AHEAD:
        return arrival
    return published


def days_in(seconds: float) -> float:
    """Count whole hours, or the speed of a run would show in the stories of undated articles."""
    return seconds // 3600 / 24


@lru_cache(maxsize=1024)
def _parse(text: str) -> float | None:
    if text.isascii() and text.isdigit() and len(text) in (10, 13):  # From a table's cell.
        return float(text[:10])
    in_utc = utc_time(text)
    return datetime.fromisoformat(in_utc).timestamp() if in_utc else None
