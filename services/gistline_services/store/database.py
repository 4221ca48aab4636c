"""Opens the state file, and brings it up to date."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Literal

from gistline.errors import GistlineError, SettingError, check_version
from gistline_services.store.adoption import adopt
from gistline_services.store.search import spaced

# Each takes the file to the format version in its name. One that was released is never edited.
_MIGRATIONS = {
    int(path.name.partition("-")[0]): path
    for path in sorted(Path(__file__).with_name("migrations").glob("*.sql"))
}
FORMAT_VERSION = max(_MIGRATIONS)
_FIRST_WITH_HISTORY = 5
_ROOM = 4 << 20  # Bytes: what the log grows to between checkpoints.


class StateError(GistlineError):
    """The state file can't be written just now, as when the disk is full."""


class StateFile(sqlite3.Connection):
    """Each write is made in a `with` block. Once one fails, the process is not ready."""

    folder: Path | None = None
    lock: sqlite3.Connection | None = None
    _fault: str | None = None

    def close(self) -> None:
        super().close()
        if self.lock:
            self.lock.close()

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
    """Open the file for this process alone to write. Without a path, nothing outlives it."""
    with _opening(path) as on_failure:
        database = _connect(path or "")
        on_failure.callback(database.close)
        if path:
            database.folder, database.lock = path.parent, _lock(path)
        database.execute("PRAGMA journal_mode = WAL")
        database.execute(f"PRAGMA journal_size_limit = {4 * _ROOM}")  # A migration's log is huge.
        _migrate(database, path)
    return database


def read_state(path: Path) -> StateFile:
    """Open the file only to read, beside any process that writes it."""
    if not path.is_file():
        raise SettingError(f"there is no state file {path}")
    with _opening(path) as on_failure:
        database = _connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
        on_failure.callback(database.close)
        if (version := _version_of(database, path)) == 0:
            raise SettingError(f"{path} is not a state file of Gistline")
        if version < FORMAT_VERSION:  # Bring a copy up to date, and leave the file as it is.
            with closing(database) as earlier:
                earlier.backup(database := _connect(""))
            _migrate(database, path)
        database.execute("BEGIN")  # All that is read is of one moment.
    return database


@contextmanager
def _opening(path: Path | None) -> Iterator[ExitStack]:
    try:
        with ExitStack() as on_failure:
            yield on_failure
            on_failure.pop_all()
    except sqlite3.Error as error:
        is_taken = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        cause = f"{error}, by another `serve` or `watch`" if is_taken else error
        raise SettingError(f"the state file {path} can't be used: {cause}") from None


def _connect(location: Path | str, uri: bool = False) -> StateFile:
    return sqlite3.connect(
        location,
        timeout=1,
        check_same_thread=False,
        factory=StateFile,
        cached_statements=0,  # Threads that share a cached statement get wrong rows.
        uri=uri,
    )


def _lock(path: Path) -> sqlite3.Connection:
    """Two watchers would say all twice. SQLite's lock works on every system, and ends with us."""
    lock = _connect(f"{path.resolve()}-lock")
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


def _version_of(database: sqlite3.Connection, path: Path | None) -> int:
    [[version]] = database.execute("PRAGMA user_version")
    check_version(f"the format of {path}", version, FORMAT_VERSION, SettingError)
    return int(version)


def _migrate(database: sqlite3.Connection, path: Path | None) -> None:
    """All the steps are one transaction, so a crash leaves the file as it was."""
    version = _version_of(database, path)
    steps = "".join(file.read_text("utf-8") for at, file in _MIGRATIONS.items() if at > version)
    database.create_function("spaced", 1, spaced)
    database.executescript(f"BEGIN;\n{steps}PRAGMA user_version = {FORMAT_VERSION};")
    # Counting on from the clock keeps a cursor good even if the results start afresh.
    database.execute(
        "INSERT INTO sqlite_sequence SELECT 'results', ? "
        "WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'results')",
        (time.time_ns() // 1000,),
    )
    if version < _FIRST_WITH_HISTORY:
        adopt(database)
    database.commit()
