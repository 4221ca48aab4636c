"""`/metrics`, `/ping` and `/ready`, which every long-running process answers."""

import logging
import socket
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Protocol

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from gistline.errors import as_setting_error
from gistline_services.settings import Settings

PATHS = ("/metrics", "/ping", "/ready")
_PLAIN = "text/plain; charset=utf-8"

log = logging.getLogger("gistline")


class Part(Protocol):
    """Something in a process that can be unwell."""

    def why_not_alive(self) -> str | None: ...

    def why_not_ready(self) -> str | None: ...


def answer(path: str, parts: Sequence[Part]) -> tuple[HTTPStatus, str, bytes]:
    """Return the status, content type and body for a path."""
    if path not in PATHS:
        return HTTPStatus.NOT_FOUND, _PLAIN, f"try {', '.join(PATHS)}\n".encode()
    if path == "/metrics":
        return HTTPStatus.OK, CONTENT_TYPE_LATEST, generate_latest()
    faults = [part.why_not_alive() or (path == "/ready" and part.why_not_ready()) for part in parts]
    report = "".join(f"{fault}\n" for fault in faults if fault)
    status = HTTPStatus.SERVICE_UNAVAILABLE if report else HTTPStatus.OK
    return status, _PLAIN, (report or "ok\n").encode()


def listening_on(host: str, port: int) -> AbstractContextManager[None]:
    return as_setting_error(f"can't listen on {host}:{port}")


@contextmanager
def serving_health(settings: Settings, parts: Sequence[Part]) -> Iterator[None]:
    """Answer from a thread, so that a busy event loop still reports on itself."""

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            status, content_type, body = answer(self.path.partition("?")[0], parts)
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            """Probes come every few seconds, and would drown the log."""

    class HealthServer(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET

    with listening_on(settings.host, settings.port or 0):
        server = HealthServer((settings.host, settings.port or 0), Handler)
    with server:
        Thread(target=server.serve_forever, daemon=True).start()
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        log.info("Metrics and health are at http://%s:%d", host, server.server_port)
        try:
            yield
        finally:
            server.shutdown()
