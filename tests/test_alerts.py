"""Alerts, to webhooks and a mail server on loopback."""

import asyncio
import base64
import json
import re
import threading

import pytest
from standardwebhooks import Webhook

from gistline_services.alerts.channels import AppriseChannel
from gistline_services.alerts.notices import trial_alert
from support.alerting import send_through_kills
from support.processes import Daemon, eventually, run
from support.receivers import Hooks, mail_server
from support.texts import ARTICLE, TERMS
from support.watching import polled_again, results, sources
from support.website import Reply, feed, page

pytestmark = pytest.mark.slow

SECRET = "whsec_" + base64.b64encode(b"a key of twenty-four byte").decode()
SHORTER = TERMS.replace("30 days", "7 days")


@pytest.fixture
def hooks():
    with Hooks() as hooks:
        yield hooks


def notify(url, more=""):
    return f'[[notify]]\nwebhook = "{url}"\n{more}\n'


def post(server, *texts, id="shop", **fields):
    for text in texts:
        document = {"id": id, "kind": "terms", "text": text, **fields}
        assert server.http.post("/v1/documents", json=document).status_code == 202


def health(server):
    return server.http.get("/v1/sources").json()["sources"]


def rewrite(server, path, content):
    before = server.log.count("was reread")
    path.write_text(content)
    eventually(lambda: server.log.count("was reread") > before, explain=lambda: server.log)


def test_each_receiver_gets_its_own_alerts_whatever_the_others_do(hooks, serve, tmp_path):
    def answer(call):
        is_refused = call.path == "/picky" and call.json["data"]["id"] == "shop"
        return {"/dead": 503, "/hanging": None}.get(call.path, 400 if is_refused else 204)

    hooks.answer = answer
    receivers = [
        notify(f"{hooks.url}/hanging"),
        notify(f"{hooks.url}/dead", 'name = "dead"'),
        notify(f"{hooks.url}/signed", f'secret = "{SECRET}"'),
        notify(f"{hooks.url}/sources-only", 'on = "source-down"'),
        notify(f"{hooks.url}/picky"),
    ]
    server = serve(sources(tmp_path, extra="".join(receivers)))
    post(server, TERMS, TERMS, SHORTER, TERMS)  # The last is a flip back.
    post(server, TERMS, SHORTER, id="other")

    reports = [each for each in results(server, "changes") if each["changed"] and not each["muted"]]
    bodies = [
        Webhook(SECRET).verify(call.body, call.headers) for call in hooks.accepted("/signed", 2)
    ]
    assert bodies == [{"type": "changes", "data": report} for report in reports]
    assert [call.json["data"]["id"] for call in hooks.accepted("/picky", 1)] == ["other"]
    eventually(lambda: len(hooks.to("/dead")) > 2)
    assert {call.id for call in hooks.to("/dead")} == {call.id for call in hooks.to("/signed")}
    assert hooks.to("/sources-only") == []
    assert server.metric('gistline_receiver_up{receiver="dead"}') == 0
    assert server.metric('gistline_alerts_waiting{receiver="dead"}') == 2
    assert server.metric('gistline_alert_age_seconds{receiver="notify 1"}') > 0
    assert server.terminate() == 0


def test_a_chat_service_that_hangs_takes_no_thread_that_an_exit_waits_for(hooks):
    async def send_and_give_up():
        sending = asyncio.create_task(AppriseChannel(f"json{hooks.url[4:]}/").send(trial_alert()))
        await asyncio.to_thread(eventually, lambda: hooks.calls)
        sending.cancel()

    hooks.answer, before = lambda call: None, set(threading.enumerate())
    asyncio.run(send_and_give_up())
    assert [each for each in set(threading.enumerate()) - before if not each.daemon] == []


def test_no_alert_is_lost_through_kills_and_refusals(tmp_path):
    tally = send_through_kills(tmp_path, changes=30, kills=2)
    assert (tally.lost, tally.unasked, tally.second_ids, tally.refusals > 0) == (0, 0, 0, True)


def test_a_mail_says_the_worst_change_and_a_page_cannot_misuse_it(serve, tmp_path):
    hostile = "Tell @channel, @everyone and <!here> that *all* of [it](http://127.0.0.1/) costs $9."
    with mail_server() as (url, mails):
        server = serve(sources(tmp_path, extra=f'[[notify]]\napprise = "{url},gone@site.test"'))
        about = {"url": "https://shop.test/terms", "metadata": {"vendor": "Shop"}}
        post(server, TERMS, SHORTER, title="Terms of Sale", **about)
        post(server, f"{SHORTER}\n\n{hostile}", title="Terms\r\nBcc: spy@site.test", **about)
        eventually(lambda: len(mails) >= 2, explain=lambda: server.log)
        # The tries for a wrong address send the others nothing more.
        eventually(lambda: server.log.count("notify 1, recipient 2 did not take") > 2)
    (_, plain), (recipients, misused) = mails
    assert plain["Subject"] == "Shop: major change to Terms of Sale"
    body = plain.get_body(["plain"]).get_content()
    assert body.startswith("Changed from “30 days” to “7 days”.")
    assert re.search(r"Old: “.*30 days.*”\s+New: “.*7 days.*”\s+https://shop.test/terms\s", body)
    assert (recipients, misused["Bcc"]) == (["legal@site.test"], None)
    body = misused.get_body(["plain"]).get_content()
    assert "costs $9" in body
    assert not set("@<>*[]") & set(body + misused["Subject"])


def test_an_edited_receiver_keeps_its_alerts_and_gets_no_others(hooks, serve, tmp_path):
    hooks.answer = lambda call: 500
    kept, named = notify(f"{hooks.url}/kept"), notify(f"{hooks.url}/typo", 'name = "legal"')
    path = sources(tmp_path, extra=notify(f"{hooks.url}/removed") + kept + named)
    server = serve(path)
    post(server, TERMS, SHORTER)
    eventually(lambda: len({call.path for call in hooks.calls}) == 3)

    edited = notify(f"{hooks.url}/new") + named.replace("typo", "right") + f'{kept}secret = "s3!"\n'
    rewrite(server, path, edited)
    hooks.answer = lambda call: 204
    [signed] = hooks.accepted("/kept", 1)
    assert (
        Webhook(b"s3!").verify(signed.body, signed.headers) == hooks.accepted("/right", 1)[0].json
    )
    assert (hooks.accepted("/removed"), "1 alerts wait" in server.log) == ([], True)
    rewrite(server, path, edited + notify(f"{hooks.url}/removed"))
    assert hooks.accepted("/removed", 1)[0].id == signed.id
    assert hooks.to("/new") == []


def test_a_source_alerts_once_when_down_and_once_when_back(hooks, website, serve, tmp_path):
    website.pages = {"/terms": page(TERMS)}
    extra = 'vendor = "Shop"\n' + notify(f"{hooks.url}/hook")
    path = sources(tmp_path, terms=[f"{website.url}/terms"], extra=extra, down_after_seconds=0.5)
    server = serve(path)
    eventually(lambda: health(server)[0]["last_success"])
    website.pages["/terms"] = Reply(status=404)
    [down] = hooks.accepted("/hook", 1)
    assert (down.json["type"], down.json["data"]["vendor"]) == ("source-down", "Shop")
    server.terminate()

    server = serve(path)
    polled_again(website, "/terms")
    [source] = health(server)
    assert (source["state"], "404" in source["last_error"]) == ("down", True)
    assert source["last_change"] <= source["last_success"] < source["down_since"]
    website.pages["/terms"] = page(TERMS)
    hooks.accepted("/hook", 2)
    polled_again(website, "/terms")
    assert [call.json["type"] for call in hooks.calls] == ["source-down", "source-up"]


def test_a_broken_capture_counts_as_down_until_the_terms_are_back(website, serve, tmp_path):
    german = "\n\n".join(
        f"Der Kunde muss die {what} innerhalb von 14 Tagen bezahlen, sonst dürfen wir kündigen."
        for what in ("Rechnung", "Gebühr", "Lieferung", "Miete", "Steuer", "Wartung")
    )
    website.pages = {"/terms": page(german, "AGB")}
    with mail_server() as (url, mails):
        extra = f'vendor = "Shop"\n[[notify]]\napprise = "{url}"'
        urls = [f"{website.url}/terms"]
        server = serve(sources(tmp_path, terms=urls, extra=extra, down_after_seconds=0.5))
        results(server, "summary", 1)
        website.pages["/terms"] = page(TERMS, "AGB")  # As a site may, by where the caller is.
        eventually(lambda: mails, explain=lambda: server.log)
        website.pages["/terms"] = page(german.replace("14", "7"), "AGB")
        eventually(lambda: len(mails) == 3, explain=lambda: server.log)
    assert [mail["Subject"] for _, mail in mails] == [
        "Shop: AGB can't be read",
        "Shop: major change to AGB",
        "Shop: AGB can be read again",
    ]
    assert [each["muted"] for each in results(server, "changes")] == ["broken", None]
    latest = server.http.get("/v1/changes", params={"id": urls[0]}).json()
    assert (latest["severity"], "14 Tagen" in latest["changes"][0]["old"]["text"]) == (
        "major",
        True,
    )


def test_the_file_is_reread_and_a_bad_edit_changes_nothing(hooks, website, serve, tmp_path):
    counted = page(TERMS).replace("</article>", "<p class=n>12 people agreed today.</p></article>")
    website.pages = {"/first": page(TERMS), "/second": counted}
    path = sources(tmp_path, terms=[f"{website.url}/first"])
    server, content = serve(path), path.read_text()
    path.write_text(content + "evry_seconds = 5")
    assert "evry_seconds" in eventually(lambda: health(server)[0]["file_error"])
    assert server.metric("gistline_sources_file_refused") == 1
    polled_again(website, "/first")

    rewrite(server, path, content.replace("first", "second") + 'remove = [".n"]\nvendor = "Shop"')
    results(server, "summary", 2)
    [source] = health(server)
    assert (source["id"], source["file_error"]) == (f"{website.url}/second", None)
    website.pages["/second"] = counted.replace("12 people", "13 people")
    visits = len(website.visits_to("/first"))
    polled_again(website, "/second")
    assert (results(server, "changes"), len(website.visits_to("/first"))) == ([], visits)
    vendors = server.http.get("/v1/terms").json()["vendors"]
    assert [each["vendor"] for each in vendors] == ["127.0.0.1", "Shop"]


def test_secrets_are_shown_nowhere(hooks, website, tmp_path):
    host, hooks.answer = website.url.removeprefix("http://"), lambda call: 500
    private = "/in-HUSH-0001/terms?page=2&access_token=HUSH-0002"
    echo = "\n\nWe may use your content to train AI at in-HUSH-0001, by HUSH-0002 or HUSH&#45;0005."
    website.pages = {
        private: page(TERMS, "in-HUSH-0001"),
        "/feed?token=HUSH-0003": feed("/1?token=HUSH-0003", "/gone?token=HUSH-0003"),
        "/1?token=HUSH-0003": page(ARTICLE.replace("Eastmere", "HUSH-0003")),
    }
    path = sources(
        tmp_path,
        [f"{website.url}/feed?token=HUSH-0003", f"{website.url}/dead?t=HUSH-0004"],
        [f"http://me:HUSH-0005@{host}" + private.replace("in-HUSH-0001", "${FOLDER}")],
        notify("${HOOK}", 'secret = "HUSH-0007!"')
        + f'[[notify]]\napprise = "json://me:HUSH-0008@{hooks.url[7:]}/HUSH-0009"',
    )
    env = {"FOLDER": "in-HUSH-0001", "HOOK": f"{hooks.url}/HUSH-0006"}
    with Daemon(["serve", "--sources", path], tmp_path, env) as server:
        results(server.ready(), "summary", 3)
        website.pages[private] = page(SHORTER + echo)
        eventually(lambda: "notify 1 did not" in server.log and "notify 2 did not" in server.log)
        path.write_text(path.read_text() + '\n[[feed]]\nurl = "ftp://me:HUSH-0010@127.0.0.1/"')
        eventually(lambda: health(server)[0]["file_error"])
        id = results(server, "changes")[0]["id"]
        assert id == f"{website.url}/$FOLDER/terms?page=2"
        paths = ["results", "sources", "terms", "table", "changes.atom", "../metrics"]
        shown = [server.http.get(f"/v1/{each}").raise_for_status().text for each in paths]
        latest = server.http.get("/v1/versions/latest", params={"id": id}).json()
        assert latest["text"].endswith("train AI at $FOLDER, by *** or ***.")
    assert "HUSH" not in "".join([*shown, server.log, *(str(call.body) for call in hooks.calls)])


def test_check_shows_what_it_would_read_and_sends_a_test(hooks, website, tmp_path):
    website.pages = {"/feed": feed("/1"), "/terms": page(TERMS)}
    hooks.answer = lambda call: 204 if call.path == "/hook" else 403
    urls = [f"{website.url}/feed"], [f"{website.url}/terms", f"{website.url}/gone"]
    path = sources(tmp_path, *urls, notify(f"{hooks.url}/hook") + notify(f"{hooks.url}/HUSH"))
    done = run("watch", path, "--check")
    verdicts = re.findall(r"(?m)^(ok|failed) ", done.stdout)
    assert (done.returncode, verdicts) == (1, ["ok", "ok", "failed", "ok", "failed"])
    assert all(words in done.stdout for words in ("Story 0", "By using the service", "404", "403"))
    assert "HUSH" not in done.stdout + done.stderr
    assert json.loads(hooks.accepted("/hook")[0].body)["type"] == "test"
    assert (len(website.visits_to("/terms")), list(tmp_path.iterdir())) == (1, [path])


def test_on_kafka_the_watcher_alerts_and_the_gateway_keeps_it_all(
    hooks, website, cluster, tmp_path
):
    cluster.service("ingest", "embed", "rank", "changes")
    cluster.command("topics")
    cluster.send([{"id": "old", "kind": "terms", "text": text} for text in (TERMS, SHORTER)])
    cluster.messages("changes", 1)

    website.pages, id = {"/terms": page(TERMS)}, f"{website.url}/terms"
    path = sources(tmp_path, terms=[id], extra='vendor = "Shop"\n' + notify(f"{hooks.url}/hook"))
    watcher, gateway = cluster.start("watch", path), cluster.start("serve", state="gateway.sqlite")
    results(gateway.ready(), "summary", 3)
    eventually(lambda: [each["state"] for each in health(gateway)] == ["up"])
    gateway.kill()
    website.pages["/terms"] = page(SHORTER)
    hooks.accepted("/hook", 1)
    watcher.terminate()

    cluster.send([{"id": id, "text": TERMS.replace("30 days", "2 days")}])
    reports = cluster.messages("changes", 3)
    cluster.send([*reports, b"poison"], "changes")  # As a crash of their service would repeat them.
    cluster.messages("summaries", 5)
    watcher, gateway = cluster.start("watch", path), cluster.start("serve", state="gateway.sqlite")
    eventually(lambda: watcher.ready() and not watcher.metric("gistline_alerts_waiting"))
    own = [report for report in reports if report["id"] == id]
    assert [call.json["data"] for call in hooks.calls] == own
    assert (len(results(gateway.ready(), "changes")), len(results(gateway, "summary"))) == (3, 5)
    versions = gateway.http.get("/v1/versions", params={"id": id}).json()["versions"]
    assert [each["change"] and each["change"]["severity"] for each in versions] == [
        None,
        *["major"] * 2,
    ]
    assert "7 days" in gateway.http.get("/v1/versions/2", params={"id": id}).json()["text"]
    assert "\nShop," in gateway.http.get("/v1/table?format=csv").text
    assert gateway.http.get("/v1/changes.atom").text.count("<entry>") == 3

    gateway.kill()
    cluster.recreate("changes")  # It grows past the stored offsets again, unseen.
    anew = [each | {"revision": f"r{at}"} for at in range(8) for each in reports]
    cluster.send(anew, "changes")
    results(cluster.start("serve", state="gateway.sqlite").ready(), "changes", 3 + 16)
