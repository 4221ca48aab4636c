"""`make up`, and the broker under it."""

import signal
import subprocess
import sys

import pytest

import gistline
from gistline_services.devbroker.broker import free_port, is_listening, libraries
from support.processes import run
from support.texts import ARTICLE, EXAMPLES


def test_no_port_is_given_twice():
    assert len({free_port() for _ in range(1000)}) == 1000


def test_a_failed_download_is_named_and_leaves_nothing(tmp_path, monkeypatch):
    (maven := tmp_path / "mvn").write_text("#!/bin/sh\nexit 1\n")
    maven.chmod(0o755)
    for name in ("PATH", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    with pytest.raises(gistline.SettingError, match="Maven couldn't fetch Kafka"):
        libraries()
    assert list((tmp_path / "gistline").iterdir()) == []


def test_make_ups_command_runs_everything_until_ctrl_c(java, tmp_path):
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "gistline_services.devbroker",
        "--kafka-port",
        str(port),
        "--first-port",
        "0",
    ]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as up:
        try:
            assert any("Kafka is at" in line for line in up.stdout)
            kafka = ["--kafka", f"127.0.0.1:{port}"]
            run("send", EXAMPLES / "ferry.txt", *kafka)
            assert (
                gistline.summarize(ARTICLE).sentences[0].text
                in run("tail", "summaries", "--count", 1, *kafka).stdout
            )
        finally:
            up.send_signal(signal.SIGINT)
    assert (up.returncode, is_listening(port)) == (0, False)
