"""How long requests take with a million results and 50,000 versions stored: store.py STATE

A state file that is missing is filled first, with 2 GB. News is expired in a copy of it.
"""

import shutil
import sqlite3
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from common import cpu_of, wall_seconds

import gistline
from gistline.messages import (
    DigestSentence,
    Document,
    Member,
    Origin,
    Sentences,
    SourceHealth,
    Story,
    revision_of,
)
from gistline.pipeline import table
from gistline_services.store.database import open_state
from gistline_services.store.filing import FILERS, Arrival, Store
from gistline_services.store.times import as_text
from support.processes import Daemon
from support.texts import ARTICLE, TERMS

# An article gives two results, a story one, and a version three.
STORIES, ARTICLES, VERSIONS = 150_000, 350_000, 50_000
DOCUMENTS, FEEDS = 1000, 200  # Each is a source. One document has a tenth of the versions.
LAST_STORIES = [100, 1000, 30]  # Their sizes. The others are small.
DAY, DAYS = 24 * 3600, 29
COMMON = ["the", "of", "and", "said"]
VOCABULARY = np.array([*COMMON, *(f"w{rank}x" for rank in range(len(COMMON), 100_000))], object)
SHARES = np.cumsum(1 / np.arange(1, len(VOCABULARY) + 1))


def words(chance, count):
    """Draw them by Zipf's law."""
    return " ".join(VOCABULARY[np.searchsorted(SHARES, chance.random(count) * SHARES[-1])])


def terms_id(number):
    return f"https://vendor{number // 4}.test/{number}"


def news_outputs(chance):
    """Yield each story's messages, after its articles', with their topics."""
    summary = gistline.summarize(ARTICLE)
    measures, small, first = gistline.evaluate(summary), STORIES - len(LAST_STORIES), 0
    sizes = 1 + chance.multinomial(ARTICLES - small - sum(LAST_STORIES), [1 / small] * small)
    for number, size in enumerate([*sizes, *LAST_STORIES]):
        messages, members = [], []
        for at in range(first, first := first + size):
            own = {
                "id": f"article {at}",
                "source": f"outlet {at % FEEDS}" if at % 10**4 else "rare",
            }
            text, title, url = words(chance, 70), words(chance, 9), f"https://news.test/{at}"
            members.append(Member(own["id"], summary.revision, title, own["source"], url, None))
            messages += [
                (table.SUMMARIES, replace(summary, text=text, title=title, url=url, **own)),
                (table.EVALUATIONS, replace(measures, **own)),
            ]
        lines = [DigestSentence(members[at % size].id, words(chance, 25), 0, 0) for at in range(4)]
        text = "\n".join(line.text for line in lines)
        story = Story(
            id=f"story{number}",
            title=title,
            text=text,
            sentences=lines,
            members=members,
            origin=None,
        )
        yield [*messages, (table.STORIES, story)]


def terms_outputs(chance):
    """Yield each version's messages, with their topics."""
    summary, report = gistline.summarize(TERMS), gistline.compare(TERMS, TERMS.replace("30", "7"))
    measures = gistline.evaluate(summary)
    for at in chance.permutation(VERSIONS) + 100:
        number, text = at // 10 % DOCUMENTS if at % 10 else 0, TERMS.replace("30", str(at))
        own = {"id": terms_id(number), "revision": revision_of(text)}
        severity = "minor" if at % 1000 else "major"
        document = Document(text, kind="terms")
        yield [
            (table.SENTENCES, Sentences(**own, origin=None, document=document, spans=[])),
            (table.SUMMARIES, replace(summary, **own)),
            (table.EVALUATIONS, replace(measures, **own)),
            (table.CHANGES, replace(report, severity=severity, **own)),
        ]


def sources():
    """One in fifty is down. None turns stale, however long the file is kept."""
    now = as_text(time.time())
    polled = {"every_seconds": 365 * DAY, "last_poll": now, "last_change": now}
    down = {"state": "down", "down_since": now, "last_error": "the server answered 404 Not Found"}
    for at in range(DOCUMENTS + FEEDS):
        id, kind = (terms_id(at), "terms") if at < DOCUMENTS else (f"https://{at}.test", "feed")
        name = id if kind == "terms" else f"outlet {at % FEEDS}"
        state = {"state": "up", "last_success": now} if at % 50 else down
        vendor = id.split("/")[2]
        yield SourceHealth(id=id, name=name, kind=kind, vendor=vendor, **polled, **state)


def fill(path):
    open_state(path).close()
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000")
        store, start = Store(database, 30 * DAY), time.time() - DAYS * DAY
        chance = np.random.default_rng(1)
        news, terms = news_outputs(chance), terms_outputs(chance)
        for at, is_news in enumerate(chance.permutation(STORIES + VERSIONS) < STORIES):
            when = start + at * DAYS * DAY / (STORIES + VERSIONS)
            for topic, message in next(news if is_news else terms):
                arrival = Arrival(message.id, message, Origin(0, at, int(when * 1000)))
                FILERS[topic].file(store, arrival)
            if at % 2000 == 0:
                database.commit()
        for health in sources():
            store.sources.put(health.id, health, is_own=False)
        database.commit()


def requests():
    week = f"since={as_text(time.time() - 14 * DAY)}&until={as_text(time.time() - 7 * DAY)}"
    filters = ["", "kind=news", "source=rare", "id=article 5", "severity=major", week]
    filters += ["kind=news&type=changes", "source=outlet 1&kind=terms"]  # Common, but never both.
    for group, words in [
        ("list", [""]),
        ("search", ["w99000x", "the", "the of and said", "absent"]),
    ]:
        for query in (f"q={each}&{more}".rstrip("&") for each in words for more in filters):
            yield from ((group, f"results?{query}&order={order}") for order in ("oldest", "newest"))
    yield "search", "results?q=the&type=evaluation"
    yield from (("list", path) for path in ("stories", "sources"))
    yield "history", "terms"
    yield "history", "changes.atom"
    for id in ("https://vendor0.test/0", "https://vendor1.test/5"):
        yield from (
            ("history", f"{path}?id={id}") for path in ("versions", "versions/7", "changes")
        )


def measure(server, repeats):
    """Give the client's wait, and the server's CPU time, which other jobs don't lengthen."""

    def milliseconds(path):
        used = cpu_of(server)
        waited = wall_seconds(lambda: server.http.get(f"/v1/{path}").raise_for_status())
        return 1000 * waited, 1000 * (cpu_of(server) - used)

    groups = {}
    for group, path in requests():
        medians = np.median([milliseconds(path) for _ in range(repeats)], axis=0)
        groups.setdefault(group, []).append((*medians, path))
    for group, timed in groups.items():
        print(f"  {group}, {len(timed)} kinds: median {sorted(timed)[len(timed) // 2][0]:.0f} ms")
        for waited, used, path in sorted(timed)[-3:]:
            print(f"    {waited:4.0f} ms, {used:4.0f} of CPU  {path}")


if __name__ == "__main__":
    state = Path(sys.argv[1]).resolve()
    if not state.exists():
        print(f"Filled in {wall_seconds(lambda: fill(state)):.0f} s")
    with TemporaryDirectory(dir=state.parent) as folder:
        copy = Path(shutil.copy(state, folder))
        for title, days in [("At rest", 30), ("While a third of the news expires", 20)]:
            keeping = {"GISTLINE_KEEP_DAYS": str(days)}
            with Daemon(["serve", "--state", copy], copy.parent, keeping) as server:
                print(f"{title}, {copy.stat().st_size / 1e9:.1f} GB")
                measure(server.ready(), 5)
