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


def family_of(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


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

    class Server(ThreadingHTTPServer):
        address_family = family_of(settings.host)

    with listening_on(settings.host, settings.port or 0):
        server = Server((settings.host, settings.port or 0), Handler)
    with server:
        Thread(target=server.serve_forever, daemon=True).start()
        log.info("Metrics and health are at %s", url_of(settings.host, server.server_port))
        try:
            yield
        finally:
            server.shutdown()
