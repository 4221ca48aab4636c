"""Requests that are wrong, slow or abandoned, and a disk that is full."""

import json
import resource
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from gistline_services.devbroker.broker import free_port
from support.processes import GISTLINE, Daemon, eventually
from support.tables import parquet
from support.texts import ARTICLE, EXAMPLES, made_up_article
from support.watching import results
from support.website import feed

HANGING = [sys.executable, Path(__file__).with_name("support") / "hanging.py"]
HANGS = {"id": "hangs", "text": ARTICLE, "format": "markdown"}

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Daemon(["serve"], tmp_path_factory.mktemp("serve")) as server:
        yield server.ready()
        assert "Traceback" not in server.log


def test_the_api_keeps_to_its_openapi(server, tmp_path):
    options = """--exclude-path /v1/stream --seed 1 --max-examples 15 --phases coverage,fuzzing
        -c not_a_server_error -c status_code_conformance -c content_type_conformance
        -c response_schema_conformance"""
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    done = subprocess.run(
        [*command, *options.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    "counts", [{"sentences": 0}, {"words": 0}, {"polysyllables": -1}, {"letters": "9" * 400}]
)
def test_impossible_counts_are_refused(server, counts):
    summary = server.http.post("/v1/summaries", json={"text": ARTICLE}).json()
    summary["document_counts"] |= counts
    response = server.http.post("/v1/evaluations", json=summary)
    assert (response.status_code, "document_counts" in response.json()["detail"]) == (422, True)


@pytest.mark.parametrize("words", [10**400, "9" * 400], ids=["number", "string"])
def test_an_endless_length_is_refused(server, words):
    response = server.http.post("/v1/summaries", json={"text": ARTICLE, "words": words})
    assert (response.status_code, "`words`" in response.json()["detail"]) == (422, True)


def test_a_wrong_query_is_told_in_a_string(server):
    response = server.http.get("/v1/results?limit=0")
    assert (response.status_code, response.json()["detail"][:13]) == (422, "`query.limit`")


def test_half_a_surrogate_pair_is_replaced(server):
    response = server.http.post(
        "/v1/files?name=a.rss", content=feed("/1").replace("short", "&#xD800;")
    )
    assert response.json()[0]["text"].endswith("\ufffd.")


def test_a_file_past_a_limit_is_too_large(server):
    assert server.http.post("/v1/files?name=a.json", content="[" * 3_000_000).status_code == 413
    table = parquet([{"text": "a" * 4_000_000}] * 10)
    assert server.http.post("/v1/files?name=a.parquet", content=table).status_code == 413


def test_long_integers_and_times_as_numbers_pass_through(server):
    numbers = [10**25, 10**25 + 1]
    for number, time in zip(numbers, [1_800_000_000, 1_800_000_000_000], strict=True):
        document = {"id": number, "text": ARTICLE, "published_at": time, "metadata": {"n": number}}
        assert server.http.post("/v1/documents", json=document).status_code == 202
    summaries = [
        each for each in results(server, "summary") if each["metadata"] and "n" in each["metadata"]
    ]
    assert [(each["id"], each["metadata"]["n"], each["published_at"]) for each in summaries] == [
        (str(number), number, "2027-01-15T08:00:00Z") for number in numbers
    ]


def test_stalled_uploads_hold_no_memory_and_leave_no_traceback(server):
    def megabytes():
        return int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]) / 256

    before, start = (
        megabytes(),
        b"POST /v1/files HTTP/1.1\r\nHost: localhost\r\nContent-Length: 32000000\r\n\r\n",
    )
    with ExitStack() as uploads:
        for _ in range(10):
            upload = uploads.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            upload.sendall(start + bytes(30_000_000))
        assert server.http.post("/v1/files", content=ARTICLE * 2000).status_code == 200
        assert megabytes() < before + 150
    assert (server.status("/ready"), "Traceback" in server.log) == (200, False)


def test_slow_documents_hold_up_neither_others_nor_the_end(tmp_path):
    with ThreadPoolExecutor(9) as clients, Daemon(["serve"], tmp_path, program=HANGING) as server:
        server.ready()
        for path in ["documents", *["summaries"] * 8]:
            clients.submit(
                httpx.post, f"{server.url}/v1/{path}", json=HANGS, timeout=60, trust_env=False
            )
        eventually(lambda: server.log.count("Hanging") == 9)
        for path in ("documents", "summaries"):
            assert server.http.post(f"/v1/{path}", json=HANGS | {"id": "quick"}).is_success
        assert (server.terminate(), "work in hand" in server.log) == (0, True)


def test_ctrl_c_does_not_wait_for_a_workers_document(tmp_path):
    documents = [*({"text": made_up_article(seed)} for seed in range(4000)), HANGS]
    (tmp_path / "job.jsonl").write_text("\n".join(map(json.dumps, documents)))
    arguments = [*HANGING, "summarize", tmp_path / "job.jsonl"]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as command:
        try:
            assert command.stderr.readline() == b"Hanging\n"
            command.send_signal(signal.SIGINT)
            assert command.wait(30) == 130
        finally:
            command.kill()


def test_a_full_disk_is_named_and_the_server_recovers(tmp_path):
    with Daemon(["serve", "--state", "state.sqlite"], tmp_path) as server:
        document, endless = {"text": ARTICLE * 200, "include_text": True}, resource.RLIM_INFINITY
        resource.prlimit(server.ready().process.pid, resource.RLIMIT_FSIZE, (200_000, endless))
        response = server.http.post("/v1/documents", json=document)
        assert (response.status_code, server.status("/ready"), server.status("/ping")) == (
            503,
            503,
            200,
        )
        assert "state file can't be written" in response.json()["detail"]
        response = server.http.post("/v1/files", content=ARTICLE * 2000)
        assert (response.status_code, "temporary file" in response.text) == (503, True)

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (endless, endless))
        assert server.ready().http.post("/v1/documents", json=document).status_code == 202
        assert (len(results(server, "summary")), "Traceback" in server.log) == (1, False)


def test_the_command_names_a_full_disk():
    with Path("/dev/full").open("wb") as full:
        arguments = [*GISTLINE, "summarize", EXAMPLES / "ferry.txt"]
        done = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "error: [Errno 28] No space left on device\n")


@pytest.mark.parametrize("command", [["serve"], ["service", "evaluate"]])
def test_it_listens_on_ipv6(tmp_path, command):
    no_broker = {"GISTLINE_KAFKA": f"127.0.0.1:{free_port()}"}
    with Daemon([*command, "--host", "::1"], tmp_path, no_broker) as process:
        process.http.base_url = url = f"http://[::1]:{process.port}"
        assert url in process.wait_for("/metrics").log
