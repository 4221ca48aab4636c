"""A message that can't be processed becomes a dead letter, and costs nothing else."""

import base64
import json
import signal
import sys

import pytest

from support.cluster import STAGES
from support.processes import Daemon, eventually
from support.texts import ARTICLE, ROOT, TERMS, made_up_article
from support.watching import sources
from support.website import page

FAULTY = [sys.executable, str(ROOT / "tests" / "support" / "faulty_rank.py")]
POISON = {
    b"not json": "not JSON",
    b'{"text": "caf\xe9"}': "UTF-8",
    b"": "not JSON",
    b"[1, 2]": "JSON object",
    b'{"title": "No text"}': "`text`: Field required",
    b'{"text": ["a"]}': "`text`: Input should be a valid string",
    b'{"text": "Fine.", "sentences": "few"}': "`sentences`",
    b'{"text": "Fine.", "metadata": {"a": ' + b"[" * 400 + b"]" * 400 + b"}}": "Recursion limit",
    b"[" * 100_000 + b"]" * 100_000: "depth",
    b'{"text": "Fine.", "id": ' + b"[" * 1000 + b"]" * 1000 + b"}": "`id`",
    b'{"text": "Half \\ud83d of it."}': "surrogate",
    b'{"text": "Fine.", "schema_version": 2}': "upgrade Gistline",
    b'\0\0\0\0\x07{"text": "Fine."}': "Schema Registry",
    json.dumps({"text": "x" * 5_000_001}).encode(): "limit is 5,000,000",
}


def good(number):
    return {"id": f"good-{number}", "text": made_up_article(number)}


def ids(messages):
    return sorted(message["id"] for message in messages)


def test_only_the_poison_is_dead_lettered_each_with_its_cause(cluster):
    cluster.command("topics")
    neighbours = [good(number) for number in range(len(POISON))]
    cluster.send(
        [value for pair in zip(POISON, neighbours, strict=True) for value in pair],
        key="one partition",
    )
    cluster.service(*STAGES)
    cluster.settle(*STAGES)

    assert ids(cluster.messages("evaluations")) == ids(neighbours)
    letters = sorted(cluster.messages("dead-letters"), key=lambda letter: letter["offset"])
    assert [base64.b64decode(letter["value_base64"]) for letter in letters] == list(POISON)
    for letter, cause in zip(letters, POISON.values(), strict=True):
        assert cause in letter["cause"]
        assert (letter["service"], letter["key"]) == ("ingest", "one partition")


def test_forged_spans_vectors_and_origins_are_refused(cluster):
    cluster.service(*STAGES).ready()
    cluster.send([good(0)])
    [real] = cluster.messages("embeddings", 1)
    forgeries = [{"spans": [[0, 10**6]]}, {"spans": [[9, 3]]}, {"spans": []}, {"vectors": "AAAA"}]
    cluster.send([real | forgery for forgery in forgeries], topic="embeddings")
    cluster.settle("rank")
    [summary] = cluster.messages("summaries")
    cluster.send(
        [summary | {"origin": summary["origin"] | {"offset": "9" * 25}}], topic="summaries"
    )
    cluster.settle("evaluate")
    services = sorted(letter["service"] for letter in cluster.messages("dead-letters"))
    assert services == ["evaluate"] + ["rank"] * 4


def test_a_stage_that_raises_loses_one_document_until_it_is_replayed(cluster):
    broken = cluster.service(*STAGES, program=FAULTY).ready()
    documents = [good(1), {"id": "raises", "text": ARTICLE}, good(2), {"id": "empty", "text": ""}]
    cluster.send(documents, key="one partition")
    cluster.settle(*STAGES)
    letters = {letter["id"]: letter for letter in cluster.messages("dead-letters")}
    assert "ZeroDivisionError: planted" in letters["raises"]["cause"]
    assert ids(cluster.messages("summaries")) == ["good-1", "good-2"]

    broken.terminate()
    cluster.service(*STAGES)
    assert "Replayed 2" in cluster.command("replay").stderr
    assert cluster.messages("summaries", 3)[-1]["origin"] == letters["raises"]["origin"]
    assert cluster.messages("dead-letters", 3)[-1]["origin"] == letters["empty"]["origin"]
    assert "Replayed 1" in cluster.command("replay").stderr


def test_an_output_too_large_for_its_topic_becomes_a_letter_that_fits(cluster):
    for name in ("sentences", "dead-letters"):
        cluster.create(name, partitions=1, max_message_bytes="16384")
    cluster.command("topics")
    neighbours = [good(number) for number in range(40)]
    cluster.send(
        [*neighbours[:20], {"id": "large", "text": ARTICLE * 30}, *neighbours[20:]], key="k"
    )
    cluster.service(*STAGES)
    cluster.settle(*STAGES)

    assert ids(cluster.messages("summaries")) == ids(neighbours)
    [letter] = cluster.messages("dead-letters")
    assert (letter["id"], letter["value_base64"]) == ("large", None)
    assert "max.message.bytes" in letter["cause"]

    wordy = "\1" * 1000  # Six bytes each, in JSON.
    cluster.send(
        [{"id": wordy, "revision": wordy, "schema_version": 2}], topic="summaries", key=wordy
    )
    cluster.send([{"id": wordy, "text": "Fine.", "method": "\U000e0001" * 1000}])
    cluster.settle(*STAGES)
    assert len(cluster.messages("dead-letters")) == 3


def test_a_megabyte_gets_through_and_every_compression_is_read(cluster):
    cluster.service(*STAGES).ready()
    cluster.send(
        [
            {
                "id": "megabyte",
                "text": " ".join(map(made_up_article, range(1000))),
                "include_text": True,
            }
        ]
    )
    for codec in ("gzip", "snappy", "lz4", "zstd"):
        cluster.send([{"id": codec, "text": ARTICLE * 5}], **{"compression.type": codec})
    assert ids(cluster.messages("evaluations", 5)) == ["gzip", "lz4", "megabyte", "snappy", "zstd"]


def test_a_hung_process_shows_it_commits_nothing_and_still_stops(cluster, website, tmp_path):
    website.pages = {"/terms": page(TERMS)}
    watcher = cluster.start(
        "watch", sources(tmp_path, terms=[f"{website.url}/terms"]), program=FAULTY
    )
    service = cluster.service(*STAGES, program=FAULTY, stage_timeout_s=1).ready()
    cluster.send([{"id": "hangs", "text": ARTICLE}])
    cluster.settle("ingest", "embed")
    assert "rank: one batch has taken" in service.wait_for("/ping", 503).http.get("/ping").text
    eventually(lambda: service.metric('gistline_consumer_lag_messages{stage="rank"}') == 1, 20)
    eventually(lambda: "hanging" in watcher.log)
    watcher.process.send_signal(signal.SIGINT)
    assert (service.terminate(), watcher.process.wait(60)) == (0, 0)
    assert cluster.lag("rank", "embeddings") == 1


def test_a_fault_of_the_device_stops_the_service_and_blames_no_document(cluster):
    cluster.service("ingest", "embed").ready()
    cluster.send([good(1), {"id": "device", "text": ARTICLE}, good(2)], key="one partition")
    cluster.settle("ingest", "embed")
    rank = cluster.service("rank", program=FAULTY)
    assert (rank.process.wait(60), "launch failure" in rank.log) == (1, True)
    assert cluster.lag("rank", "embeddings") == 3 - len(cluster.messages("summaries")) > 0
    assert cluster.messages("dead-letters") == []


@pytest.mark.parametrize("path", ["/v1/summaries", "/v1/documents"])
def test_a_fault_of_the_device_stops_serve_and_blames_no_request(path, tmp_path):
    with Daemon(["serve"], tmp_path, program=FAULTY) as server:
        answer = server.ready().http.post(path, json={"id": "device", "text": ARTICLE})
        assert (answer.status_code, "launch failure" in answer.json()["detail"]) == (503, True)
        assert (server.process.wait(60), "launch failure" in server.log) == (1, True)


def test_a_replica_that_joins_waits_for_a_batch_that_outlasts_a_session(cluster):
    settings = {"program": FAULTY, "kafka_request_timeout_ms": 4000}
    first = cluster.service("ingest", "embed", "rank", **settings).ready()
    cluster.send([{"id": "dawdles", "text": ARTICLE}])
    eventually(lambda: "dawdling" in first.log)
    second = cluster.service("rank", **settings).ready()
    assert cluster.lag("rank", "embeddings") == 0
    assert (len(cluster.messages("summaries")), "dawdling" in second.log) == (1, False)


def test_a_slow_stage_commits_as_it_goes_and_stops_promptly(cluster):
    cluster.service("ingest", "embed").ready()
    cluster.send({"id": f"slow-{number}", "text": ARTICLE} for number in range(200))
    cluster.settle("ingest", "embed")
    rank = cluster.start("service", "rank", program=FAULTY)
    cluster.messages("summaries", 12)
    assert rank.terminate() == 0
    done = len(cluster.messages("summaries"))
    assert 0 < cluster.lag("rank", "embeddings") == 200 - done
