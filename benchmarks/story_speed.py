"""The stories' speed and memory, with 10,000 and with 100,000 articles in open stories.

python benchmarks/story_speed.py DATA/news/train.jsonl.gz [ARTICLES]
"""

import heapq
import random
import resource
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path

from common import cpu_seconds

from gistline import Document, wire
from gistline.batches import batched
from gistline.library import size_of
from gistline.memory import Scratch, apply
from gistline.pipeline.model import load_model
from gistline.pipeline.rehearsal import rehearse
from gistline.pipeline.runner import run
from gistline.pipeline.stages import Setup
from gistline.pipeline.table import MEMBERS, STORIES, leading_to
from gistline.training.rows import rows_in

STAGES = leading_to(["stories"])
MEASURED = 2000  # Articles, at each size.
SPREAD = 500  # Stories, over whose starts the reports of one are spread.


def reports_of(name, text, chance):
    """An article, a reprint, and two retellings that each lack a fifth of its words."""
    words = text.split(" ")
    texts = [text, f"LONDON (Wire) - {text}"]
    texts += [" ".join(word for word in words if chance.random() < 0.8) for _ in range(2)]
    return [
        Document(
            each,
            id=f"https://news.example.org/{name}/{number}",
            title=" ".join(each.split()[3:13]),
            source=f"Outlet {chance.randrange(50)}",
            published_at="2026-03-02T08:00:00Z",
            kind="news",
        )
        for number, each in enumerate(texts)
    ]


def stream(rows):
    chance, waiting = random.Random(0), []
    for number, row in enumerate(rows):
        for report in reports_of(row["id"], row["text"], chance):
            heapq.heappush(waiting, (number + SPREAD * chance.random(), report.id, report))
        while waiting[0][0] < number:
            yield heapq.heappop(waiting)[2]
    yield from (report for _, _, report in sorted(waiting))


def main(path, most="100000"):
    rehearse(["stories"], [])
    setup, memory, rows, count = Setup(load_model()), Scratch(), rows_in(Path(path)), 0
    timed, documents = list(islice(rows, MEASURED // 2)), stream(rows)  # Alike at both sizes.

    def feed(own):
        """From plain text to each article's message, with its digest, and the memory's record."""
        for batch in batched(own, size_of):
            done = run(STAGES, batch, setup, lambda _: memory)
            assert not done.errors, done.errors
            apply(done.writes[MEMBERS], memory)
            for story in done.batches[STORIES]:
                wire.encode(story)

    for turn, size in enumerate((int(most) // 10, int(most))):
        feed(islice(documents, size - count))
        sample, count = list(stream(timed[turn::2])), size + MEASURED
        seconds = cpu_seconds(lambda sample=sample: feed(sample))
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"from {size:,} articles: {len(sample) / seconds:,.0f} a CPU second, each of "
            f"{sum(map(size_of, sample)) / len(sample):,.0f} characters; {megabytes:,.0f} MB at "
            f"most, with the memory's {sum(map(len, memory.values())) / 2**20:,.0f}; "
            f"{setup.newsroom.counts()}"
        )

    crowd = [replace(sample[0], id=str(n), text=f"{n} {sample[0].text}") for n in range(MEASURED)]
    print(
        f"reprints of one article: {MEASURED / cpu_seconds(lambda: feed(crowd)):,.0f} a CPU second"
    )
    setup = replace(setup)
    print(f"building the index anew: {cpu_seconds(lambda: feed(sample[:1])):.1f} CPU seconds")


if __name__ == "__main__":
    main(*sys.argv[1:])
