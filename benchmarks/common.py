"""What the benchmarks share. They borrow the tests' processes and Kafka client."""

import os
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from family import cpu_of_running

lazy from gistline_services.devbroker.broker import Broker, free_port
lazy from gistline_services.process import compile_all
lazy from support.cluster import Cluster

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # For the peers' sake: idle threads cost CPU.
sys.path.append(str(Path(__file__).parents[1] / "tests"))


def cpu_seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def wall_seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def seconds_each(work, items, clock=time.process_time):
    """Return the CPU time for one item, on average."""
    started = clock()
    for item in items:
        work(item)
    return (clock() - started) / len(items)


def cpu_of(daemon):
    return cpu_of_running(daemon.process.pid)


def megabytes_of(daemon):
    return daemon.metric("process_resident_memory_bytes") / 1e6


@contextmanager
def local_cluster():
    compile_all()
    with tempfile.TemporaryDirectory() as folder:
        broker = Broker(Path(folder, "kafka"), free_port())
        broker.start()
        try:
            with Cluster(broker.address, "gistline", Path(folder)) as cluster:
                yield broker, cluster
        finally:
            broker.kill()
