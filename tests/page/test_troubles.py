"""Tokens, broken sources, a server that hangs or stops, and Kafka."""

import signal

from playwright.sync_api import expect

from page.steps import NEW_TERMS, OLD_TERMS, follow, press, summarize, visit
from support.processes import Daemon
from support.texts import ARTICLE

TOKEN = "a-long-secret-token"


def sign_in(page, token):
    page.get_by_label("Token").fill(token)
    page.keyboard.press("Enter")


def test_a_guarded_server_whose_sources_are_broken_and_which_then_fails(
    page, audit, website, tmp_path
):
    sources = tmp_path / "sources.toml"
    sources.write_text(f'[[feed]]\nurl = "{website.url}/a"\n[[terms]]\nurl = "{website.url}/b"\n')
    status = page.locator("#status")
    with Daemon(["serve", "--sources", sources], tmp_path, {"GISTLINE_TOKEN": TOKEN}) as guarded:
        page.goto(guarded.ready().url)
        sign_in(page, f"“{TOKEN}”")
        expect(page.get_by_text("Wrong token")).to_be_visible()
        audit()
        sign_in(page, TOKEN)
        expect(status).to_have_text("Every source is failing")
        expect(page.locator(".sources .problem")).to_contain_text(["404", "404"])
        page.get_by_role("searchbox").fill(f"{website.url}/b")
        press(page, "Search")
        expect(page.locator(".sources h2")).to_have_text(["127.0.0.1: b"])

        visit(page, f"{guarded.url}/#summarize", "Summarize")
        guarded.process.send_signal(signal.SIGSTOP)
        summarize(page, "The ferry is late.")
        expect(page.locator("#view")).to_contain_text("The server isn’t answering.")
        expect(status).to_have_text("Not connected")
        audit()
        guarded.process.send_signal(signal.SIGCONT)
        press(page, "Try again")
        expect(page.locator(".words")).to_have_text("The ferry is late.")
        expect(page.locator("#outage")).to_be_empty()

        press(page, "Sign out")
        expect(page.get_by_label("Token")).to_be_focused()
        assert page.evaluate("sessionStorage.length") == 0
        sign_in(page, TOKEN)
        expect(page.locator("#text-text")).to_have_value("")
    expect(page.locator("#outage")).to_contain_text("The server can’t be reached.")
    follow(page, "Terms")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_it_is_the_same_in_front_of_kafka(page, cluster, tmp_path):
    cluster.service("ingest", "embed", "rank", "changes", "stories").ready()
    with Daemon(["serve", "--kafka", cluster.address], tmp_path, cluster.env) as gateway:
        visit(page, f"{gateway.ready().url}/#news", "News")
        terms = [{"id": "shop", "text": text} for text in (OLD_TERMS, NEW_TERMS)]
        cluster.send([{"id": "ferry", "title": "A new ferry", "text": ARTICLE}, *terms])
        expect(page.locator(".cards h2")).to_have_text("A new ferry")
        follow(page, "Terms")
        page.locator(".vendor").get_by_role("link", name="changes").click()
        expect(page.locator(".redline")).to_contain_text("train AI")
