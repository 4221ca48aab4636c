"""Summarize and Compare."""

import re

from playwright.sync_api import expect

import gistline
from page.steps import HOSTILE, NEW_TERMS, OLD_TERMS, exported, follow, press, summarize, visit
from support.pdfs import pdf
from support.texts import ARTICLE, TERMS
from support.website import page as as_html

POINTS = ".result .words:visible"
UNREADABLE = [
    ("scan.pdf", pdf([]), "scan.pdf: the PDF has no text, so it is probably a scan"),
    ("cut.pdf", b"%PDF-1.4 and no more", "cut.pdf: the PDF is damaged or needs a password.$"),
    ("cut.docx", b"no zip", "cut.docx: it can't be read as [^:]+$"),
    ("logo.svg", b'<?xml version="1.0"?>\n<svg><text>Hi</text></svg>', "logo.svg is a picture"),
    ("letter.rtf", rb"{\rtf1\ansi Dear reader}", "letter.rtf is in Rich Text Format"),
    ("blank.txt", b" ", "empty"),
]


def test_by_keyboard_a_summary_is_made_and_found_in_its_article(page):
    text = "🚢🚢 " + ARTICLE  # Each is one code point, and two of JavaScript's characters.
    visit(page, "/#summarize", "Summarize")
    for key in ["Tab", "Enter", "Tab"]:  # By way of "Skip to the content".
        page.keyboard.press(key)
    page.keyboard.insert_text(text)
    page.keyboard.press("Control+Enter")
    sentences = gistline.summarize(text).text.split("\n")
    expect(page.locator(".document mark")).to_have_text(sentences)
    for key in ["Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("mark.current")).to_have_text(sentences[0])


def test_a_summary_can_be_selected_and_copied_and_outlives_a_reload(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, "/#summarize", "Summarize")
    summarize(page, ARTICLE)
    expected = gistline.summarize(ARTICLE).text
    press(page, "Copy")
    expect(page.locator(".actions")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == expected

    box = page.locator(".points").bounding_box()
    page.mouse.move(box["x"] + 1, box["y"] + 8)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 1, box["y"] + box["height"] - 8)
    page.mouse.up()
    assert page.evaluate("String(getSelection())").split() == expected.split()

    place = page.evaluate("scrollY")
    page.reload()
    expect(page.locator(POINTS)).to_have_text(expected.split("\n"))
    expect(page.locator("#text-text")).to_have_value(ARTICLE)
    assert page.evaluate("scrollY") == place > 0


def test_the_result_is_of_the_last_text_sent_and_is_marked_once_that_is_edited(page):
    visit(page, "/#summarize", "Summarize")
    held = []
    page.route("**/page/summaries", lambda route: held.append(route), times=1)
    summarize(page, "The ferry is late.")
    expect(page.get_by_role("progressbar")).to_be_visible()
    with page.expect_event("requestfailed"):
        summarize(page, "The train is early.")
    expect(page.locator(POINTS)).to_have_text(["The train is early."])
    page.fill("#text-text", "The bus is full.")
    expect(page.get_by_text("This result is old")).to_be_visible()
    page.fill("#text-text", "The train is early.")
    expect(page.get_by_text("This result is old")).to_be_hidden()


def test_dropped_terms_give_as_many_statements_as_asked_with_their_quotes_in_reach(page, audit):
    visit(page, "/#summarize", "Summarize")
    page.get_by_label("Sentences").fill("2")
    files = page.evaluate_handle(
        "html => { const files = new DataTransfer();"
        "files.items.add(new File([html], 'terms.html')); return files }",
        as_html(TERMS),
    )
    page.dispatch_event("#text-text", "drop", {"dataTransfer": files})
    summary = gistline.summarize(TERMS, sentences=2)
    expect(page.locator(POINTS)).to_have_text(summary.text.split("\n"))
    expect(page.locator(".result")).to_contain_text(f"{gistline.evaluate(summary).compression:.0%}")

    opener, place = page.get_by_role("button", name="Quote").first, page.evaluate("scrollY")
    opener.click()
    expect(page.locator("blockquote mark:visible")).to_have_text(summary.findings[0].quote)
    expect(opener).to_be_focused()
    assert page.evaluate("scrollY") == place
    page.get_by_text("more finding").click()
    expect(page.locator(POINTS)).to_have_count(len(summary.findings))
    audit()


def test_what_cannot_be_read_is_said_beside_its_control_and_the_text_is_kept(page):
    visit(page, "/#summarize", "Summarize")
    summarize(page, ARTICLE)
    problem = page.locator(".text-box [role=alert]")
    for name, content, words in UNREADABLE:
        page.locator("footer").scroll_into_view_if_needed()
        page.set_input_files("[type=file]", {"name": name, "mimeType": "", "buffer": content})
        expect(problem).to_have_text(re.compile(words))
        expect(problem).to_be_in_viewport()
        expect(page.locator("#text-text")).to_have_value(ARTICLE)
        expect(page.get_by_text(f"From {name}")).to_be_hidden()


def test_a_pasted_address_or_markup_gets_a_message_and_stays_text(page):
    visit(page, "/#summarize", "Summarize")
    summarize(page, "https://example.org/news\n")
    expect(page.locator("#view")).to_contain_text("The text is only a web address")
    summarize(page, as_html(ARTICLE))
    expect(page.locator(".result .notice")).to_contain_text("only its readable text was used")
    expect(page.locator(".document")).not_to_contain_text("<p>")
    expect(page.locator("#text-text")).to_have_value(as_html(ARTICLE))
    summarize(page, marked_up := f"{HOSTILE} It was <b>bold</b> and <em>new</em>.")
    expect(page.locator(".document")).to_have_text(marked_up)
    expect(page.locator(".result .notice")).to_have_text(re.compile("read as plain text.$"))
    assert page.locator("main :is(script, img, b)").count() == 0


def test_a_file_that_is_chosen_again_is_read_again(page, tmp_path):
    visit(page, "/#compare", "Compare")
    page.fill("#text-old", TERMS)
    file = tmp_path / "terms.txt"
    for text, heading in [(TERMS, "No change"), (TERMS.replace("30 days", "7 days"), "1 change")]:
        file.write_text(text)
        page.locator("[type=file]").last.set_input_files(file)
        expect(page.locator(".result h2")).to_contain_text(heading)
    expect(page.locator("del, ins")).to_have_text(["30", "7"])
    assert "[-30-]" in exported(page, "CSV")
    follow(page, "Sources")
    follow(page, "Compare")
    expect(page.locator("ins")).to_have_text("7")


def test_a_lost_or_shrunken_protection_is_never_good_news(server):
    def effects(old, new):
        redline = server.http.post("/v1/page/changes", json={"old": old, "new": new}).json()
        meanings = [each for change in redline["changes"] for each in change["meanings"]]
        return {(each["label"], each["effect"]) for each in meanings}

    promise = "We do not use your content to train AI models."
    without = OLD_TERMS.replace(promise, "")
    assert effects(OLD_TERMS, without) == {("No longer says: ", "worse")}
    assert effects(without, OLD_TERMS) == {("Now says: ", "better")}
    shorter_notice = NEW_TERMS.replace("least 30 days", "least 2 days")
    assert effects(NEW_TERMS, shorter_notice) == {("Now says: ", None)}
