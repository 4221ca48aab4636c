"""How well and how fast pages are read: extraction.py NEWS_PAGES FOLDER

NEWS_PAGES is JSON Lines, packed by xz, with each page's `url`, its HTML as `text`, and `expected`.
In FOLDER, news/ and terms/html/ hold more pages, each NAME.html beside NAME.expected.txt or .md.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from statistics import fmean, median

from common import seconds_each
lazy import trafilatura

import gistline
from gistline import Document
from gistline.training.rows import rows_in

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


def saved_pages(folder, *, once=False):
    for expected in sorted(folder.glob("*.expected.*")):
        [page] = gistline.read(folder / f"{expected.name.partition('.expected')[0]}.html")
        yield score(page.id, page, plain_text(gistline.read(expected)[0]), once=once)


def speed(pages):
    works = {
        "trafilatura's extraction": trafilatura.extract,
        "HTML to summary": lambda html: gistline.summarize(Document(html, "html")),
    }
    rounds = [[seconds_each(work, pages) for work in works.values()] for _ in range(ROUNDS)]
    for name, times in zip(works, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {1e3 * median(times):.2f} ms a page")
    print(f"ratio: {median(theirs / ours for theirs, ours in rounds):.1f}")


if __name__ == "__main__":
    rows = list(rows_in(Path(sys.argv[1])))
    show("news", [score(r["url"], Document(r["text"], "html"), r["expected"]) for r in rows])
    show("other news", list(saved_pages(Path(sys.argv[2], "news"))))
    show("terms", list(saved_pages(Path(sys.argv[2], "terms/html"), once=True)))
    speed([row["text"] for row in rows])
