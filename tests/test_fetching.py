"""What servers and proxies do on the way to a page. All of them are on loopback."""

import asyncio
import gzip
import select
import socket
import ssl
import subprocess
from http.server import BaseHTTPRequestHandler

import pytest

from gistline import InputError
from gistline_services import web
from gistline_services.watcher.manners import Guest
from gistline_services.watcher.sources import Sources
from support.website import Reply, Website


def fetch(url, listed=("127.0.0.1",)):
    return asyncio.run(web.fetch(web.parse_url(url), listed)).check().text


@pytest.fixture
def as_if_public(monkeypatch):
    """Makes "localhost" stand for a stranger's host, whose address is checked and then used."""

    async def address_of(host):
        return "127.0.0.1"

    monkeypatch.setattr(web, "_public_address", address_of)
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


class Tunnel(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.server.visits.append(self.path)
        with socket.create_connection(("127.0.0.1", int(self.path.rpartition(":")[2]))) as far:
            self.send_response(200)
            self.end_headers()
            other = {far: self.connection, self.connection: far}
            while data := (ready := select.select(other, [], [])[0][0]).recv(1 << 16):
                other[ready].sendall(data)

    def log_message(self, *_):
        pass


@pytest.mark.parametrize("no_proxy", ["", "localhost"])
def test_a_link_keeps_its_name_behind_a_proxy(tmp_path, monkeypatch, as_if_public, no_proxy):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=a -addext subjectAltName=DNS:localhost"
    )
    subprocess.run(
        [*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setattr(web, "_tls", lambda: ssl.create_default_context(cafile=certificate))
    site, proxy = Website(), Website()
    site.socket, proxy.RequestHandlerClass = tls.wrap_socket(site.socket, server_side=True), Tunnel
    site.pages["/"] = "Found."
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)
    monkeypatch.setenv("NO_PROXY", no_proxy)
    with site, proxy:
        assert fetch(f"https://localhost:{site.server_port}/", []) == "Found."
    assert proxy.visits == ([] if no_proxy else [f"localhost:{site.server_port}"])


def test_a_cookie_follows_redirects_to_its_own_host_only(website, as_if_public):
    by_name = website.url.replace("127.0.0.1", "localhost")
    website.pages = {
        "/": Reply("", 302, {"Location": "/again", "Set-Cookie": "seen=1"}),
        "/again": Reply("", 302, {"Location": f"{website.url}/elsewhere"}),
        "/elsewhere": "Found.",
    }
    assert [fetch(by_name), fetch(by_name)] == ["Found."] * 2
    assert [visit.cookie for visit in website.visits] == [None, "seen=1", None] * 2


def test_a_cookie_outside_ascii_loses_no_page(website):
    website.pages = {
        "/": Reply("", 302, {"Location": "/a", "Set-Cookie": "a=café"}),
        "/a": "Found.",
    }
    assert fetch(website.url) == "Found."


@pytest.mark.parametrize("packing", ["gzip", "x-gzip", "X-GZIP"])
def test_a_packed_page_is_unpacked_within_the_limit(website, packing):
    bodies = {
        "/": gzip.compress(b"Found."),
        "/large": gzip.compress(bytes(33 << 20), 1),
        "/bad": b"No.",
    }
    website.pages = {
        path: Reply(body, headers={"Content-Encoding": packing}) for path, body in bodies.items()
    }
    assert fetch(website.url) == "Found."
    for path, cause in [("/large", "limit of 32 MB"), ("/bad", "decompressing")]:
        with pytest.raises(InputError, match=cause):
            fetch(website.url + path)


def test_an_empty_answer_for_robots_txt_allows_all(website):
    website.pages = {"/robots.txt": Reply("", 204), "/": "Found."}
    guest = Guest(Sources(terms=[{"url": website.url}], pace_seconds=0))
    assert asyncio.run(guest.get(web.parse_url(website.url))).text == "Found."
