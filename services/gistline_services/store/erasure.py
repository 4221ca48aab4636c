"""Deletes all that the state file holds of one set of terms."""

from gistline.pipeline.table import VERSIONS
from gistline_services.store.archive import NotStoredError
from gistline_services.store.database import StateFile
from gistline_services.store.search import Selection

_STATEMENTS = [
    "DELETE FROM results WHERE cursor IN (SELECT rowid FROM search(:its_results))",
    *(f"DELETE FROM {table} WHERE id = :id" for table in ("texts", "history", "reports", "terms")),
    "DELETE FROM memories WHERE topic = :versions AND key = :id",
    # So that a page which is still watched, or is watched again, starts a new history.
    "DELETE FROM validators WHERE source IN (SELECT source FROM pages WHERE id = :id)",
    "DELETE FROM pages WHERE id = :id",
]


def erase(database: StateFile, id: str) -> int:
    """Return how many versions it had. Alerts that wait are still sent."""
    if not (rows := database.execute("SELECT versions FROM terms WHERE id = ?", [id]).fetchall()):
        raise NotStoredError(f"there is no history of terms with the id {id!r}")
    its_results = Selection({"id": [id], "type": ["summary", "evaluation", "changes"]})
    values = {"id": id, "its_results": its_results.expression(), "versions": VERSIONS.name}
    with database:
        for statement in _STATEMENTS:
            database.execute(statement, values)
    return int(rows[0][0] or 0)
