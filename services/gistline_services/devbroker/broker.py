"""One Apache Kafka broker on loopback, fetched with Maven and run with Java."""

import hashlib
import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections import deque
from collections.abc import Mapping
from pathlib import Path

from gistline.errors import SettingError

_POM = Path(__file__).with_name("pom.xml")
_CLUSTER_ID = "Z2lzdGxpbmUtbG9jYWwtMQ"
_START_TIMEOUT_S = 120

_given_ports: deque[int] = deque(maxlen=1000)


def missing_tools() -> list[str]:
    return [tool for tool in ("java", "mvn") if not shutil.which(tool)]


def free_port() -> int:
    """The system may offer a port again while whoever got it has yet to listen there."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = int(listener.getsockname()[1])
        if port not in _given_ports:
            _given_ports.append(port)
            return port


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Broker:
    """Keeps its data in `folder`. `listeners` gives a port for each further security protocol."""

    def __init__(
        self,
        folder: Path,
        port: int,
        listeners: Mapping[str, int] | None = None,
        properties: Mapping[str, object] | None = None,
    ) -> None:
        self.address, self._port, self._folder = f"127.0.0.1:{port}", port, folder.resolve()
        self.process: subprocess.Popen[bytes] | None = None
        ports = {"PLAINTEXT": port, **(listeners or {})}
        controller = next(each for each in iter(free_port, None) if each not in ports.values())
        public = ",".join(f"{protocol}://127.0.0.1:{number}" for protocol, number in ports.items())
        self._properties = {
            "process.roles": "broker,controller",
            "node.id": 1,
            "controller.quorum.voters": f"1@127.0.0.1:{controller}",
            "controller.listener.names": "CONTROLLER",
            "listeners": f"{public},CONTROLLER://127.0.0.1:{controller}",
            "advertised.listeners": public,
            "listener.security.protocol.map": ",".join(
                [*(f"{p}:{p}" for p in ports), "CONTROLLER:PLAINTEXT"]
            ),
            "log.dirs": self._folder / "data",
            "auto.create.topics.enable": "false",
            "offsets.topic.replication.factor": 1,
            "offsets.topic.num.partitions": 1,
            "transaction.state.log.replication.factor": 1,
            "transaction.state.log.min.isr": 1,
            "group.initial.rebalance.delay.ms": 0,
            "group.min.session.timeout.ms": 1000,
            **(properties or {}),
        }

    def start(self) -> None:
        if missing := missing_tools():
            raise SettingError(
                f"Kafka needs Java 25 and Maven, and {' and '.join(missing)} can't be found"
            )
        if is_listening(self._port):
            raise SettingError(f"something is already listening on {self.address}")
        self._folder.mkdir(parents=True, exist_ok=True)
        settings, log = self._folder / "server.properties", self._folder / "kafka.log"
        settings.write_text(
            "".join(f"{name}={value}\n" for name, value in self._properties.items())
        )
        java = [
            "java",
            "-Xmx1g",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            f"{libraries()}/*{os.pathsep}{self._folder}",  # For classes that properties name.
        ]
        with log.open("wb") as output:
            if not (self._folder / "data" / "meta.properties").exists():
                tool = ["kafka.tools.StorageTool", "format", "-t", _CLUSTER_ID, "-c", str(settings)]
                if subprocess.run([*java, *tool], stdout=output, stderr=output).returncode:
                    raise SettingError(f"Kafka didn't start. Is Java 25 installed? See {log}")
            # In a session of its own, Ctrl-C leaves it running until the services have committed.
            self.process = subprocess.Popen(
                [*java, "kafka.Kafka", str(settings)],
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        deadline = time.monotonic() + _START_TIMEOUT_S
        while b"Kafka Server started" not in log.read_bytes():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise SettingError(f"Kafka didn't start; see {log}")
            time.sleep(0.1)

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.wait()

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()


def libraries() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gistline"
    folder = cache / f"kafka-{hashlib.sha256(_POM.read_bytes()).hexdigest()[:8]}"
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:  # A broken download leaves nothing.
            shutil.copy(_POM, scratch)
            fetch = ["mvn", "-q", "-B", "dependency:copy-dependencies", "-DoutputDirectory=lib"]
            if subprocess.run(fetch, cwd=scratch).returncode:
                raise SettingError("Maven couldn't fetch Kafka; its reason is above")
            Path(scratch, "lib").rename(folder)
    return folder
