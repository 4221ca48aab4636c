"""The SQLite file in which the watcher and the gateway keep what must survive a restart."""

import sqlite3
from pathlib import Path

from gistline.errors import SettingError, check_version

FORMAT_VERSION = 1


def open_state(path: Path | None) -> sqlite3.Connection:
    """Open the file for this process alone. Without a path, nothing outlives the process."""
    try:
        database = sqlite3.connect(path or "", timeout=1, check_same_thread=False)
        database.execute("PRAGMA locking_mode = EXCLUSIVE")  # Two watchers would say all twice.
        database.execute("PRAGMA journal_mode = WAL")
        [version] = database.execute("PRAGMA user_version").fetchone()
        check_version(f"the format of {path}", version, FORMAT_VERSION, SettingError)
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    except sqlite3.Error as error:
        raise SettingError(f"the state file {path} can't be used: {error}") from None
    return database
