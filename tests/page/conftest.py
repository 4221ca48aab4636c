"""One browser and one demo serve all of these tests. Each adds documents under names of its own."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from support.needs import need
from support.processes import Daemon, eventually

AXE = "axe-core@4.14.1"
PHONE = {"width": 360, "height": 700}
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def browser():
    need(chromium := shutil.which("chromium") or shutil.which("chromium-browser"), "needs Chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    # The demo must heed neither of these: nothing is to be fetched through a proxy, or kept.
    env = {"GISTLINE_STATE": str(folder / "kept.sqlite"), "http_proxy": "http://127.0.0.1:1"}
    with Daemon(["demo"], folder, env | {"TMPDIR": str(folder)}) as demo:
        demo.ready()
        eventually(lambda: "waiting" not in demo.http.get("/v1/sources").text)
        yield demo
        assert demo.terminate() == 0
        assert [path.suffix for path in folder.iterdir()] == [".log"]


@pytest.fixture
def page(browser, server):
    """A phone, in a zone far from UTC."""
    with browser.new_context(
        base_url=server.url, viewport=PHONE, locale="en-GB", timezone_id="Asia/Tokyo"
    ) as phone:
        page, requests, errors = phone.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []
        assert all(url.startswith("http://127.0.0.1:") for url in requests)


@pytest.fixture(scope="package")
def axe(tmp_path_factory):
    need(shutil.which("npm"), "needs npm")
    folder = tmp_path_factory.mktemp("axe")
    install = ["npm", "install", "--ignore-scripts", "--no-audit", "--prefix", folder, AXE]
    subprocess.run(install, check=True, capture_output=True)
    return (folder / "node_modules/axe-core/axe.min.js").read_text("utf-8")


@pytest.fixture
def audit(page, axe):
    """Check what is shown: that it fits the screen's width, and that axe finds no fault."""

    def audit():
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        faults = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        found = [(each["id"], each["nodes"][0]["html"]) for each in faults["violations"]]
        assert found == [], page.url
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= page.viewport_size["width"], page.url

    return audit
