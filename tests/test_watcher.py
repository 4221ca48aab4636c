"""The watcher, against a web server on loopback."""

from itertools import pairwise

import pytest

import gistline
from support.cluster import STAGES
from support.processes import eventually, run
from support.texts import ARTICLE, TERMS, made_up_article
from support.watching import polled_again, results, sources
from support.website import Reply, Website, feed, page

CLAUSE = "We may sell your personal data to third parties."


def test_the_whole_story_on_kafka(website, cluster, tmp_path):
    website.pages = {"/feed": feed("/1"), "/1": page(made_up_article(1)), "/terms": page(TERMS)}
    path = sources(tmp_path, [f"{website.url}/feed"], [f"{website.url}/terms"])
    cluster.service(*STAGES, "changes")
    watcher = cluster.start("watch", path)
    cluster.messages("summaries", 2)

    website.pages |= {
        "/2": page(ARTICLE),
        "/feed": feed("/1", "/2"),
        "/terms": page(f"{TERMS}\n\n{CLAUSE}"),
    }
    summaries = {summary["id"]: summary for summary in cluster.messages("summaries", 4)}
    article = summaries[f"{website.url}/2"]
    assert article["text"] == gistline.summarize(gistline.Document(ARTICLE, title="Story 0")).text
    assert (article["source"], article["published_at"]) == (
        "127.0.0.1/feed",
        "2027-01-05T09:00:00Z",
    )
    [report] = cluster.messages("changes", 1)
    assert [(change["type"], change["new"]["text"]) for change in report["changes"]] == [
        ("added", CLAUSE)
    ]

    watcher.terminate()
    website.pages["/feed"] += " "  # So that the feed is read again, not only found unchanged.
    cluster.start("watch", path)
    polled_again(website, "/feed")
    polled_again(website, "/terms")
    assert len(cluster.records("documents")) == 4
    assert (len(website.visits_to("/1")), website.visits_to("/terms")[-1].status) == (1, 304)


def test_an_item_is_not_seen_until_it_is_delivered(website, cluster, tmp_path):
    website.pages = {"/feed": feed("/1"), "/1": page(ARTICLE)}
    path = sources(tmp_path, [f"{website.url}/feed"])
    with Website() as not_kafka:
        cut_off = cluster.start("watch", path, kafka=f"127.0.0.1:{not_kafka.server_port}")
    eventually(lambda: website.visits_to("/1"))
    eventually(lambda: "gistline_source_up{" in cut_off.http.get("/metrics").text)
    assert 'gistline_broker_up{stage="watch"} 0.0' in cut_off.http.get("/metrics").text
    assert cut_off.metric("gistline_source_up") == 1
    cut_off.wait_for("/ready", 503).kill()
    cluster.start("watch", path)
    assert [document["text"] for document in cluster.messages("documents", 1)] == [ARTICLE.strip()]


def test_without_kafka_results_and_versions_survive_a_restart(website, serve, tmp_path):
    website.pages = {"/terms": f"<p>Visitors today: 1</p><div id=legal>{page(TERMS)}</div>"}
    path = sources(tmp_path, terms=[f"{website.url}/terms"], extra='selector = "#legal article"')
    server = serve(path)
    results(server, "summary", 1)
    website.pages["/terms"] = website.pages["/terms"].replace("today: 1", "today: 2")
    polled_again(website, "/terms")
    server.kill()

    website.pages["/terms"] = website.pages["/terms"].replace("30 days", "3 days")
    server = serve(path)
    [report] = results(server, "changes", 1)
    assert (len(report["changes"]), len(results(server, "summary"))) == (1, 2)


def test_an_error_page_or_a_bot_check_is_no_new_version(website, serve, tmp_path):
    website.pages = {"/terms": page(TERMS), "/home": page(ARTICLE)}
    server = serve(sources(tmp_path, terms=[f"{website.url}/terms"]))
    results(server, "summary", 1)
    for stand_in in [
        Reply(page(TERMS + CLAUSE), 500),
        page(
            "Checking your browser before you use our service. You agree to our terms of service.",
            "Just a moment",
        ),
        page("Seite nicht gefunden."),
        Reply(status=302, headers={"Location": "/home"}),
        "",
    ]:
        website.pages["/terms"] = stand_in
        polled_again(website, "/terms")
        assert (
            'gistline_source_up{source="127.0.0.1/terms"} 0.0' in server.http.get("/metrics").text
        )
    website.pages["/terms"] = page(TERMS)
    polled_again(website, "/terms")
    assert (len(results(server, "summary")), results(server, "changes")) == (1, [])


def test_links_lead_to_no_file_and_no_unlisted_private_host(website, serve, tmp_path):
    (tmp_path / "secret.txt").write_text("The secret is here.")
    unlisted = f"localhost:{website.server_port}"
    links = [
        (tmp_path / "secret.txt").as_uri(),
        f"http://{unlisted}/secret",
        "/hop",
        "/hop-to-file",
    ]
    website.pages = {
        "/feed": feed(*links),
        "/secret": page(ARTICLE),
        "/hop": Reply(status=302, headers={"Location": f"http://{unlisted}/secret"}),
        "/hop-to-file": Reply(status=302, headers={"Location": links[0]}),
    }
    summaries = results(serve(sources(tmp_path, [f"{website.url}/feed"])), "summary", 4)
    assert all(summary["text"].startswith("The teaser") for summary in summaries)
    assert website.visits_to("/secret") == []

    (allowing := tmp_path / "allowing").mkdir()
    results(
        serve(sources(allowing, [f"{website.url}/feed"], private_hosts=["localhost"])), "summary", 4
    )
    assert len(website.visits_to("/secret")) == 2


def test_it_keeps_to_robots_txt_the_pace_and_retry_after(website, serve, tmp_path):
    website.pages = {
        "/robots.txt": "User-agent: *\nDisallow: /*-private",
        "/feed": feed("/a-private", "/busy"),
        "/busy": Reply(status=429, headers={"Retry-After": "2"}),
    }
    server = serve(sources(tmp_path, [f"{website.url}/feed"], pace_seconds=0.4))
    eventually(lambda: website.visits_to("/busy"))
    website.pages["/busy"] = page(ARTICLE)

    texts = [summary["text"] for summary in results(server, "summary", 2)]
    assert gistline.summarize(gistline.Document(ARTICLE, title="Story 1")).text in texts
    assert website.visits_to("/a-private") == []
    gaps = [
        (earlier.status, later.time - earlier.time) for earlier, later in pairwise(website.visits)
    ]
    assert all(gap >= (2 if status == 429 else 0.2) for status, gap in gaps)


def test_a_slow_or_huge_source_holds_up_no_other(website, serve, tmp_path):
    with Website() as slow, Website() as huge:
        slow.pages = {"/feed": Reply(feed(), delay=5)}
        huge.pages = {"/feed": b" " * (33 << 20)}
        website.pages = {"/feed": feed("/1"), "/1": page(ARTICLE)}
        server = serve(
            sources(
                tmp_path, [f"{site.url}/feed" for site in (slow, huge, website)], timeout_seconds=3
            )
        )
        results(server, "summary", 1)
        eventually(lambda: "took more than 3 s" in server.log and "limit of 32 MB" in server.log)


def test_an_updated_item_is_delivered_again_only_if_its_text_changed(website, serve, tmp_path):
    website.pages = {"/feed": feed("/1"), "/1": page(ARTICLE)}
    server = serve(sources(tmp_path, [f"{website.url}/feed"]))
    results(server, "summary", 1)
    website.pages["/feed"] = feed("/1", updated="Wed, 06 Jan 2027 09:00:00 GMT")
    polled_again(website, "/feed")
    website.pages |= {
        "/1": page(made_up_article(1)),
        "/feed": feed("/1", updated="Thu, 07 Jan 2027 09:00:00 GMT"),
    }
    assert [summary["published_at"][:10] for summary in results(server, "summary", 2)] == [
        "2027-01-05",
        "2027-01-07",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "lists no [[feed]]"),
        ("[[feed]]\nurl = http://127.0.0.1/", "line 2"),
        ('[[feed]]\nurl = "ftp://127.0.0.1/"', "not an http"),
        ('\ufeff[[Feed]]\r\nURL = "http://127.0.0.1/"\r\nevry_seconds = 5', "evry_seconds"),
        ('[[terms]]\nurl = "http://127.0.0.1/"\nselector = "div >"', "not a CSS selector"),
    ],
)
def test_a_mistake_in_the_sources_is_named(tmp_path, content, cause):
    (tmp_path / "sources.toml").write_text(content)
    done = run("serve", "--sources", tmp_path / "sources.toml")
    assert (done.returncode, cause in done.stderr) == (2, True)
