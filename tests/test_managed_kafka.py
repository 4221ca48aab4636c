"""A broker that caps topics' messages, and hangs up on a large request, as managed ones do."""

import json
import subprocess

import pytest

from gistline_services.devbroker.broker import Broker, free_port, libraries
from support.cluster import Cluster
from support.texts import ARTICLE, ROOT


@pytest.fixture
def cluster(java, tmp_path):
    folder = tmp_path / "kafka"
    [api] = libraries().glob("kafka-clients-*.jar")
    javac = ["java", "-m", "jdk.compiler/com.sun.tools.javac.Main", "-cp", api]
    subprocess.run([*javac, "-d", folder, ROOT / "tests/support/MessageCap.java"], check=True)
    caps = {"create.topic.policy.class.name": "MessageCap", "socket.request.max.bytes": 1_046_528}
    broker = Broker(folder, free_port(), properties=caps)
    broker.start()
    with Cluster(broker.address, "gistline", tmp_path) as cluster:
        cluster.callback(broker.kill)
        yield cluster


def test_topics_and_requests_stay_within_what_the_broker_allows(cluster, tmp_path):
    created = cluster.command("topics")
    assert (created.returncode, "GISTLINE_MAX_MESSAGE_BYTES" in created.stderr) == (0, True)
    assert cluster.config("summaries", "max.message.bytes") == str(8 << 20)
    assert cluster.config("versions", "cleanup.policy") == "compact"

    path = tmp_path / "documents.jsonl"
    path.write_text("\n".join(json.dumps({"id": n, "text": ARTICLE * 50}) for n in range(40)))
    settings = {"GISTLINE_MAX_MESSAGE_BYTES": "1000000", "GISTLINE_BATCH_BYTES": "9000000"}
    assert cluster.command("send", path, env=settings).returncode == 0
    assert len(cluster.records("documents")) == 40
