"""What release 0.1.0 wrote still opens. The files in released/ came from it, and never change."""

import json
import sqlite3
from contextlib import closing

import pytest
from confluent_kafka import Consumer, TopicPartition

import gistline
from support.former_site import PAGES, TERMS_PAGE
from support.texts import ROOT
from support.watching import polled_again, results, sources
from support.website import page

RELEASED = ROOT / "tests" / "released"
ADDED = "We may raise our fees whenever we like, and without telling you."
EDITED = TERMS_PAGE.replace("least 16", "least 18").replace(
    "<p>You may", f"<p>{ADDED}</p><p>You may"
)
MADE = {ADDED, "You must be at least 18 years old to use it."}


def made(report):
    return {change["new"]["text"] for change in report["changes"]}


def test_embeddings_left_in_a_topic_get_todays_summaries(cluster):
    cluster.service("rank").ready()
    cluster.send((RELEASED / "embeddings-1.jsonl").read_bytes().splitlines(), "embeddings")
    expected = map(json.loads, (RELEASED / "summaries-1.jsonl").read_bytes().splitlines())
    summaries = {summary["id"]: summary for summary in cluster.messages("summaries", 2)}
    for summary in expected:
        for field in ("revision", "document_counts"):
            assert summaries[summary["id"]][field] == summary[field]
    for message in map(json.loads, (RELEASED / "embeddings-1.jsonl").read_bytes().splitlines()):
        today = gistline.summarize(gistline.Document(**message["document"] | {"origin": None}))
        assert summaries[message["id"]]["text"] == today.text


def test_a_state_file_repeats_nothing_and_misses_no_edit(website, serve, tmp_path):
    with closing(sqlite3.connect(tmp_path / "sources.sqlite")) as state:
        script = (RELEASED / "state-1.sql").read_text("utf-8")
        state.executescript(script.replace("http://site.test", website.url))
        state.executescript("DELETE FROM results")
    # The spaces change each ETag, so that only the text can show that nothing else did.
    website.pages = {path: f"{body} " for path, body in PAGES.items()}
    website.pages["/edited"] = EDITED
    start, _, end = website.pages["/feed"].rpartition("05 Jan")
    website.pages["/feed"] = f"{start}04 Jan{end}"
    path = sources(
        tmp_path, [f"{website.url}/feed"], [f"{website.url}/terms", f"{website.url}/edited"]
    )
    server = serve(path)
    assert made(results(server, "changes", 1)[0]) == MADE
    polled_again(website, "/feed")
    website.pages["/feed"] = website.pages["/feed"].replace("05 Jan", "06 Jan")
    polled_again(website, "/feed")
    assert [summary["id"] for summary in results(server, "summary")] == [f"{website.url}/edited"]

    server.terminate()
    website.pages["/terms"] = TERMS_PAGE.replace("do not sell", "may sell")  # 0.1 never saw this.
    website.pages["/2"] = page("The ferry has sunk, and the council is looking for another one.")
    website.pages["/feed"] = (
        website.pages["/feed"]
        .replace("04 Jan", "07 Jan")
        .replace("</channel></rss>", PAGES["/feed"].partition("</item>")[2].replace("/2<", "/3<"))
    )
    server = serve(path)
    assert made(results(server, "changes", 2)[1]) == {"We may sell your personal data."}
    ids = {summary["id"].removeprefix(website.url) for summary in results(server, "summary", 4)}
    assert ids == {"/edited", "/terms", "/2", "/3"}


@pytest.mark.parametrize(
    ("html", "expected"), [(TERMS_PAGE, set()), (EDITED, MADE)], ids=["same", "edited"]
)
def test_a_version_left_in_a_topic_shows_only_real_edits(cluster, html, expected):
    cluster.create("versions", 1, cleanup_policy="compact")
    cluster.create("sentences", 1)
    stored = json.loads((RELEASED / "versions-1.jsonl").read_bytes())
    cluster.send([stored], "versions")
    cluster.service("ingest", "changes")
    later = html.replace("do not sell", "may sell")
    cluster.send([{"id": stored["id"], "format": "html", "text": each} for each in (html, later)])
    first, second = cluster.messages("changes", 2)
    assert (made(first), made(second)) == (expected, {"We may sell your personal data."})


@pytest.mark.parametrize("newer_partition", [0, 1])
def test_an_id_left_in_two_partitions_has_its_newer_text_until_a_tombstone(
    cluster, newer_partition
):
    """Once partitions had been added, 0.1 stored an id's next version in another one."""
    cluster.create("versions", 2, cleanup_policy="compact")
    newer = json.loads((RELEASED / "versions-1.jsonl").read_bytes())
    older, producer = newer | {"text": ADDED, "revision": "older"}, cluster.producer()
    for time, stored, partition in [(1, older, 1 - newer_partition), (2, newer, newer_partition)]:
        value = json.dumps(stored | {"origin": {"partition": partition, "offset": 0, "time": time}})
        producer.produce(cluster.topic("versions"), value, newer["id"], partition)
    producer.flush()
    cluster.service("ingest", "changes").ready()
    cluster.send([{"text": newer["text"]}, None], key=newer["id"])
    cluster.settle("ingest", "changes")
    [report] = cluster.messages("changes")
    assert (report["previous_revision"], report["changed"]) == (newer["revision"], False)
    assert {each.partition() for each in cluster.records("versions") if not each.value()} == {0, 1}


def test_letters_are_replayed_from_where_the_releases_group_stood(cluster):
    for name in ("documents", "dead-letters"):
        cluster.create(name, 1)
    letters = map(json.loads, (RELEASED / "dead-letters-1.jsonl").read_bytes().splitlines())
    cluster.send([each | {"topic": cluster.topic("documents")} for each in letters], "dead-letters")
    config = {"bootstrap.servers": cluster.address, "group.id": cluster.topic("replay")}
    with closing(Consumer(config)) as group:
        first_done = TopicPartition(cluster.topic("dead-letters"), 0, 1)
        group.commit(offsets=[first_done], asynchronous=False)
    assert "Replayed 1" in cluster.command("replay").stderr
    cluster.forget("replay")
    assert "Replayed 0" in cluster.command("replay").stderr
    assert [record.value() for record in cluster.records("documents")] == [b"two"]
