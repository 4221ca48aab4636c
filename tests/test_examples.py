"""The downstream consumers in examples/."""

import json
import os
import subprocess
import sys

import pytest

from support.cluster import STAGES
from support.processes import eventually
from support.texts import ARTICLE, EXAMPLES


def printed_by(command, cluster, folder, count):
    output = folder / "printed"

    def lines():
        return [
            json.loads(line) for line in output.read_text().splitlines() if line.startswith('{"id"')
        ]

    with (
        output.open("wb") as file,
        subprocess.Popen(command, stdout=file, cwd=folder, env=os.environ | cluster.env) as process,
    ):
        try:
            eventually(lambda: len(lines()) >= count, explain=output.read_text)
        finally:
            process.kill()
    return lines()


@pytest.fixture
def summary(cluster):
    cluster.service(*STAGES).ready()
    cluster.send([{"id": "ferry", "text": ARTICLE}])
    return cluster.messages("summaries", 1)[0]


def test_the_aiokafka_consumer_prints_each_summary_once(cluster, summary, tmp_path):
    later = {**summary, "method": "lead", "text": "Later."}
    cluster.send([summary, later], topic="summaries")
    command = [
        sys.executable,
        EXAMPLES / "consume_with_aiokafka.py",
        cluster.address,
        cluster.prefix,
    ]
    assert [line["text"] for line in printed_by(command, cluster, tmp_path, 2)] == [
        summary["text"],
        "Later.",
    ]


def test_the_faust_agent_prints_summaries(cluster, summary, tmp_path):
    python = tmp_path / "faust-env" / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
    subprocess.run(
        [python, "-m", "pip", "install", "-qr", EXAMPLES / "faust" / "requirements.txt"], check=True
    )
    command = [python, EXAMPLES / "faust" / "agent.py", "worker", "--without-web"]
    assert printed_by(command, cluster, tmp_path, 1) == [{"id": "ferry", "text": summary["text"]}]
