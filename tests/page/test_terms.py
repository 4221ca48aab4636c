"""Tracked terms: the list, a document's history, and the table of vendors."""

import csv

from playwright.sync_api import expect

import gistline
from page.steps import HOSTILE, NEW_TERMS, OLD_TERMS, exported, follow, press, send, visit


def test_a_change_appears_with_its_vendor_and_all_of_it_can_be_read(page, server):
    about = {"id": "a&b #1", "title": HOSTILE, "metadata": {"vendor": "Pebblenote"}}
    visit(page, "/#terms?q=pebble", "Terms")
    for text in (OLD_TERMS, NEW_TERMS):
        send(server, **about, text=text, format="markdown")
    changes = gistline.compare(OLD_TERMS, NEW_TERMS).changes
    follow(page, f"{len(changes)} changes")
    expect(page.locator(".change")).to_have_count(len(changes))
    expect(page.locator("ins").filter(has_text="6").first).to_be_visible()
    expect(page.locator(".better")).to_have_count(0)
    assert "train AI" in exported(page, "Markdown")
    follow(page, f"Pebblenote: {HOSTILE}")
    expect(page.locator(".versions li")).to_have_count(2)

    visit(page, "/#changes?q=arbitration&show=major", "Terms")
    expect(page.locator(".cards h2").first).to_have_text(f"Pebblenote: {HOSTILE}")
    assert page.locator("main :is(script, img)").count() == 0


def test_any_two_versions_can_be_compared_and_one_can_be_read(page):
    visit(page, "/#terms?q=cloudloft", "Terms")
    follow(page, "Terms of service")
    page.locator("[name=old]").select_option("1")
    press(page, "Compare")
    expect(page.locator("#view h1")).to_have_text("From version 1 to version 3")
    page.reload()
    for words in ("please", "12", "may"):
        expect(page.locator("ins").filter(has_text=words).first).to_be_visible()
    assert "{+please+}" in exported(page, "CSV")
    page.go_back()
    follow(page, "Version 1")
    expect(page.locator(".document")).to_contain_text("$8 a month")
    expect(page.locator(".points")).to_contain_text("do not train AI")


def test_the_table_gives_quotes_and_exports_the_vendors_that_were_asked_for(page, audit):
    visit(page, "/#table?q=cloudloft,+quill", "Terms")
    expect(page.locator("thead th")).to_contain_text(["say", "Cloudloft", "Quillpost"])
    page.get_by_role("button", name="Yes, Cloudloft: They can use your content or data").click()
    expect(page.locator("blockquote")).to_contain_text("We may use your content to train AI")
    audit()
    rows = csv.reader(exported(page, "CSV").splitlines(keepends=True))
    assert [row[0] for row in rows] == ["Vendor", "Cloudloft", "Quillpost"]


def test_a_long_history_of_untitled_terms_is_paged_and_any_pair_can_be_typed(page, server):
    id = "https://longbow.test/legal/terms%20of%20use.pdf"
    for days in range(201):
        send(server, id=id, kind="terms", text=f"The hall is open for {days} days.")
    visit(page, "/#terms?q=longbow", "Terms")
    expect(page.locator(".vendor")).to_contain_text("Changed from “199 days” to “200 days”.")
    follow(page, "legal/terms of use.pdf")
    follow(page, "Next")
    expect(page.locator(".pager")).to_contain_text("26–50 of 201")
    expect(page.locator(".versions li").first).to_contain_text("Version 176")
    page.get_by_label("From").fill("3")
    press(page, "Compare")
    expect(page.locator("del, ins")).to_have_text(["2", "200"])


def test_an_address_that_was_cut_short_or_mistyped_gets_plain_words(page):
    for view in ["document", "version?n=1", "comparison?id=x", "story", "report"]:
        visit(page, "/#terms?page=1e99", "Terms")
        visit(page, f"/#{view}", "Not here")
        expect(page.locator("#view")).not_to_contain_text("`")
