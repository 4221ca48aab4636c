"""The SQLite file in which the watcher and the gateway keep what must survive a restart."""

import sqlite3
from pathlib import Path

from gistline.errors import SettingError, check_version

# Each takes the file to the next format version. A released one is never edited.
_MIGRATIONS = [
    "",  # In version 1, each table was made by its first user.
    """
    CREATE TABLE IF NOT EXISTS validators (source TEXT PRIMARY KEY, headers BLOB);
    CREATE TABLE IF NOT EXISTS pages (source TEXT PRIMARY KEY, text TEXT);
    CREATE TABLE IF NOT EXISTS items (
        id TEXT, source TEXT, stamp TEXT, revision TEXT, listed REAL, PRIMARY KEY (id, source)
    );
    ALTER TABLE pages ADD COLUMN address TEXT;
    ALTER TABLE pages ADD COLUMN standing TEXT DEFAULT 'former';
    ALTER TABLE items RENAME TO former_items;
    CREATE TABLE items (
        source TEXT, name TEXT, id TEXT, link TEXT, stamp TEXT, revision TEXT, listed REAL,
        PRIMARY KEY (source, name)
    );
    CREATE INDEX items_by_revision ON items (revision);
    CREATE INDEX items_by_stamp ON items (stamp);
    """,
]
FORMAT_VERSION = len(_MIGRATIONS)


def open_state(path: Path | None) -> sqlite3.Connection:
    """Open the file for this process alone. Without a path, nothing outlives the process."""
    try:
        database = sqlite3.connect(path or "", timeout=1, check_same_thread=False)
        database.execute("PRAGMA locking_mode = EXCLUSIVE")  # Two watchers would say all twice.
        database.execute("PRAGMA journal_mode = WAL")
        [version] = database.execute("PRAGMA user_version").fetchone()
        check_version(f"the format of {path}", version, FORMAT_VERSION, SettingError)
        steps = "".join(_MIGRATIONS[version:])
        database.executescript(f"BEGIN; {steps} PRAGMA user_version = {FORMAT_VERSION}; COMMIT")
    except sqlite3.Error as error:
        raise SettingError(f"the state file {path} can't be used: {error}") from None
    return database
