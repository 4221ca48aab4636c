"""The services, as real processes on real Apache Kafka."""

import json
from dataclasses import asdict

import pytest
from jsonschema import Draft202012Validator

import gistline
from support.cluster import STAGES
from support.texts import ARTICLE, EXAMPLES, REFERENCE, ROOT, TERMS, made_up_article

SCHEMAS = {
    "documents": "document",
    "sentences": "sentences",
    "embeddings": "embeddings",
    "summaries": "summary",
    "baselines": "summary",
    "evaluations": "evaluation",
    "changes": "changes",
    "dead-letters": "dead-letter",
}


def without_origin(message):
    return {**message, "origin": None}


def test_four_processes_give_the_librarys_results_once_each(cluster):
    documents = [{"id": f"story-{n}", "text": made_up_article(n)} for n in range(1000)]
    documents[0] |= {"text": ARTICLE, "reference": REFERENCE, "method": "vos", "words": 40}
    documents[1] |= {"text": TERMS, "title": "Terms", "metadata": {"tags": [1, None]}}
    documents[2] |= {"text": f"<p>{ARTICLE}</p>", "format": "html", "include_text": True}
    services = [cluster.service(name) for name in STAGES]
    services[0].ready()
    cluster.send(documents)
    cluster.settle(*STAGES)

    expected = list(gistline.summarize_many(gistline.Document(**fields) for fields in documents))
    for topic, results in [
        ("summaries", expected),
        ("evaluations", map(gistline.evaluate, expected)),
    ]:
        received = sorted(map(without_origin, cluster.messages(topic)), key=lambda m: m["id"])
        assert received == sorted(map(asdict, results), key=lambda m: m["id"])
    sent = {
        r.key().decode(): (r.partition(), r.offset(), r.timestamp()[1])
        for r in cluster.records("documents")
    }
    assert {m["id"]: tuple(m["origin"].values()) for m in cluster.messages("evaluations")} == sent
    assert {record.key().decode() for record in cluster.records("summaries")} == set(sent)
    assert (
        'gistline_messages_total{outcome="ok",stage="rank"} 1000.0'
        in services[2].http.get("/metrics").text
    )
    assert [service.terminate() for service in services] == [0] * 4


def test_every_topics_messages_fit_their_schema(cluster, tmp_path):
    cluster.service(*STAGES, "changes", baselines="lead,oracle").ready()
    terms = tmp_path / "terms.txt"
    for text in (TERMS, TERMS.replace("30 days", "7 days")):
        terms.write_text(text)
        assert cluster.command("send", terms, EXAMPLES / "articles.jsonl").returncode == 0
    cluster.send([{"id": 7, "text": " "}])
    cluster.settle(*STAGES, "changes")

    for topic, name in SCHEMAS.items():
        validator = Draft202012Validator(
            json.loads((ROOT / "schemas" / f"{name}.json").read_text())
        )
        for message in cluster.messages(topic, count=1):
            validator.validate(message)
            assert not validator.is_valid({**message, "id": []})


def test_baselines_go_to_their_own_topic_and_are_evaluated(cluster):
    cluster.service(*STAGES, "--baseline", "lead", "--baseline", "vos", "--sentences", "2").ready()
    cluster.send(
        [
            {"id": "with", "text": ARTICLE, "reference": REFERENCE},
            {"id": "without", "text": ARTICLE},
        ]
    )

    evaluated = {(m["id"], m["method"]) for m in cluster.messages("evaluations", 5)}
    baselines = {(m["id"], m["method"]) for m in cluster.messages("baselines")}
    assert baselines == {("with", "lead"), ("with", "vos"), ("without", "lead")}
    assert evaluated - baselines == {("with", "offset"), ("without", "offset")}
    assert [len(m["sentences"]) for m in cluster.messages("summaries")] == [2, 2]


def test_the_id_is_the_url_else_the_key_else_the_revision(cluster):
    cluster.service("ingest").ready()
    cluster.send(
        [
            {"id": 12, "text": "One."},
            {"text": "Two.", "url": "https://example.org/2"},
            {"text": "Three."},
        ],
        key="k",
    )
    cluster.send([{"text": "Four.", "added_later": True}])
    ids = {m["document"]["text"]: m["id"] for m in cluster.messages("sentences", 4)}
    revision = gistline.summarize("Four.").revision
    assert ids == {"One.": "12", "Two.": "https://example.org/2", "Three.": "k", "Four.": revision}


def test_send_tail_and_topics_need_no_other_tool(cluster):
    settings = {"GISTLINE_RETENTION_HOURS": "2"}
    assert f"{cluster.prefix}.dead-letters" in cluster.command("topics", env=settings).stdout
    assert cluster.config("summaries", "retention.ms") == "7200000"

    sent = cluster.command("send", EXAMPLES / "ferry.txt", "absent.txt", "--sentences", "1")
    assert (sent.returncode, "absent.txt" in sent.stderr) == (1, True)
    cluster.service(*STAGES)
    tailed = cluster.command("tail", "summaries", "--json", "--count", "1")
    expected = gistline.summarize(ARTICLE, sentences=1).text
    assert json.loads(tailed.stdout)["text"] == expected
    assert expected in cluster.command("tail", cluster.topic("summaries"), "--no-follow").stdout


def test_messages_keep_their_order_in_the_partition_that_other_clients_choose(cluster):
    cluster.create("documents", partitions=5)
    text, names = ARTICLE * 40, [f"doc-{n % 7}" for n in range(120)]
    lines = (
        json.dumps({"id": name, "title": str(n), "text": text}) for n, name in enumerate(names)
    )
    settings = {"GISTLINE_BATCH_BYTES": "8000000"}  # So that a partition gets several batches.
    assert (
        cluster.command("send", "-", stdin="\n".join(lines).encode(), env=settings).returncode == 0
    )
    cluster.send([{"id": name, "title": "999"} for name in set(names)], partitioner="murmur2")

    records = cluster.records("documents")
    for name in set(names):
        own = [record for record in records if record.key().decode() == name]
        assert len({record.partition() for record in own}) == 1
        expected = [str(n) for n, each in enumerate(names) if each == name]
        assert [json.loads(record.value())["title"] for record in own] == [*expected, "999"]


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["polish"], {}, "no service 'polish'"),
        (["rank"], {"METHOD": "best"}, "no method 'best'"),
        (["rank"], {"BASELINES": "lead,worst"}, "no method 'worst'"),
        (["rank"], {"SENTENCES": "0"}, "`sentences` must be"),
        (["embed"], {"MODEL": "nowhere"}, "nowhere"),
        (["ingest"], {"PARTITIONS": "many"}, "GISTLINE_PARTITIONS"),
        (["ingest"], {"KAFKA_SESSION_TIMEOUT_MS": "30"}, "GISTLINE_KAFKA_SESSION_TIMEOUT_MS"),
        (["ingest"], {"KAFKA_SASL_PASSWORD": "hunter2"}, "GISTLINE_KAFKA_SASL_USERNAME"),
    ],
)
def test_a_wrong_setting_stops_the_service_at_start(cluster, arguments, settings, cause):
    done = cluster.command(
        "service", *arguments, env={f"GISTLINE_{k}": v for k, v in settings.items()}
    )
    assert done.returncode == 2
    assert cause in done.stderr
    assert "hunter2" not in done.stderr


def test_a_stage_timeout_may_be_longer_than_kafka_can_count(cluster):
    cluster.service("ingest", stage_timeout_s=10**9).ready()
