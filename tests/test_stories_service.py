"""Stories on Kafka, in `serve` and in the command: all as the library has them."""

import json
from dataclasses import replace

import gistline
from gistline import Tombstone
from support.news import about, as_fields, eventful_stream, morning, quake, without_origins
from support.processes import Daemon, eventually, run
from support.texts import TERMS


def produce(cluster, stream):
    producer = cluster.producer()
    for item in stream:
        value = None if isinstance(item, Tombstone) else json.dumps(as_fields(item))
        producer.produce(cluster.topic("documents"), value, item.id)
    assert producer.flush(90) == 0


def published(cluster):
    cluster.settle("ingest", "stories")
    return without_origins(cluster.messages("stories"))


def submit(server, stream):
    for item in stream:
        if isinstance(item, Tombstone):
            answer = server.http.delete("/v1/documents", params={"id": item.id})
        else:
            answer = server.http.post("/v1/documents", json=as_fields(item))
        assert answer.status_code == 202, answer.text


def listed(server, **query):
    return server.http.get("/v1/stories", params=query).json()["stories"]


def test_kafka_gives_the_librarys_stories_through_a_kill(cluster):
    cluster.env["GISTLINE_PARTITIONS"] = "1"
    stream = list(eventful_stream(0, 400))
    stream.insert(50, quake("x" * 3000))
    cluster.service("ingest").ready()
    first = cluster.service("stories").ready()
    produce(cluster, stream[:300])
    cluster.messages("stories", 30)
    first.kill()
    cluster.service("stories")
    produce(cluster, stream[300:])

    expected = gistline.group_stories(stream, on_error=lambda *_: None)
    assert published(cluster) == without_origins(expected)
    assert all(each.key().decode() in each.value().decode() for each in cluster.records("stories"))
    assert {letter["service"] for letter in cluster.messages("dead-letters")} == {"stories"}
    assert cluster.config("members", "cleanup.policy") == "compact"


def test_one_replica_works_and_another_takes_over(cluster):
    def send(numbers):
        produce(cluster, [about(event, number) for number in numbers for event in range(6)])
        return published(cluster)

    cluster.service("ingest").ready()
    first = cluster.service("stories").ready()
    before = send([0, 1])
    second = cluster.service("stories").ready()
    send([2])
    assert second.metric("gistline_messages_total") == 0
    eventually(lambda: first.metric('gistline_held{stage="stories",what="articles"}') == 18)
    first.kill()
    after = send([3])
    assert after.keys() == before.keys()
    assert [len(story["members"]) for story in after.values()] == [4] * 6

    count = len(cluster.records("stories"))
    assert send([0, 3]) == after
    assert len(cluster.records("stories")) == count

    server = cluster.start("serve").ready()
    submit(server, [Tombstone(f"0/{number}") for number in range(4)])
    assert len(published(cluster)) == 5
    eventually(lambda: without_origins(listed(server)) == published(cluster))
    assert "withdrawn" in cluster.command("tail", "stories", "--no-follow").stdout


def test_serve_keeps_the_latest_state_of_each_story_through_a_kill(tmp_path):
    stream = [*eventful_stream(1, 40), *morning()]
    arguments, env = ["serve"], {"GISTLINE_STATE": "state.sqlite"}
    with Daemon(arguments, tmp_path, env) as server:
        submit(server.ready(), stream[:-2])
    with Daemon(arguments, tmp_path, env) as server:
        submit(server.ready(), [*stream[-2:], *morning()])
        stories, get = listed(server), server.http.get
        assert without_origins(stories) == without_origins(gistline.group_stories(stream))
        assert len(stories) == len(without_origins(stories))

        newest = stories[0]
        assert get(f"/v1/stories/{newest['id']}").json() == newest
        for query in ({"q": "earthquakes Valmora"}, {"source": "wire daily"}, {"member": "toll"}):
            assert listed(server, **query) == [newest]
        page = get("/v1/stories", params={"limit": 2}).json()
        rest = get("/v1/stories", params={"before": page["next"]}).json()
        assert (page["stories"] + rest["stories"], rest["next"]) == (stories, None)

        submit(server, [Tombstone(member["id"]) for member in newest["members"]])
        assert listed(server) == stories[1:]
        assert get(f"/v1/stories/{newest['id']}").status_code == 404
        with server.http.stream("GET", "/v1/stream?type=story&last=1") as events:
            line = next(each for each in events.iter_lines() if each.startswith("data: "))
        assert json.loads(line[6:]) == newest | {
            "title": None,
            "text": "",
            "sentences": [],
            "members": [],
        }


def test_the_command_prints_the_stories_and_scores_them(tmp_path):
    documents = [*morning()[:5], replace(morning()[5], title="Toll \x1b[2J rises in Valmora")]
    rows = [
        as_fields(each) | {"story": label} for each, label in zip(documents, "abcaba", strict=True)
    ]
    path = tmp_path / "news.jsonl"
    path.write_text("\n".join(map(json.dumps, [*rows, {"text": " "}, {"text": TERMS}])))

    done = run("stories", path, "--json", "--words", 40)
    printed = without_origins(map(json.loads, done.stdout.splitlines()))
    assert printed == without_origins(gistline.group_stories(documents, words=40))
    assert done.returncode == 1
    assert "news.jsonl:7: the text is empty" in done.stderr
    assert "Left out 1 as terms" in done.stderr

    shown = run("stories", path).stdout
    assert "3 articles, 1 reprinted" in shown
    assert "copy of [1]" in shown
    assert "\x1b" not in shown

    rows[2]["story"] = "b"  # Now the ferry's story is split in two.
    path.write_text("\n".join(map(json.dumps, rows)))
    grouping = json.loads(run("evaluate", path, "--json").stdout)["grouping"]
    assert (grouping["documents"], grouping["labelled_stories"], grouping["stories"]) == (6, 2, 3)
    assert (grouping["b_cubed"]["precision"], round(grouping["b_cubed"]["recall"] * 18)) == (1, 14)
