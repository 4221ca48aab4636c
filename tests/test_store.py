"""The state file, from each format version."""

import json
import sqlite3
from contextlib import closing

import pytest

from gistline_services.store.database import FORMAT_VERSION, open_state
from support.processes import Daemon, run
from support.texts import ROOT

RELEASED = (ROOT / "tests/released/state-1.sql").read_text("utf-8")


def written(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    return path


def schema_of(path):
    with closing(open_state(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,)
        return set(database.execute("SELECT type, name FROM sqlite_schema"))


@pytest.mark.parametrize(
    "script",
    [RELEASED, f"{RELEASED} DROP TABLE versions; DROP TABLE results;"],
    ids=["serve", "watch"],
)
def test_a_migrated_file_is_like_a_new_one_and_opens_again(tmp_path, script):
    path = written(tmp_path / "state", script)
    assert schema_of(path) == schema_of(path) == schema_of(tmp_path / "new")


def test_a_migration_that_fails_leaves_the_file_as_it_was(tmp_path):
    path = written(tmp_path / "state", f"{RELEASED} CREATE TABLE memories (in_the_way);")
    done = run("serve", "--state", path)
    assert (done.returncode, "can't be used" in done.stderr) == (2, True)
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
        assert database.execute("SELECT count(*) FROM items").fetchone() == (2,)


def test_a_later_releases_file_is_refused(tmp_path):
    done = run("serve", "--state", written(tmp_path / "state", "PRAGMA user_version = 999"))
    assert (done.returncode, "upgrade Gistline" in done.stderr) == (2, True)


@pytest.mark.slow
def test_the_releases_results_are_still_served(tmp_path):
    path = written(tmp_path / "state", RELEASED)
    with closing(sqlite3.connect(path)) as database:
        stored = [
            (at, json.loads(each))
            for at, each in database.execute("SELECT cursor, message FROM results")
        ]
    with Daemon(["serve", "--state", path], tmp_path, {"GISTLINE_KEEP_DAYS": "99999"}) as server:
        served = server.ready().http.get("/v1/results").json()["results"]
    assert [(each["cursor"], each["message"]) for each in served] == stored != []
