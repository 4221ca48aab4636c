"""Which items and pages the watcher takes for new, and which for real."""

import pytest

import gistline
from support.processes import eventually
from support.texts import ARTICLE, CASES, TERMS
from support.watching import polled_again, results, sources
from support.website import Reply, feed, page

PRIVACY = """Privacy policy

We collect your personal data when you use the service, and we may share it with any party.

You must agree to these terms if you use your account, and you may ask us to delete it at any time.

We are not liable for damages within 30 days, for any reason, under the laws of Ireland."""


def case(name):
    return (CASES / name).read_bytes()


def test_every_item_comes_once_with_its_own_text(website, serve, tmp_path):
    website.pages = {f"/{path.name}": path.read_bytes() for path in CASES.iterdir()}
    website.pages |= {
        "/renamed": case("link-change-a.poll1.xml"),
        "/tracked": feed("/art-d.html?utm_source=a#1"),
        "/russian": Reply(
            case("http-charset-a.xml"), headers={"Content-Type": "text/xml; charset=windows-1251"}
        ),
    }
    for query in ("from=old-headline", "from=new-headline", "utm_source=a", "utm_source=b"):
        website.pages[f"/art-d.html?{query}"] = case("art-d.html")
    names = ["same-link-a.xml", "na-guid.xml", "paywall-a.xml", "russian", "renamed", "tracked"]
    server = serve(sources(tmp_path, [f"{website.url}/{name}" for name in names]))
    results(server, "summary", 10)
    website.pages["/renamed"] = case("link-change-a.poll2.xml")
    website.pages["/tracked"] = feed("/art-d.html?utm_source=b#2")
    polled_again(website, "/renamed")
    polled_again(website, "/tracked")

    summaries = results(server, "summary")
    assert len({each["id"] for each in summaries}) == len(summaries) == 10
    texts = {each["title"]: each["text"] for each in summaries}
    for number, opening in enumerate(["The harbour board", "The work will", "Fishing crews"]):
        assert texts[f"Notice {number}"].startswith(opening)
        assert texts[f"Build {number}"].startswith(opening)
    assert "Северный причал закроют на полтора года." in texts.values()
    assert "subscribers" not in texts["Pier to close"]


@pytest.mark.parametrize(
    "stand_in",
    [case("paywall-a.html"), Reply("Go away", 403), "<html><script></script>"],
    ids=range(3),
)
def test_the_feeds_text_goes_ahead_of_an_article_behind_a_wall(website, serve, tmp_path, stand_in):
    website.pages = {"/feed": feed("/1"), "/1": stand_in}
    server = serve(sources(tmp_path, [f"{website.url}/feed"]))
    eventually(lambda: len(website.visits_to("/1")) >= 2)
    website.pages["/1"] = page(ARTICLE)
    teaser, article = results(server, "summary", 2)
    assert teaser["text"] == "The teaser of story 0 is short."
    assert teaser["metadata"]["not_fetched"] in teaser["notice"]
    whole = gistline.summarize(gistline.Document(ARTICLE, title=article["title"]))
    assert (article["id"], article["text"]) == (teaser["id"], whole.text)


def test_a_change_in_a_section_called_sharing_is_reported(website, serve, tmp_path):
    website.pages = {"/terms": case("terms.poll1.html")}
    server = serve(sources(tmp_path, terms=[f"{website.url}/terms"]))
    results(server, "summary", 1)
    website.pages["/terms"] = case("terms.poll2.html")
    assert "We {+may+} sell" in results(server, "changes", 1)[0]["text"]


def test_a_passing_fault_is_no_version(website, serve, tmp_path):
    whole = page(TERMS.replace("We provide", "We provide (temporarily unavailable or not)") * 2)
    website.pages = {
        "/terms": page("We're doing some maintenance. Thanks!"),
        "/privacy": page(PRIVACY),
    }
    server = serve(sources(tmp_path, terms=[f"{website.url}/terms"]))
    for reply in [
        page("Wartungsarbeiten. Wir sind bald wieder da."),
        page("Welcome to nginx!"),
        page("Before you continue: we use cookies and data to deliver and maintain our services."),
        whole[: whole.index("within 30")],
        whole,
        whole[: whole.index("<p>We provide")],
        Reply(status=302, headers={"Location": "/privacy"}),
        whole,
    ]:
        polled_again(website, "/terms")
        website.pages["/terms"] = reply
    polled_again(website, "/terms")
    assert (len(results(server, "summary")), results(server, "changes")) == (1, [])

    website.pages["/terms"] = whole[: whole.rindex("<p>We provide")] + "</article></body>"
    assert [each["type"] for each in results(server, "changes", 1)[0]["changes"]] == ["removed"]
    website.pages["/terms"] = Reply(status=301, headers={"Location": "/privacy"})
    assert results(server, "changes", 2)[1]["changed"]


def test_a_dead_article_or_a_new_guid_gives_one_item(website, serve, tmp_path):
    listed = feed("/down", "/1").replace("/1</link>", "/1</link><guid isPermaLink='false'>a</guid>")
    website.pages = {"/feed": listed, "/down": Reply(status=500), "/1": page(ARTICLE)}
    server = serve(sources(tmp_path, [f"{website.url}/feed"]))
    _, teaser = results(server, "summary", 2)
    assert "500" in teaser["metadata"]["not_fetched"]
    assert len(website.visits_to("/down")) >= 4
    website.pages["/feed"] = listed.replace(">a<", ">b<")
    polled_again(website, "/feed")
    assert len(results(server, "summary")) == 2


def test_plain_terms_that_break_off_are_no_version(website, serve, tmp_path):
    website.pages = {"/terms": TERMS}
    server = serve(sources(tmp_path, terms=[f"{website.url}/terms"]))
    results(server, "summary", 1)
    website.pages["/terms"] = TERMS[:-30]
    eventually(lambda: "cut short" in server.log)
    assert results(server, "changes") == []
