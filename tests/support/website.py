"""A web server on loopback whose pages a test sets."""

import hashlib
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0


@dataclass
class Visit:
    path: str
    status: int
    time: float
    cookie: str | None


def page(text, title="Page"):
    paragraphs = "".join(f"<p>{paragraph}</p>" for paragraph in text.split("\n\n"))
    return (
        f"<!doctype html><html><head><title>{title}</title></head><body>"
        '<nav><a href="/">Home</a> <a href="/about">About</a></nav>'
        f"<article>{paragraphs}</article><footer>Copyright notice</footer></body></html>"
    )


def feed(*links, updated="Tue, 05 Jan 2027 09:00:00 GMT"):
    items = "".join(
        f"<item><title>Story {number}</title><link>{link}</link><pubDate>{updated}</pubDate>"
        f"<description>The teaser of story {number} is short.</description></item>"
        for number, link in enumerate(links)
    )
    channel = f"<channel><title>Town News</title>{items}</channel>"
    return f'<?xml version="1.0"?><rss version="2.0">{channel}</rss>'


class Website(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.visits = {}, []

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def visits_to(self, path):
        return [visit for visit in self.visits if visit.path == path]

    def handle_error(self, *_):
        """Clients hang up on purpose, at their limits."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        reply = self.server.pages.get(self.path, Reply("Not found", 404))
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        body = reply.body if isinstance(reply.body, bytes) else reply.body.encode()
        tag = f'"{hashlib.sha256(body).hexdigest()}"'
        is_same = reply.status == 200 and self.headers.get("If-None-Match") == tag
        status, body = (304, b"") if is_same else (reply.status, body)
        self.server.visits.append(
            Visit(self.path, status, time.monotonic(), self.headers["Cookie"])
        )
        time.sleep(reply.delay)
        self.send_response(status)
        for name, value in {"ETag": tag, "Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
