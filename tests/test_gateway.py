import http.client
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict
from itertools import islice

import pytest

import gistline
from support.cluster import STAGES
from support.processes import Daemon, eventually, run
from support.texts import ARTICLE, TERMS, made_up_article
from support.watching import results
from support.website import page

pytestmark = pytest.mark.slow

NEW_TERMS = TERMS.replace("30 days", "7 days")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Daemon(["serve"], tmp_path_factory.mktemp("serve")) as server:
        yield server.ready()


def events(response):
    fields = {}
    for line in response.iter_lines():
        name, _, value = line.partition(": ")
        fields[name] = value
        if name == "data":
            yield fields["id"], fields["event"], json.loads(value)


def as_json(message):
    return json.loads(json.dumps(asdict(message)))


def test_the_api_gives_the_librarys_results(server):
    summary = server.http.post("/v1/summaries", json={"text": TERMS}).json()
    assert summary == as_json(gistline.summarize(TERMS))
    assert server.http.post("/v1/evaluations", json=summary).json() == as_json(
        gistline.evaluate(gistline.summarize(TERMS))
    )
    report = server.http.post("/v1/changes", json={"old": TERMS, "new": {"text": NEW_TERMS}}).json()
    assert report == as_json(gistline.compare(TERMS, NEW_TERMS))
    [document] = server.http.post("/v1/files?name=saved.html", content=page(ARTICLE)).json()
    assert document["text"] == ARTICLE.strip()


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("summaries", "{oops", 422, "not JSON"),
        ("summaries", '{"text": "Fine.", "method": "vos"}', 422, "needs a `reference`"),
        ("summaries", json.dumps({"text": "x" * 5_000_001}), 413, "limit is 5,000,000"),
        ("changes", '{"old": "Fine."}', 422, "`old` and `new`"),
        ("files", "\0\1\2", 422, "binary"),
    ],
    ids=range(5),
)
def test_a_bad_request_names_its_cause(server, path, body, status, cause):
    response = server.http.post(f"/v1/{path}", content=body)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True)


def test_an_oversized_request_is_refused_before_it_is_sent(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("POST", "/v1/summaries", headers={"Content-Length": str(1 << 30)})
        assert connection.getresponse().status == 413


def test_openapi_describes_every_type_that_it_names(server):
    response = server.http.get("/openapi.json")
    named = set(re.findall(r"#/components/schemas/([\w-]+)", response.text))
    assert (
        {"Document", "Summary", "Changes"} <= named <= set(response.json()["components"]["schemas"])
    )


def test_results_can_be_streamed_resumed_and_paged(server):
    with server.http.stream("GET", "/v1/stream") as response:
        for text in (TERMS, NEW_TERMS):
            assert (
                server.http.post("/v1/documents", json={"id": "shop", "text": text}).status_code
                == 202
            )
        streamed = list(islice(events(response), 5))
    assert [type for _, type, _ in streamed] == ["summary", "evaluation"] * 2 + ["changes"]
    with server.http.stream(
        "GET", "/v1/stream", headers={"Last-Event-ID": streamed[2][0]}
    ) as response:
        assert list(islice(events(response), 2)) == streamed[3:]

    paged, cursor = [], 0
    while (listed := server.http.get("/v1/results", params={"after": cursor, "limit": 2}).json())[
        "results"
    ]:
        paged, cursor = paged + [result["message"] for result in listed["results"]], listed["next"]
    assert paged == [message for _, _, message in streamed]


def test_results_expire_and_an_open_stream_doesnt_delay_stopping(tmp_path):
    with Daemon(["serve"], tmp_path, {"GISTLINE_KEEP_DAYS": str(1 / 86400)}) as server:
        assert server.ready().http.post("/v1/documents", json={"text": ARTICLE}).status_code == 202
        eventually(lambda: not server.http.get("/v1/results").json()["results"])
        with server.http.stream("GET", "/v1/stream") as response:
            assert server.terminate() == 0
            assert response.read() == b": connected\n\n"


def test_on_kafka_it_feeds_the_topic_and_streams_the_outputs(cluster):
    cluster.service(*STAGES)
    gateway = cluster.start("serve").ready()
    with gateway.http.stream("GET", "/v1/stream") as response:
        receipt = gateway.http.post("/v1/documents", json={"text": ARTICLE}).json()
        summary = next(message for _, type, message in events(response) if type == "summary")
    assert [summary] == cluster.messages("summaries")
    assert summary["id"] == receipt["id"]


@pytest.mark.parametrize("headers", [{"Origin": "https://example.org"}, {"Host": "example.org"}])
def test_other_sites_pages_may_not_call_it(server, headers):
    assert (
        server.http.post("/v1/documents", json={"text": "Hi."}, headers=headers).status_code == 403
    )


def test_beyond_loopback_it_needs_a_token(tmp_path):
    done = run("serve", "--host", "0.0.0.0")
    assert (done.returncode, "GISTLINE_TOKEN" in done.stderr) == (2, True)
    with Daemon(["serve"], tmp_path, {"GISTLINE_TOKEN": "a-long-secret-token"}) as server:
        statuses = [
            server.ready().http.get("/v1/results", headers={"Authorization": given}).status_code
            for given in ("", "Bearer wrong", "Bearer a-long-secret-token")
        ]
    assert statuses == [401, 401, 200]


def test_requests_that_arrive_together_each_get_their_own_answer(server):
    texts = [" " if seed % 7 == 0 else made_up_article(seed) for seed in range(300)]
    with ThreadPoolExecutor(24) as clients:
        responses = list(
            clients.map(lambda text: server.http.post("/v1/summaries", json={"text": text}), texts)
        )
    for text, response in zip(texts, responses, strict=True):
        if text.strip():
            assert response.json() == as_json(gistline.summarize(text))
        else:
            assert (response.status_code, "empty" in response.text) == (422, True)


def test_without_kafka_baselines_are_evaluated_too(tmp_path):
    with Daemon(["serve"], tmp_path, {"GISTLINE_BASELINES": "lead"}) as server:
        server.ready().http.post("/v1/documents", json={"text": ARTICLE})
        assert [each["method"] for each in results(server, "summary")] == ["offset"]
        assert [each["method"] for each in results(server, "evaluation")] == ["offset", "lead"]


def test_a_change_is_reported_even_if_its_summary_fails(tmp_path):
    with Daemon(["serve"], tmp_path) as server:
        server.ready().http.post("/v1/documents", json={"id": "shop", "text": TERMS})
        failed = server.http.post(
            "/v1/documents", json={"id": "shop", "text": NEW_TERMS, "method": "vos"}
        )
        assert (failed.status_code, len(results(server, "summary"))) == (422, 1)
        assert results(server, "changes")[0]["text"] == gistline.compare(TERMS, NEW_TERMS).text
        assert (
            'messages_total{outcome="failed",stage="serve"} 1.0' in server.http.get("/metrics").text
        )
