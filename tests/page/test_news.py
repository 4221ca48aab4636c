"""Stories and articles, and the reader's place among them."""

import pytest
from playwright.sync_api import expect

from page.steps import HOSTILE, follow, press, send, visit
from support.texts import made_up_article

TITLES = ".cards h2"


def publish(server, source, numbers):
    for number in numbers:
        url, text = f"{server.url}/ping?{source}{number}", made_up_article(f"{source}{number}", 4)
        send(server, url=url, title=f"Item {number}", source=source, text=text)


def test_the_demo_opens_on_its_stories_which_can_be_searched_and_opened(page):
    visit(page, "/", "News")
    page.get_by_role("searchbox").fill("sea wall")
    page.keyboard.press("Enter")
    expect(page.locator(TITLES)).to_have_count(1)
    expect(page.get_by_role("searchbox")).to_be_focused()
    expect(page.locator(".cards .faint")).to_contain_text("3 articles")
    page.locator(TITLES).click()
    expect(page.locator("h3")).to_have_count(3)
    expect(page.locator("#view")).to_contain_text("Reprinted from Coast Wire")
    follow(page, "Norvale Herald")
    expect(page.locator("main")).to_contain_text("About 1,200 people")

    visit(page, "/#news?source=Norvale+Herald", "News")
    expect(page.get_by_role("link", name="Westbrook library")).to_be_visible()
    page.get_by_label("Arrived").select_option("Last 24 hours")
    expect(page.get_by_role("link", name="Westbrook library")).to_be_hidden()
    expect(page.get_by_role("link", name="Valmora")).to_be_visible()


def test_the_place_outlasts_arrivals_a_reload_and_going_away(page, server):
    publish(server, "Daily", range(25))
    visit(page, "/#articles?source=Daily", "News")
    press(page, "Show older")
    expect(page.locator(TITLES)).to_have_text([f"Item {at}" for at in reversed(range(25))])
    expect(page.get_by_role("button", name="Show older")).to_be_hidden()
    card = page.get_by_role("link", name="Item 3", exact=True)
    card.scroll_into_view_if_needed()
    place = pytest.approx(card.bounding_box()["y"], abs=2)

    publish(server, "Daily", range(25, 28))
    offer = page.get_by_role("button", name="Show 3 new items")
    expect(offer).to_be_in_viewport()
    assert card.bounding_box()["y"] == place
    page.reload()
    assert card.bounding_box()["y"] == place
    card.click()
    expect(page.locator("body")).to_have_text("ok")
    page.go_back()
    assert card.bounding_box()["y"] == place
    page.evaluate("location.hash = 'sources'")
    expect(page.locator("#view h1")).to_have_text("Sources")
    page.go_back()
    assert card.bounding_box()["y"] == place
    offer.click()
    expect(page.get_by_role("link", name="Item 27")).to_be_in_viewport()


@pytest.mark.parametrize("view", ["news", "articles"])
def test_an_update_replaces_its_card_which_shows_notices_and_local_times(page, server, view):
    about = {
        "id": view,
        "source": f"Own {view}",
        "published_at": f"20{10 + len(view)}-03-02T20:00Z",
    }
    visit(page, f"/#{view}?source=Own+{view}", "News")
    teaser = "This is from the feed's own text."
    send(server, **about, text="A llama has escaped from the zoo.", reading_notice=teaser)
    expect(page.locator(".cards .notice")).to_have_text(teaser)
    expect(page.locator(".cards time")).to_contain_text("years ago")
    assert page.locator(".cards time").get_attribute("title").startswith("3 Mar 20")

    send(server, **about, text=HOSTILE, title=HOSTILE, url="javascript:window.ran=1")
    expect(page.locator(TITLES)).to_have_text([HOSTILE])
    page.reload()
    expect(page.locator(TITLES)).to_have_text([HOSTILE])
    assert page.locator("main :is(script, img, .notice, [href^=javascript])").count() == 0
    if view == "news":
        server.http.delete("/v1/documents", params={"id": view}).raise_for_status()
        expect(page.locator(".cards")).to_have_text("This story was withdrawn.")
