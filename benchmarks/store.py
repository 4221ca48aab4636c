"""How long requests take with a million results and 50,000 versions stored: store.py STATE

A state file that is missing is filled first, with 2 GB. Afterwards its oldest news is expired.
"""

import sqlite3
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import cpu_of, wall_seconds

import gistline
from gistline.messages import Document, Origin, Sentences, revision_of
from gistline.pipeline import table
from gistline_services.store.database import open_state
from gistline_services.store.filing import FILERS, Arrival, Store
from gistline_services.store.times import as_text
from support.processes import Daemon
from support.texts import ARTICLE, TERMS

# An article gives two results, and a version three. One document has a tenth of the versions.
ARTICLES, VERSIONS, DOCUMENTS = 425_000, 50_000, 1000
DAY, DAYS = 24 * 3600, 29
COMMON = ["the", "of", "and", "said"]
VOCABULARY = np.array([*COMMON, *(f"w{rank}x" for rank in range(len(COMMON), 100_000))], object)
WORDS = 70  # In a summary, drawn by Zipf's law.


def outputs(chance):
    """Yield each document's messages, with their topics."""
    news, terms = gistline.summarize(ARTICLE), gistline.summarize(TERMS)
    measures, report = gistline.evaluate(news), gistline.compare(TERMS, TERMS.replace("30", "7"))
    shares = np.cumsum(1 / np.arange(1, len(VOCABULARY) + 1))
    for at in chance.permutation(ARTICLES + VERSIONS):
        if at < ARTICLES:
            text = " ".join(VOCABULARY[np.searchsorted(shares, chance.random(WORDS) * shares[-1])])
            own = {"id": f"article {at}", "source": f"outlet {at % 20}" if at % 10_000 else "rare"}
            yield [
                (table.SUMMARIES, replace(news, text=text, **own)),
                (table.EVALUATIONS, replace(measures, **own)),
            ]
            continue
        number, text = at // 10 % DOCUMENTS if at % 10 else 0, TERMS.replace("30", str(at))
        own = {"id": f"https://vendor{number // 4}.test/{number}", "revision": revision_of(text)}
        severity = "minor" if at % 1000 else "major"
        document = Document(text, kind="terms")
        yield [
            (table.SENTENCES, Sentences(**own, origin=None, document=document, spans=[])),
            (table.SUMMARIES, replace(terms, **own)),
            (table.EVALUATIONS, replace(measures, kind="terms", **own)),
            (table.CHANGES, replace(report, severity=severity, **own)),
        ]


def fill(path):
    open_state(path).close()
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000")
        store, start = Store(database, 30 * DAY), time.time() - DAYS * DAY
        for at, messages in enumerate(outputs(np.random.default_rng(1))):
            when = start + at * DAYS * DAY / (ARTICLES + VERSIONS)
            for topic, message in messages:
                arrival = Arrival(message.id, message, Origin(0, at, int(when * 1000)))
                FILERS[topic].file(store, arrival)
            if at % 2000 == 0:
                database.commit()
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
    for title, days in [("At rest", 30), ("While a third of the news expires", 20)]:
        with Daemon(
            ["serve", "--state", state], state.parent, {"GISTLINE_KEEP_DAYS": str(days)}
        ) as server:
            print(f"{title}, {state.stat().st_size / 1e9:.1f} GB")
            measure(server.ready(), 5)
