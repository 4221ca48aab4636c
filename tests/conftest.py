import os
import uuid
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

import gistline
from gistline_services.devbroker.broker import Broker, free_port, missing_tools
from gistline_services.process import compile_all
from support.cluster import Cluster
from support.needs import need
from support.processes import Daemon
from support.website import Website

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"java", "serve", "server"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def _own_environment_and_compiled_kernels():
    """Compile once here, so that no process that a test starts has to."""
    for name in [name for name in os.environ if name.startswith("GISTLINE_")]:
        del os.environ[name]
    compile_all()


@pytest.fixture(scope="session")
def java():
    need(not missing_tools(), f"real Kafka needs Java 25 and Maven; missing: {missing_tools()}")


@pytest.fixture(scope="session")
def broker(java, tmp_path_factory):
    broker = Broker(tmp_path_factory.mktemp("kafka"), free_port())
    broker.start()
    yield broker
    broker.kill()


@pytest.fixture
def cluster(broker, tmp_path):
    with Cluster(broker.address, f"test-{uuid.uuid4().hex[:8]}", tmp_path) as cluster:
        yield cluster


@pytest.fixture
def read(tmp_path):
    def read(name, content, **keywords):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return gistline.read(tmp_path / name, **keywords)

    return read


@pytest.fixture
def website():
    with Website() as website:
        yield website


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda path: stack.enter_context(
            Daemon(["serve", "--sources", path], tmp_path)
        ).ready()
