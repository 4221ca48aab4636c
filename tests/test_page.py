"""The page, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import gistline
from support.needs import need
from support.processes import Daemon
from support.texts import ARTICLE, TERMS
from support.website import page as as_html

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
HOSTILE = (
    "<script>window.ran = 1</script> <img src=x onerror=window.ran=1> was <b>posted</b> today."
)


@pytest.fixture(scope="module")
def browser():
    need(chromium := shutil.which("chromium") or shutil.which("chromium-browser"), "needs Chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Daemon(["serve"], tmp_path_factory.mktemp("serve")) as server:
        yield server.ready()


@pytest.fixture
def page(browser, server):
    with browser.new_context(viewport={"width": 375, "height": 700}) as phone:
        page, requests, errors = phone.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(server.url)
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert errors == []
        assert all(url.startswith("http://127.0.0.1:") for url in requests)


def summarize(page, text):
    page.fill("#text", text)
    page.get_by_role("button", name="Summarize", exact=True).click()


def test_by_keyboard_the_chosen_sentences_are_marked_in_the_article(page):
    text = "🚢🚢 " + ARTICLE  # Each is one code point, and two of JavaScript's characters.
    for _ in range(4):
        page.keyboard.press("Tab")
    page.keyboard.insert_text(text)
    for key in ["Tab"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator("mark")).to_have_text(gistline.summarize(text).text.split("\n"))
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("mark").first).to_be_focused()


def test_dropped_terms_give_findings_that_lead_to_their_quotes(page):
    files = page.evaluate_handle(
        "html => { const files = new DataTransfer();"
        "files.items.add(new File([html], 'terms.html')); return files }",
        as_html(TERMS),
    )
    page.dispatch_event("#text", "drop", {"dataTransfer": files})
    findings = gistline.summarize(TERMS).findings
    expect(page.locator("#summary h3")).to_have_text(
        list(dict.fromkeys(each.rating for each in findings))
    )
    expect(page.locator("#summary")).to_contain_text("Reading age")
    page.get_by_role("button", name=findings[0].statement).click()
    assert "".join(page.locator("mark.current").all_text_contents()) == findings[0].quote


def test_two_versions_show_as_a_redline(page):
    page.get_by_role("link", name="Compare").click()
    page.fill("#old", TERMS)
    page.fill("#new", TERMS.replace("30 days", "7 days"))
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.locator("del")).to_have_text("30")
    expect(page.locator("ins")).to_have_text("7")
    expect(page.locator("#changes :is(h2, h3)")).to_have_text(["1 change", "Reworded"])


def test_markup_in_a_document_shows_as_text_here_and_on_the_live_stream(page, server):
    summarize(page, HOSTILE)
    expect(page.locator(".document")).to_have_text(HOSTILE)
    page.get_by_role("link", name="Live").click()
    server.http.post(
        "/v1/documents", json={"text": HOSTILE, "title": HOSTILE, "url": "javascript:window.ran=1"}
    )
    expect(page.locator("#events h2")).to_have_text(HOSTILE)
    assert page.locator("main :is(script, img, b, a)").count() == 0
    assert page.evaluate("window.ran") is None


def test_errors_are_shown_and_a_token_is_asked_for(page, tmp_path):
    summarize(page, " ")
    expect(page.get_by_role("alert")).to_contain_text("empty")
    with Daemon(["serve"], tmp_path, {"GISTLINE_TOKEN": "a-long-secret-token"}) as guarded:
        page.goto(guarded.ready().url)
        summarize(page, "The ferry is late.")
        page.fill("#token", "a-long-secret-token")
        page.keyboard.press("Enter")
        summarize(page, "The ferry is late.")
        expect(page.locator("mark")).to_have_text("The ferry is late.")
