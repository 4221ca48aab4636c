"""A webhook and a mail server on loopback."""

import email
import email.policy
import json
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler
from threading import Event

from aiosmtpd.controller import Controller

from gistline_services.devbroker.broker import free_port
from support.processes import eventually
from support.website import Website


@dataclass
class Call:
    path: str
    headers: dict
    body: bytes
    status: int | None

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def json(self):
        return json.loads(self.body)


class Hooks(Website):
    """`answer` takes a call and returns its status, or None to hang."""

    def __init__(self):
        super().__init__()
        self.RequestHandlerClass = _Handler
        self.calls, self.answer, self.closing = [], lambda call: 204, Event()

    def __exit__(self, *_):
        self.closing.set()
        super().__exit__()

    def to(self, path):
        return [call for call in self.calls if call.path == path]

    def accepted(self, path, count=0):
        """Return the calls that were accepted, once there are `count`."""

        def so_far():
            return [call for call in self.to(path) if call.status == 204]

        eventually(lambda: len(so_far()) >= count, explain=lambda: self.calls)
        return so_far()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        length = int(self.headers["Content-Length"])
        call = Call(self.path, dict(self.headers), self.rfile.read(length), None)
        if len(call.body) < length:  # The sender was killed.
            return
        call.status = self.server.answer(call)
        self.server.calls.append(call)
        if call.status is None:
            self.server.closing.wait()
        else:
            self.send_response(call.status)
            self.send_header("Content-Length", "0")
            self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def mail_server():
    """Give its Apprise URL, and the list of mails that it receives."""
    mails = []

    class Handler:
        async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
            if address.startswith("gone@"):
                return "550 No such user"
            envelope.rcpt_tos.append(address)
            return "250 OK"

        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
            mails.append((envelope.rcpt_tos, mail))
            return "250 OK"

    server = Controller(Handler(), "127.0.0.1", free_port())
    server.start()
    try:
        yield f"mailto://127.0.0.1:{server.port}?from=gistline@site.test&to=legal@site.test", mails
    finally:
        server.stop()
