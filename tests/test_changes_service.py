import json
import random
import time
from itertools import pairwise

from confluent_kafka.admin import AlterConfigOpType, ConfigEntry, ConfigResource

import gistline
from support.load import Load
from support.processes import eventually
from support.texts import ARTICLE, TERMS


def version(days, id="shop"):
    return {"id": id, "kind": "terms", "text": TERMS.replace("30 days", f"{days} days")}


def revision(days):
    return gistline.summarize(version(days)["text"], method="lead").revision


def steps(cluster):
    cluster.settle("ingest", "changes")
    return [
        (report["previous_revision"], report["revision"]) for report in cluster.messages("changes")
    ]


def test_its_memory_survives_a_kill_and_a_return_to_old_text_is_reported(cluster):
    service = cluster.service("ingest", "changes").ready()
    cluster.send(
        [version(30), {"id": "news", "text": ARTICLE}, {"id": "news", "text": ARTICLE + " More."}]
    )
    assert steps(cluster) == []
    service.kill()
    cluster.service("ingest", "changes")
    cluster.send([version(7), version(30)])

    assert steps(cluster) == [(revision(30), revision(7)), (revision(7), revision(30))]
    expected = gistline.compare(version(30)["text"], version(7)["text"])
    assert cluster.messages("changes")[0]["text"] == expected.text


def test_a_redelivered_version_reverses_nothing(cluster):
    cluster.service("ingest", "changes").ready()
    cluster.send([version(30), version(7)])
    cluster.send(cluster.messages("sentences", 2), topic="sentences")
    assert steps(cluster) == [(revision(30), revision(7))]


def test_a_tombstone_makes_it_forget_for_good(cluster):
    service = cluster.service("ingest", "embed", "changes").ready()
    cluster.send([version(30), None], key="shop")
    cluster.settle("ingest", "embed", "changes")
    assert cluster.records("versions")[-1].value() is None
    service.terminate()
    cluster.service("ingest", "changes")
    cluster.send([version(7), version(14)])
    assert steps(cluster) == [(revision(7), revision(14))]
    assert cluster.messages("dead-letters") == []


def test_no_report_is_lost_as_replicas_join_leave_and_die(cluster):
    def wait_for_reports():
        before = len(cluster.records("changes"))
        eventually(lambda: len(cluster.records("changes")) > before + 30, explain=cluster.logs)

    cluster.service("ingest").ready()
    first = cluster.service("changes").ready()
    with Load(cluster, per_second=40, document=lambda n: version(n, f"shop-{n % 12}")) as load:
        second = cluster.service("changes").ready()
        wait_for_reports()
        first.terminate()
        cluster.service("changes").ready()
        wait_for_reports()
        second.kill()
        wait_for_reports()

    sent = range(len(load.acknowledged))
    assert set(steps(cluster)) == {
        pair for shop in range(12) for pair in pairwise(map(revision, sent[shop::12]))
    }


def test_a_version_whose_report_was_not_delivered_is_not_built_on(cluster):
    cluster.create("changes", max_message_bytes=3000)
    cluster.service("ingest").ready()
    noise = {"metadata": {"noise": random.Random(0).randbytes(6000).hex()}}
    cluster.send([version(30), version(7) | noise, version(14), version(21) | noise])
    cluster.settle("ingest")  # So that changes fetches them all at once.
    cluster.service("changes")
    assert steps(cluster) == [(revision(30), revision(14))]

    limit = ConfigEntry("max.message.bytes", "100000", incremental_operation=AlterConfigOpType.SET)
    topic = ConfigResource("topic", cluster.topic("changes"), incremental_configs=[limit])
    cluster.admin.incremental_alter_configs([topic])[topic].result()
    assert "Replayed 2" in cluster.command("replay").stderr
    assert steps(cluster)[1:] == [(revision(14), revision(21))]


def test_versions_are_reported_after_the_documents_topic_is_recreated(cluster):
    cluster.service("ingest", "changes").ready()
    cluster.send([version(30), version(7)])
    cluster.messages("changes", 1)
    cluster.recreate("documents")
    cluster.send([version(14)])
    assert steps(cluster) == [(revision(30), revision(7)), (revision(7), revision(14))]


def test_ids_keep_their_memory_when_partitions_are_added(cluster):
    def send(days):
        cluster.send(version(days, f"shop-{n}") for n in range(12))
        cluster.settle("ingest", "changes")

    cluster.create("versions", 2, cleanup_policy="compact")
    before = cluster.service("ingest", "changes").ready()
    send(30)
    cluster.messages("versions", 12)
    before.terminate()
    for name in ("documents", "sentences", "versions"):
        cluster.widen(name, 7)
    for replica in [cluster.service("ingest", "changes") for _ in range(2)]:
        replica.ready()
    send(7)
    assert steps(cluster) == [(revision(30), revision(7))] * 12

    for n in range(12):
        cluster.send([None], key=f"shop-{n}")
    send(14)
    assert len(steps(cluster)) == 12
    # Only beside the texts can the tombstones make compaction drop them.
    records = cluster.records("versions")
    texts = {(each.key(), each.partition()) for each in records[:12]}
    assert {(each.key(), each.partition()) for each in records if not each.value()} == texts


def test_the_newest_version_is_reported_whatever_overtakes_it(cluster):
    cluster.create("documents")
    service, producer = cluster.service("ingest", "changes").ready(), cluster.producer()
    now = int(time.time() * 1000)
    for days, partition, age in [(14, 0, 1000), (30, 1, 3000), (7, 2, 2000)]:
        value = json.dumps(version(days))
        producer.produce(cluster.topic("documents"), value, "shop", partition, timestamp=now - age)
        producer.flush()
        reported = steps(cluster)
    assert reported == [(revision(30), revision(14))]
    assert service.metric("gistline_skipped_versions_total") == 1
    assert f"skips 'shop': version {revision(7)}" in service.log
    assert cluster.messages("dead-letters") == []

    # As a replica would write that finishes its batch after it has lost its partitions.
    held = cluster.records("versions")[-1]
    origin = {"partition": 1, "offset": 0, "time": now - 3000}
    late = json.loads(held.value()) | {"text": TERMS, "origin": origin}
    producer.produce(cluster.topic("versions"), json.dumps(late), "shop", held.partition())
    producer.flush()
    cluster.send([version(21)])
    assert steps(cluster)[1:] == [(revision(14), revision(21))]


def test_a_memory_that_kafka_would_delete_stops_the_service(cluster):
    cluster.create("versions", cleanup_policy="compact,delete")
    service = cluster.service("changes")
    assert service.process.wait(60) == 2
    assert "set its cleanup.policy to compact" in service.log


def test_a_flip_and_a_broken_capture_are_muted_across_a_kill(cluster):
    service = cluster.service("ingest", "changes").ready()
    cluster.send([version(30), version(7), version(7) | {"text": "502 Bad Gateway"}])
    cluster.settle("ingest", "changes")
    service.kill()
    cluster.service("ingest", "changes")
    cluster.send([version(30), version(14)])
    assert steps(cluster)[2:] == [(revision(7), revision(30)), (revision(30), revision(14))]
    muted = [report["muted"] for report in cluster.messages("changes")]
    assert muted == [None, "broken", "flip", None]
