import random
from itertools import pairwise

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


def test_a_version_whose_report_was_not_delivered_is_not_remembered(cluster):
    cluster.create("changes", max_message_bytes=3000)
    cluster.service("ingest", "changes").ready()
    cluster.send(
        [version(30), {**version(7), "metadata": {"noise": random.Random(0).randbytes(6000).hex()}}]
    )
    cluster.messages("dead-letters", 1)
    cluster.send([version(14)])
    assert steps(cluster) == [(revision(30), revision(14))]


def test_a_memory_with_too_few_partitions_stops_the_service(cluster):
    cluster.create("sentences", 3)
    cluster.create("versions", 1)
    service = cluster.service("changes")
    assert service.process.wait(90) == 2
    assert "needs as many partitions" in service.log
