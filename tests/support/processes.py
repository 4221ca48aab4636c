import os
import subprocess
import sys
import time

import httpx

from gistline_services.devbroker.broker import free_port

GISTLINE = [sys.executable, "-m", "gistline_services"]


def run(*arguments, stdin=b"", env=None, cwd=None):
    """Run the command to its end, and return the finished process with its output as text."""
    done = subprocess.run(
        [*GISTLINE, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env={**os.environ, **(env or {})},
        cwd=cwd,
        timeout=300,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def eventually(check, timeout=90, explain=lambda: ""):
    """Return the check's first true result."""
    deadline = time.monotonic() + timeout
    while not (result := check()):
        assert time.monotonic() < deadline, f"still false after {timeout} s\n{explain()}"
        time.sleep(0.05)
    return result


class Daemon:
    """A long-running `gistline` process, on a port of its own."""

    def __init__(self, arguments, folder, env=None, program=GISTLINE, port=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._log = folder / f"{self.port}.log"
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*program, *map(str, arguments), "--port", str(self.port)],
                stdout=log,
                stderr=log,
                cwd=folder,
                env={**os.environ, **(env or {})},
            )
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return self._log.read_text()

    def status(self, path):
        try:
            return self.http.get(path).status_code
        except httpx.TransportError:
            assert self.process.poll() is None, self.log
            return None

    def metric(self, series):
        """Sum the series that start so."""
        lines = self.http.get("/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(series))

    def wait_for(self, path, status=200):
        eventually(lambda: self.status(path) == status, explain=lambda: self.log)
        return self

    def ready(self):
        return self.wait_for("/ready")

    def terminate(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.http.close()
