"""`make up`: runs the broker and every service until Ctrl-C."""

import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import typer

from gistline.errors import GistlineError
from gistline.pipeline.table import STAGES
from gistline_services.devbroker.broker import Broker
from gistline_services.process import compile_all


def up(folder: Path = Path(".local"), kafka_port: int = 9092, first_port: int = 9401) -> None:
    """Run Kafka, with its data in FOLDER, and each service in a process of its own.

    The services listen on ports from FIRST_PORT up; with 0, on any that are free.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    broker = Broker(folder / "kafka", kafka_port)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        print("Starting Kafka. The first time, this fetches it and compiles Gistline.", flush=True)
        stack.callback(broker.stop)
        broker.start()
        compile_all()
        processes = []
        for at, name in enumerate(STAGES):
            port = first_port + at if first_port else 0
            arguments = ["service", name, "--kafka", broker.address, "--port", str(port)]
            process = subprocess.Popen([sys.executable, "-m", "gistline_services", *arguments])
            stack.callback(process.wait)
            stack.callback(process.terminate)
            processes.append(process)
        print(f"Kafka is at {broker.address}. Try `gistline send` and `gistline tail`.", flush=True)
        while all(process.poll() is None for process in processes):
            time.sleep(0.5)
        raise GistlineError("a service has stopped; its reason is above")


if __name__ == "__main__":
    try:
        typer.run(up)
    except GistlineError as error:
        sys.exit(f"error: {error}")
