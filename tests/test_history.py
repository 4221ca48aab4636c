"""The stored results and the history of terms, by the API and the command."""

import csv
import io
import json

import feedparser
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import gistline
from gistline.messages import revision_of
from support.processes import Daemon, run
from support.texts import ARTICLE, EXAMPLES, TERMS
from support.watching import results, sources
from support.website import page

pytestmark = pytest.mark.slow

SHOP = "https://shop.test/terms"
OLD, NEW = (EXAMPLES.joinpath(f"terms-{age}.md").read_text("utf-8") for age in ("old", "new"))
NEWEST = NEW.replace("may use your content", "will use your content")
HOSTILE = "=cmd|x <img src=x> **bold** [link](http://127.0.0.1/) www.site.test `code`\x0b"
TOKEN = "a-long-secret-token"


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    return tmp_path_factory.mktemp("history") / "state.sqlite"


@pytest.fixture(scope="module")
def server(state):
    with Daemon(["serve", "--state", state], state.parent, {"GISTLINE_TOKEN": TOKEN}) as server:
        server.ready().http.headers["Authorization"] = f"Bearer {TOKEN}"
        hostile = {"id": "odd", "kind": "terms", "title": HOSTILE, "metadata": {"vendor": HOSTILE}}
        for document in [
            *({"id": SHOP, "title": "Terms", "text": text} for text in (OLD, OLD, NEW, NEWEST)),
            {"id": "ferry", "source": "Town News", "text": ARTICLE},
            hostile | {"text": TERMS},
            # This method gives no findings, so the table must find its own.
            hostile | {"text": f"{TERMS}\n\n{HOSTILE} costs $9.", "method": "lead"},
        ]:
            server.http.post("/v1/documents", json=document).raise_for_status()
        yield server
        assert "Traceback" not in server.log


def get(server, path, **params):
    return server.http.get(f"/v1/{path}", params=params).raise_for_status()


def listed(server, **params):
    found = get(server, "results", **params).json()["results"]
    return [(each["type"], each["message"]["id"]) for each in found if each["type"] != "story"]


def sheet(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_every_distinct_version_is_kept_with_its_findings_and_report(server):
    versions = get(server, "versions", id=SHOP).json()["versions"]
    assert [each["revision"] for each in versions] == list(map(revision_of, (OLD, NEW, NEWEST)))
    assert (versions[0]["change"], versions[1]["change"]["severity"]) == (None, "major")
    second = get(server, "versions/2", id=SHOP).json()
    assert second == get(server, f"versions/{revision_of(NEW)}", id=SHOP).json()
    assert (second["text"], second["report"]["text"]) == (NEW, gistline.compare(OLD, NEW).text)
    assert second["findings"] == [vars(each) for each in gistline.summarize(NEW).findings]
    backwards = get(server, "changes", id=SHOP, old="latest", new=1).json()
    assert backwards["text"] == gistline.compare(NEWEST, OLD).text
    assert get(server, "versions", id="ferry").json() == {"versions": []}
    assert server.http.get("/v1/versions/4", params={"id": SHOP}).status_code == 404


def test_documents_are_listed_by_vendor(server):
    [vendor] = get(server, "terms", vendor="SHOP.test").json()["vendors"]
    [document] = vendor["documents"]
    assert (document["versions"], document["worst"][0]["key"]) == (3, "trains-ai")
    report = get(server, f"results/{document['last_change']['cursor']}").json()["message"]
    assert report["revision"] == document["last_change"]["revision"]


def test_results_are_filtered_and_searched(server):
    ferry = [("summary", "ferry"), ("evaluation", "ferry")]
    assert listed(server, id="ferry") == listed(server, kind="news") == ferry
    assert listed(server, source=["Town News", "other"]) == ferry
    assert listed(server, q="FERRIES Eastmere") == ferry[:1]
    assert listed(server, q="ferry", kind="terms") == listed(server, q="ferry OR terms") == []
    assert listed(server, severity="none") == [("changes", SHOP)]
    assert set(listed(server, severity="major,minor", q="train")) == {("changes", SHOP)}
    moment = get(server, "results", id="ferry").json()["results"][0]["time"]
    before, since = listed(server, until=moment), listed(server, since=moment)
    assert (before + since, since[0]) == (listed(server), ferry[0])
    assert listed(server, since="2999-01-01") == []


@pytest.mark.parametrize("listing", ["results", "stories"])
def test_a_zone_may_come_with_its_plus_unescaped(server, listing):
    assert server.http.get(f"/v1/{listing}?since=2020-01-04T10:00:00+02:00").json()[listing]


@given(st.text(" \"*^:(){}+-,\0'éNEARORTferry", max_size=12))
def test_a_search_is_never_syntax(server, words):
    get(server, "results", q=words)


def test_pages_from_the_newest_meet_every_result_once(server):
    met, params = [], {"order": "newest", "limit": 4}
    while (page := get(server, "results", **params).json())["next"]:
        met += page["results"]
        params["before"] = page["next"]
    assert met[::-1] == get(server, "results").json()["results"]


@pytest.mark.parametrize(
    "query",
    ["results?ident=a", "results?type=x", "results?since=then", "stream?x=1", "sources?x=1"],
)
def test_an_unknown_parameter_or_value_is_an_error(server, query):
    response = server.http.get(f"/v1/{query}")
    name = query.partition("?")[2].partition("=")[0]
    assert (response.status_code, name in response.json()["detail"]) == (422, True)


def test_the_table_quotes_and_never_says_no(server):
    header, odd, shop = sheet(get(server, "table", format="csv").content)
    cells = dict(zip(header, shop, strict=True))
    assert "will use your content" in cells["They can use your content or data to train AI."]
    assert all(cell == "not found" or cell.startswith("“") for cell in shop[1:37])
    assert (shop[0], "not found" in shop, odd[0][:5]) == ("shop.test", True, "'=cmd")
    assert any(cell.startswith("“") for cell in odd[1:37])


@pytest.mark.parametrize("path", ["table", "changes?id=odd"])
def test_text_stays_text_in_exports(server, path):
    url = f"/v1/{path}{'&' if '?' in path else '?'}format="
    html = MarkdownIt("commonmark").enable("table").render(server.http.get(f"{url}markdown").text)
    assert (
        "=cmd|x &lt;img src=x&gt; **bold** [link](http://127.0.0.1/) www.site.test `code`" in html
    )
    cells = [cell for row in sheet(server.http.get(f"{url}csv").content) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def test_a_feed_reader_gets_the_changes_with_the_token_as_its_password(server):
    response = server.http.get("/v1/changes.atom", auth=("anyone", TOKEN))
    feed = feedparser.parse(response.content)
    assert (feed.bozo, feed.version) == (False, "atom10")
    oldest, newest = feed.entries[-1], feed.entries[0]
    assert (oldest.title, oldest.link) == ("shop.test: major change to Terms", SHOP)
    assert ("<img src=x>" in newest.title, newest.title_detail.type) == (True, "text/plain")
    assert server.http.get("/v1/changes.atom", auth=("anyone", "wrong")).status_code == 401
    assert server.http.get("/v1/terms", auth=("anyone", TOKEN)).status_code == 401


def test_the_command_gives_the_same_while_the_server_runs(server, state):
    def printed(*arguments):
        done = run(*arguments, "--state", state)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "train AI" in printed("history", SHOP)
    assert json.loads(printed("history", "--json")) == get(server, "terms").json()
    assert printed("history", SHOP, "1") == f"{OLD}\n"
    assert json.loads(printed("history", SHOP, "--json")) == get(server, "versions", id=SHOP).json()
    compared = get(server, "changes", id=SHOP, old=1, format="markdown")
    assert printed("history", SHOP, "1", "3", "--format", "markdown") == compared.text
    assert (
        printed("table", "--format", "csv").encode() == get(server, "table", format="csv").content
    )
    second = run("serve", "--state", state)
    assert (second.returncode, "another `serve`" in second.stderr) == (2, True)


def test_a_table_of_files_goes_on_past_a_bad_one():
    names = ["terms-old.md", "missing.md", "terms-new.md"]
    done = run("table", *names, "--json", cwd=EXAMPLES)
    old, new = json.loads(done.stdout)["vendors"]
    assert (done.returncode, old["vendor"], new["vendor"]) == (1, names[0], names[2])
    assert old["cells"]["trains-ai"]["text"] == "not found"
    assert "We may use your content to train AI models." in new["cells"]["trains-ai"]["text"]


def test_a_misspelt_vendor_is_an_error(server, state):
    done = run("table", "--state", state, "--vendor", "SHOP.test", "--vendor", "shopp")
    assert (done.returncode, "no vendor 'shopp'" in done.stderr) == (2, True)


def test_a_deleted_history_is_gone_and_a_watched_page_starts_anew(website, serve, tmp_path):
    website.pages, id = {"/terms": page(TERMS)}, f"{website.url}/terms"
    path = sources(tmp_path, terms=[id])
    server = serve(path)
    results(server, "summary", 1)
    website.pages["/terms"] = page(TERMS.replace("30 days", "7 days"))
    results(server, "changes", 1)
    server.http.post("/v1/documents", json={"id": "kept", "text": OLD})
    assert "another `serve`" in run("history", id, "--delete", "--sources", path).stderr
    server.terminate()

    assert "2 versions" in run("history", id, "--delete", "--sources", path).stderr
    server = serve(path)
    assert [each["id"] for each in results(server, "summary", 2)] == ["kept", id]
    assert results(server, "changes") == []
    for each in (id, "kept"):
        assert len(get(server, "versions", id=each).json()["versions"]) == 1
