"""Files what a state file held before it had an index and a history. None of it sets off alerts."""

import logging
import sqlite3
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gistline import wire
from gistline.errors import InputError
from gistline.messages import Changes, Evaluation, Origin, StoredVersion, Summary
from gistline.pipeline.table import VERSIONS
from gistline_services.store.filing import IN_PROCESS, Store, keep_findings, listing_of
from gistline_services.store.search import Listing

_TYPES: dict[str, Any] = {"summary": Summary, "evaluation": Evaluation, "changes": Changes}
_WORTH_SAYING = 20_000  # Results.

log = logging.getLogger("gistline")


def adopt(database: sqlite3.Connection) -> None:
    store = Store(database, 0)
    [[count]] = database.execute("SELECT count(*) FROM results")
    if count > _WORTH_SAYING:
        log.info("Indexing the state file's %s results, once", f"{count:,}")
    lasts = dict(
        database.execute("SELECT key, value FROM memories WHERE topic = ?", [VERSIONS.name])
    )
    # For each tracked id: its latest revision among the results, and where that came.
    seen: dict[str, tuple[str, Origin]] = {}
    lasting = []
    for cursor, when, type, encoded in database.execute(
        "SELECT cursor, time, type, message FROM results ORDER BY cursor"
    ):
        listing = Listing(type, {}, is_lasting=type == "changes")
        with suppress(InputError):  # Whatever it is, it is still served.
            message = wire.decode(encoded, _TYPES[type])
            listing = listing_of(message)
            if message.id in lasts:
                _take_in(store, message, Origin(IN_PROCESS, cursor, int(when * 1000)), seen)
        store.results.index(cursor, listing, when)
        if listing.is_lasting:
            lasting.append([cursor])
    database.executemany("UPDATE results SET is_lasting = 1 WHERE cursor = ?", lasting)

    for stored in lasts.values():
        last = wire.decode(stored, StoredVersion)
        revision, place = seen.get(last.id, (None, None))
        if revision != last.revision or place is None:  # Its results have expired.
            place = replace(store.here_and_now(), offset=0)
        store.history.add_version(last.id, last.revision, last.text, place)


def _take_in(
    store: Store,
    message: Summary | Evaluation | Changes,
    place: Origin,
    seen: dict[str, tuple[str, Origin]],
) -> None:
    is_new = message.id not in seen or seen[message.id][0] != message.revision
    if isinstance(message, Changes):
        store.history.add_report(message, place.offset, place)
        is_new = message.revision != message.previous_revision  # The version takes its place.
    elif isinstance(message, Summary):
        keep_findings(store.history, message)
    if is_new:
        seen[message.id] = (message.revision, place)
        store.history.describe(message.id, message)
