"""Opens the state file, and brings it up to date."""

import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Literal

from gistline.errors import GistlineError, SettingError, check_version

# Each takes the file to the format version in its name. One that was released is never edited.
_MIGRATIONS = {
    int(path.name.partition("-")[0]): path
    for path in sorted(Path(__file__).with_name("migrations").glob("*.sql"))
}
FORMAT_VERSION = max(_MIGRATIONS)
_ROOM = 4 << 20  # Bytes: what the log grows to between checkpoints.


class StateError(GistlineError):
    """The state file can't be written just now, as when the disk is full."""


class StateFile(sqlite3.Connection):
    """Each write is made in a `with` block. Once one fails, the process is not ready."""

    folder: Path | None = None
    _fault: str | None = None

    def __exit__(self, *outcome: Any) -> Literal[False]:
        try:
            super().__exit__(*outcome)
            if isinstance(outcome[1], sqlite3.OperationalError):
                raise outcome[1]
        except sqlite3.OperationalError as error:
            self._fault = f"the state file can't be written: {error}"
            raise StateError(self._fault) from None
        return False

    def why_not_alive(self) -> None:
        """A restart would make no room."""

    def why_not_ready(self) -> str | None:
        """Look for room here, since a process that isn't ready is sent nothing to write."""
        if self._fault:
            with suppress(OSError), TemporaryFile(dir=self.folder) as probe:
                probe.write(bytes(_ROOM))
                probe.flush()
                self._fault = None
        return self._fault


def open_state(path: Path | None) -> StateFile:
    """Open the file for this process alone. Without a path, nothing outlives the process."""
    try:
        with ExitStack() as on_failure:
            database = sqlite3.connect(
                path or "",
                timeout=1,
                check_same_thread=False,
                factory=StateFile,
                cached_statements=0,  # From Python 3.12, threads that share one get wrong rows.
            )
            database.folder = path.parent if path else None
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
