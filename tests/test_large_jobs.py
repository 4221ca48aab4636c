"""The command on jobs that are large enough to be spread over every core."""

import json
import os
import signal
import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest

import gistline
from support.needs import need
from support.processes import GISTLINE, eventually, run
from support.texts import TERMS, made_up_article

pytestmark = pytest.mark.slow

BAD_LINES = (70, 2500, 3999)


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    path = tmp_path_factory.mktemp("job") / "job.jsonl"
    texts = (TERMS if at % 97 == 0 else made_up_article(at) for at in range(4000))
    lines = [json.dumps({"text": text, "reference": text[:90]}) for text in texts]
    for at, bad in zip(BAD_LINES, ['{"text": " "}', "not JSON", '{"text": ""}'], strict=True):
        lines[at - 1] = bad
    path.write_text("\n".join(lines))
    return path


def test_results_and_errors_keep_their_order(job):
    done = run("summarize", job, "--json")
    documents = gistline.read(job, on_error=lambda _: None)
    expected = gistline.summarize_many(documents, on_error=lambda *_: None)
    assert list(map(json.loads, done.stdout.splitlines())) == list(map(asdict, expected))
    places = [line.split(": ")[1] for line in done.stderr.splitlines()]
    assert (done.returncode, places) == (1, [f"{job}:{line}" for line in BAD_LINES])


def test_errors_on_standard_input_name_their_lines(job):
    done = run("summarize", "-", stdin=job.read_bytes())
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == [
        f"-:{n}" for n in BAD_LINES
    ]


def test_a_folder_of_files_keeps_its_order(tmp_path):
    for number in range(1500):
        (tmp_path / f"{number:04}.md").write_text(made_up_article(number) * (number != 1400))
    done = run("summarize", tmp_path)
    headings = [line.split()[0] for line in done.stdout.splitlines() if line[:1].strip()]
    assert headings == [
        str(tmp_path / f"{number:04}.md") for number in range(1500) if number != 1400
    ]
    assert "1400.md: the text is empty" in done.stderr


def test_evaluating_counts_every_document_once(job):
    lead, offset = json.loads(run("evaluate", job, "--json").stdout)["results"]
    assert lead["documents"] == offset["documents"] == 4000 - len(BAD_LINES)


def children_of(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("victim", ["command", "worker"])
def test_every_core_gets_a_worker_and_none_outlives_the_command(job, victim):
    need(Path("/proc/self/task").exists() and len(os.sched_getaffinity(0)) > 1, "needs Linux cores")
    arguments = [*GISTLINE, "summarize", *[job] * 100, "--json"]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as command:
        eventually(lambda: len(children_of(command)) == len(os.sched_getaffinity(0)))
        workers = children_of(command)
        os.kill(command.pid if victim == "command" else int(workers[0]), signal.SIGKILL)
        eventually(lambda: not any(map(is_running, workers)))
        errors = command.communicate(timeout=60)[1]
    assert victim == "command" or (command.returncode, b"was killed" in errors) == (1, True)
