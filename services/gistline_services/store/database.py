"""Opens the state file, and brings it up to date."""

import sqlite3
from contextlib import ExitStack
from pathlib import Path

from gistline.errors import SettingError, check_version

# Each takes the file to the format version in its name. One that was released is never edited.
_MIGRATIONS = {
    int(path.name.partition("-")[0]): path
    for path in sorted(Path(__file__).with_name("migrations").glob("*.sql"))
}
FORMAT_VERSION = max(_MIGRATIONS)


def open_state(path: Path | None) -> sqlite3.Connection:
    """Open the file for this process alone. Without a path, nothing outlives the process."""
    try:
        with ExitStack() as on_failure:
            database = sqlite3.connect(path or "", timeout=1, check_same_thread=False)
            on_failure.callback(database.close)
            database.execute("PRAGMA locking_mode = EXCLUSIVE")  # Two watchers would say all twice.
            database.execute("PRAGMA journal_mode = WAL")
            _migrate(database, path)
            on_failure.pop_all()
    except sqlite3.Error as error:
        raise SettingError(f"the state file {path} can't be used: {error}") from None
    return database


def _migrate(database: sqlite3.Connection, path: Path | None) -> None:
    """All the steps are one transaction, so a crash leaves the file as it was."""
    [version] = database.execute("PRAGMA user_version").fetchone()
    check_version(f"the format of {path}", version, FORMAT_VERSION, SettingError)
    steps = "".join(file.read_text("utf-8") for at, file in _MIGRATIONS.items() if at > version)
    database.executescript(f"BEGIN;\n{steps}PRAGMA user_version = {FORMAT_VERSION}; COMMIT")
