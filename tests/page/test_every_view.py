"""Accessibility, and what the browser is allowed to do."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import Error

from page.steps import visit


def views_of(server):
    [story] = server.http.get("/v1/stories?q=Valmora").json()["stories"]
    [vendor] = server.http.get("/v1/terms?vendor=Cloudloft").json()["vendors"]
    terms = vendor["documents"][-1]
    own = urlencode({"id": terms["id"]})
    return {
        "news?source=Coast+Wire": "News",
        f"story?id={story['id']}": "Valmora",
        "terms": "Terms",
        f"document?{own}": "Cloudloft",
        "changes": "Terms",
        f"report?n={terms['last_change']['cursor']}": "What changed",
        "articles?source=Coast+Wire": "News",
        f"version?{own}&n=3": "Version 3",
        "table?q=Tunewell": "Terms",
        f"comparison?{own}&old=1&new=3": "From version 1",
        "sources": "Sources",
        "story?id=none": "Not here",
        "summarize": "Summarize",
        "no-such-view": "Not here",
        "compare": "Compare",
    }


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_axe_finds_no_fault(page, server, audit, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 700})
    for view, heading in views_of(server).items():
        visit(page, f"/#{view}", heading)
        audit()


def test_the_browser_itself_would_refuse_to_make_markup_of_text(page):
    visit(page, "/#live", "News")
    with pytest.raises(Error, match="TrustedHTML"):
        page.evaluate("document.body.innerHTML = '<b>bold</b>'")
