"""How well and how fast pages are read: extraction.py NEWS_PAGES TERMS_FOLDER

NEWS_PAGES is JSON Lines, packed by xz, with each page's `url`, its HTML as `text`, and `expected`.
The folder holds pages of terms, each NAME.html beside its NAME.expected.md.
"""

import json
import lzma
import re
import sys
import zlib
from collections import Counter
from pathlib import Path
from statistics import fmean, median
from urllib.parse import urlsplit

from common import seconds_each

import gistline
from gistline import Document

ROUNDS = 5


def plain_text(document):
    return gistline.summarize(document, method="lead", include_text=True).document_text


def four_grams(text):
    words = re.findall(r"\w+", text.lower())
    return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))


def score(name, page, expected, *, once=False):
    ours, wanted = four_grams(plain_text(page)), four_grams(expected)
    if once:  # Two of the expected texts have the whole page twice.
        ours, wanted = Counter(set(ours)), Counter(set(wanted))
    shared = (ours & wanted).total()
    recall, precision = shared / wanted.total(), shared / max(ours.total(), 1)
    if min(recall, precision) < 0.8:
        print(f"  {name}: recall {recall:.1%}, precision {precision:.1%}")
    return recall, precision


def show(name, scores):
    recall, precision = map(fmean, zip(*scores, strict=True))
    print(
        f"{name}: {len(scores)} pages, recall {recall:.2%} (least {min(scores)[0]:.1%}), "
        f"precision {precision:.2%}, F {2 * recall * precision / (recall + precision):.3f}"
    )


def is_held_out(row):
    return zlib.crc32(urlsplit(row["url"]).netloc.encode()) % 3 == 0


def news(rows):
    scores = [score(row["url"], Document(row["text"], "html"), row["expected"]) for row in rows]
    show("news", scores)
    show("news, held-out sites", [s for s, r in zip(scores, rows, strict=True) if is_held_out(r)])


def terms(folder):
    scores = []
    for expected in sorted(folder.glob("*.expected.md")):
        [page] = gistline.read(expected.with_name(expected.name.replace("expected.md", "html")))
        scores.append(score(page.id, page, plain_text(gistline.read(expected)[0]), once=True))
    show("terms", scores)


def speed(pages):
    import trafilatura

    works = {
        "trafilatura's extraction": trafilatura.extract,
        "HTML to summary": lambda html: gistline.summarize(Document(html, "html")),
    }
    rounds = [[seconds_each(work, pages) for work in works.values()] for _ in range(ROUNDS)]
    for name, times in zip(works, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {1e3 * median(times):.2f} ms a page")
    print(f"ratio: {median(theirs / ours for theirs, ours in rounds):.1f}")


if __name__ == "__main__":
    with lzma.open(sys.argv[1]) as lines:
        rows = [json.loads(line) for line in lines]
    news(rows)
    terms(Path(sys.argv[2]))
    speed([row["text"] for row in rows])
