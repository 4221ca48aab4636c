"""The state file, from each format version."""

import asyncio
import json
import sqlite3
import time
from contextlib import closing
from dataclasses import asdict, replace
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistline
from gistline.messages import Document, Origin, Sentences, StoredVersion
from gistline.pipeline import table
from gistline.pipeline.model import load_model
from gistline_services.alerts.channels import Receiver, Webhook
from gistline_services.alerts.dispatcher import Dispatcher
from gistline_services.store.archive import Archive
from gistline_services.store.database import FORMAT_VERSION, open_state
from gistline_services.store.filing import FILERS, Arrival, Store
from gistline_services.store.search import Listing, Selection
from gistline_services.store.times import as_text
from gistline_services.store.upkeep import keep_up
from support.processes import run
from support.receivers import Hooks
from support.texts import ROOT, TERMS
from support.watching import sources

RELEASED = (ROOT / "tests/released/state-1.sql").read_text("utf-8")
EDITED = "http://site.test/edited"
YEAR_AGO = int(time.time()) - 365 * 24 * 3600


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


def as_of_version(path, version):
    """The release's file with a report, as each later format held it, a year ago."""
    steps = sorted((ROOT / "services/gistline_services/store/migrations").iterdir())[: version - 1]
    with closing(sqlite3.connect(written(path, RELEASED))) as database, database:
        [[stored]] = database.execute("SELECT version FROM versions WHERE id = ?", [EDITED])
        text = json.loads(stored)["text"]
        report = asdict(gistline.compare(text.replace("303", "3"), Document(text, id=EDITED)))
        del report["severity"], report["muted"]
        message = json.dumps(report).encode()
        database.execute("INSERT INTO results VALUES (NULL, ?, 'changes', ?)", (YEAR_AGO, message))
        database.execute("UPDATE results SET time = ? WHERE type != 'changes'", [time.time()])
        database.executescript("".join(step.read_text("utf-8") for step in steps))
        database.execute(f"PRAGMA user_version = {version}")
        rows = database.execute("SELECT cursor, message FROM results")
        return [(cursor, json.loads(message)) for cursor, message in rows]


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 4])
def test_an_earlier_file_opens_with_all_that_it_held(version, serve, tmp_path):
    stored = as_of_version(path := tmp_path / "sources.sqlite", version)
    before = path.read_bytes()
    assert EDITED in run("history", "--state", path).stdout
    assert path.read_bytes() == before

    with Hooks() as hooks:
        server = serve(sources(tmp_path, extra=f'[[notify]]\nwebhook = "{hooks.url}/hook"'))

        def found(**params):
            served = server.http.get("/v1/results", params=params).json()["results"]
            return [(each["cursor"], each["message"]) for each in served]

        assert (found(), found(after=stored[0][0])) == (stored, stored[1:])
        assert (found(q="Eastmere", kind="news"), found(severity="unrated")) == (
            stored[:1],
            stored[2:],
        )
        first = server.http.get("/v1/versions/1", params={"id": EDITED}).json()
        assert (first["time"], first["change"]["severity"]) == (as_text(YEAR_AGO), None)
        [row] = server.http.get("/v1/table").json()["vendors"]
        assert len(row["cells"]["closes-account-at-will"]["evidence"]) == 2

        later = {"id": EDITED, "text": first["text"].replace("303", "909")}
        server.http.post("/v1/documents", json=later)
        [alert] = hooks.accepted("/hook", 1)
        assert alert.json["data"]["previous_revision"] == first["revision"]


@pytest.fixture
def store():
    with closing(open_state(None)) as database:
        yield Store(database, 1000)


def test_only_news_expires_and_takes_its_index_along(store):
    old = time.time() - 2000
    for number in range(2500):
        listing = Listing("summary", {}, ["ferry"], is_lasting=number == 7)
        store.results.add(listing, b"%d" % number, old if number < 2499 else time.time())

    async def expire():
        stopping = asyncio.Event()
        upkeep = asyncio.create_task(keep_up(store, stopping))
        while store.database.execute("SELECT count(*) FROM results").fetchone() > (2,):
            await asyncio.sleep(0.01)
        stopping.set()
        await upkeep

    before = store.results.page(Selection(words="ferry"))
    assert store.results.page(is_newest_first=True) == before[::-1]
    asyncio.run(expire())
    assert [each.message for each in before] == [b"7", b"2499"]
    assert store.results.page(Selection(words="ferry")) == before
    assert store.database.execute("SELECT count(*) FROM search('ferry')").fetchone() == (2,)


@pytest.mark.parametrize(
    ("text", "within", "absent"),
    [
        ("东京电力公司周二宣布将重启AI核电站。", ["电力", "核电站 东京", "ai", "重启AI"], "力电"),
        ("利用規約をデータベースで変更しました", ["規約", "データ", "変更し"], "約規"),
        ("이용약관을 변경합니다", ["약관", "변경"], "관약"),
        ("ข้อกำหนดการใช้งาน", ["กำหนด", "ใช้งาน"], "ราคา"),
    ],
)
def test_a_word_is_found_where_no_space_marks_it(store, text, within, absent):
    store.results.add(Listing("summary", {}, [text]), b"{}", time.time())
    asked = [text, *within, absent]
    assert [words for words in asked if not store.results.page(Selection(words=words))] == [absent]


def test_what_format_5_indexed_as_a_whole_run_is_found_by_its_words(tmp_path):
    with closing(open_state(path := tmp_path / "state")) as database:
        Store(database, 1000).results.add(Listing("summary", {}, ["RUN"]), b"{}", time.time())
        database.executescript(
            "UPDATE search SET words = replace(words, 'RUN', '东京电力'); PRAGMA user_version = 5"
        )
    with closing(open_state(path)) as database:
        assert (
            len(Store(database, 1000).results.page(Selection({"type": ["summary"]}, "电力"))) == 1
        )


def test_muted_reports_alert_nobody_and_a_broken_capture_is_not_the_terms(store):
    report = gistline.compare(TERMS, Document(TERMS.replace("30", "7"), id="shop"))

    def file(text, **fields):
        envelope = {"id": "shop", "revision": text, "origin": None}
        version = Sentences(**envelope, document=Document(text, kind="terms"), spans=[])
        record = store.here_and_now()
        FILERS[table.SENTENCES].file(store, Arrival("shop", version, record))
        FILERS[table.CHANGES].file(
            store, Arrival("shop", replace(report, **envelope, **fields), record)
        )
        [entry] = Archive(store.database, load_model()).documents()
        return entry.revision, store.history.why_broken("shop"), store.outbox.backlog(1)[0]

    async def check():
        # Nothing here awaits, so nothing is sent.
        Dispatcher(store).set_receivers(
            [Receiver(on, None, frozenset({on}), Webhook(on, None)) for on in ("major", "minor")]
        )
        assert file("A", severity="major") == ("A", None, 1)
        assert file("X", severity="noise", muted="broken", notice="A wall") == ("A", "A wall", 1)
        assert file("B", severity="minor") == ("B", None, 1)
        assert file("A", severity="major", muted="flip") == ("A", None, 1)
        assert file("C", severity=None) == ("C", None, 2)  # From an earlier release's service.
        assert (store.outbox.backlog(2)[0], b'"minor"' in store.outbox.next_for(2).alert.data) == (
            1,
            True,
        )

    asyncio.run(check())


@given(st.lists(st.sampled_from("ABC"), min_size=1, max_size=8), st.randoms())
def test_the_history_is_the_same_however_the_topics_interleave(texts, chance):
    sentences, lasts = [], []
    for offset, text in enumerate(texts):
        envelope = {"id": "shop", "revision": text, "origin": Origin(0, offset, 1000 + offset // 3)}
        message = Sentences(**envelope, document=Document(text, kind="terms"), spans=[])
        sentences += [(table.SENTENCES, message)] * chance.randint(1, 2)
        lasts += [(table.VERSIONS, StoredVersion(**envelope, text=text))] * chance.randint(0, 1)
    with closing(open_state(None)) as database:
        store = Store(database, 1000)
        while waiting := [queue for queue in (sentences, lasts) if queue]:
            topic, message = chance.choice(waiting).pop(0)
            FILERS[topic].file(store, Arrival("shop", message, message.origin))
        versions = Archive(database, load_model()).versions("shop")
    assert [each.revision for each in versions] == [text for text, _ in groupby(texts)]


def test_the_command_finds_the_findings_that_a_file_lacks(tmp_path):
    done = run("history", "--json", "--state", written(tmp_path / "state.sqlite", RELEASED))
    [vendor] = json.loads(done.stdout)["vendors"]
    assert [len(each["worst"]) > 0 for each in vendor["documents"]] == [True, True]
