"""Under load, every document is accounted for, whatever happens to processes and the broker."""

import random
import signal
import time

import pytest

from gistline_services.devbroker.broker import Broker, free_port
from support.cluster import STAGES, Cluster
from support.load import Load, identities
from support.processes import eventually


def wait_for_progress(cluster):
    before = len(cluster.records("evaluations"))
    eventually(lambda: len(cluster.records("evaluations")) > before + 20, explain=cluster.logs)


def account(cluster, load):
    """Check that nothing was lost, and return how many duplicates there were."""
    cluster.settle(*STAGES)
    received = identities(cluster.messages("evaluations"))
    assert set(received) == set(load.acknowledged) != set()
    assert cluster.messages("dead-letters") == []
    return len(received) - len(set(received))


def test_sigkill_of_each_service_in_turn_and_at_random_loses_nothing(cluster):
    services = {name: cluster.service(name) for name in STAGES}
    services["ingest"].ready()
    chance = random.Random(0)
    with Load(cluster) as load:
        for name in [*STAGES, *chance.choices(STAGES, k=2)]:
            wait_for_progress(cluster)
            time.sleep(chance.random() / 5)
            services[name].kill()
            services[name] = cluster.service(name).ready()
    account(cluster, load)


def test_sigterm_and_replicas_that_come_and_go_leave_no_duplicate(cluster):
    # A long session, so that a busy machine isn't taken for a crash.
    first = cluster.service(*STAGES, kafka_session_timeout_ms=30_000).ready()
    with Load(cluster, per_second=200) as load:
        wait_for_progress(cluster)
        second = cluster.service(*STAGES, kafka_session_timeout_ms=30_000).ready()
        eventually(lambda: 'outcome="ok",stage="rank"} 0.0' not in second.http.get("/metrics").text)
        assert first.terminate() == 0
        wait_for_progress(cluster)
    assert account(cluster, load) == 0


@pytest.fixture
def own_broker(java, tmp_path):
    broker = Broker(tmp_path / "kafka", free_port())
    yield broker
    broker.kill()


def test_a_broker_that_is_absent_then_killed_then_stalled_loses_nothing(own_broker, tmp_path):
    with Cluster(own_broker.address, "gistline", tmp_path) as cluster:
        service = cluster.service(*STAGES).wait_for("/ping")
        eventually(lambda: "waiting for Kafka" in service.http.get("/ready").text)
        own_broker.start()
        service.ready()

        with Load(cluster, per_second=50) as load:
            wait_for_progress(cluster)
            own_broker.kill()
            service.wait_for("/ready", 503)
            own_broker.start()
            service.ready()
            wait_for_progress(cluster)

            own_broker.process.send_signal(signal.SIGSTOP)
            assert service.wait_for("/ready", 503).status("/ping") == 200
            own_broker.process.send_signal(signal.SIGCONT)
            service.ready()
            wait_for_progress(cluster)
        account(cluster, load)
