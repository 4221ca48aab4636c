"""The cost of awkward inputs, at the limit of size and at a tenth of it. For Linux.

    python benchmarks/costs.py [PATTERN] [--share 0.1]

Each runs in a process of its own, with the models loaded. Where another limit refuses it, the
largest size that is taken is timed against its tenth. "held" is the longest that other threads,
such as a server's other requests, had to wait. The exit status is 1 if any misses.
"""

import argparse
import multiprocessing
import os
import re
import resource
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import common  # noqa: F401
from family import children_of, cpu_of_running

import gistline
from gistline.errors import TooLargeError
from gistline.limits import LARGEST_FILE, LONGEST_REFERENCE, LONGEST_TEXT
from gistline.ranking.methods import METHODS
from gistline.reading.files import scan
from gistline.reading.intake import admit
from gistline.reading.markup import described
from gistline_services.process import compile_all
from support import shapes
from support.texts import ARTICLE, REFERENCE

MOST_GROWTH, MOST_MEGABYTES = 15, 1000
_TOO_SHORT_TO_TIME = 0.05  # Seconds.
_GIVE_UP_BYTES = 5 << 30
_LADDER = (0.005, 0.02, 0.05, 0.1, 0.2, 0.5)  # Shares of the limit.


class Cost(NamedTuple):
    seconds: float  # Of CPU.
    held: float
    megabytes: float
    outcome: str


def cases(folder):
    """Yield each name, the largest size, and what prepares the work for a size."""
    for name, make in shapes.TEXT.items():
        yield f"text: {name}", LONGEST_TEXT, partial(summarizing, make, "text")
    for name, make in shapes.MARKDOWN.items():
        yield f"Markdown: {name}", LONGEST_TEXT, partial(summarizing, make, "markdown")
    for name, make in shapes.HTML.items():
        yield f"HTML: {name}", LONGEST_TEXT, partial(summarizing, make, "html")
    for name, make in shapes.FILES.items():
        yield f"file: {name}", LARGEST_FILE, partial(reading, make, folder / name)
    for method in METHODS:
        for name in ("prose", "short lines", "distinct words", "ideographs"):
            yield f"{method}: {name}", LONGEST_TEXT, partial(ranking, shapes.TEXT[name], method)
    for name, make in shapes.VERSIONS.items():
        yield f"compare: {name}", LONGEST_TEXT, partial(comparing, make)
    for name in ("prose", "one letter a line", "one word", "distinct words", "blank lines"):
        yield f"evaluate: {name}", LONGEST_TEXT, partial(evaluating, shapes.TEXT[name], False)
        yield (
            f"evaluate: {name}, in both",
            LONGEST_TEXT,
            partial(evaluating, shapes.TEXT[name], True),
        )


def summarizing(make, format, size):
    text = make(size)
    documents = [gistline.Document(text, format, kind=kind) for kind in ("news", "terms")]
    return lambda: [
        gistline.summarize(each) for each in documents[: 1 if format == "markdown" else 2]
    ]


def reading(make, path, size):
    content = make(size)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def work():
        for entry in scan(path):  # As `gistline.read` does, but keeping no list.
            if isinstance(entry, Exception):
                raise entry
            admit(described(entry) if entry.format == "html" else entry)

    return work


def ranking(make, method, size):
    """Ask for every sentence."""
    keywords = {"method": method, "sentences": 10**9, "reference": REFERENCE}
    return partial(gistline.summarize, make(size), **keywords)


def comparing(make, size):
    return partial(gistline.compare, *make(size))


def evaluating(make, in_both, size):
    reference = make(LONGEST_REFERENCE) if in_both else REFERENCE
    summary = replace(gistline.summarize(ARTICLE), text=make(size), reference=reference)
    return partial(gistline.evaluate, summary)


def measure(prepare, size, patience):
    def run():
        resource.setrlimit(resource.RLIMIT_AS, (_GIVE_UP_BYTES,) * 2)
        work, outcome = prepare(size), "done"
        Path("/proc/self/clear_refs").write_text("5")  # Forgets the peak of preparing.
        started = _cpu()
        resource.setrlimit(resource.RLIMIT_CPU, (int(started + patience + 1),) * 2)
        waits = [0.0]
        Thread(target=_record_waits, args=(waits,), daemon=True).start()
        try:
            work()
        except gistline.InputError as error:
            verdict = "too large" if isinstance(error, TooLargeError) else "refused"
            outcome = f"{verdict}: {str(error).rpartition(': ')[2]}"
        except Exception as error:
            outcome = f"FAILED: {error!r}"
        sending.send(Cost(_cpu() - started, max(waits), _megabytes(), outcome[:90]))

    receiving, sending = multiprocessing.Pipe(False)
    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    process.join()
    return (
        receiving.recv()
        if receiving.poll()
        else Cost(patience, 0, 0, "FAILED: gave up, or crashed")
    )


def _record_waits(waits):
    while True:
        before = time.process_time()
        time.sleep(0.02)
        waits.append(time.process_time() - before)


def _cpu():
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    return cpu_of_running(os.getpid()) + ended.ru_utime + ended.ru_stime


def _megabytes():
    """Add the peaks of this process and of the one that it reads files in."""
    own, *others = (
        int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
        for pid in ("self", *children_of(os.getpid()))
    )
    ended = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return (own + max([ended, *others])) * 1024 / 1e6


def judge(name, limit, cost_at):
    """Print one shape's row, and return whether it misses."""
    costs = {limit: cost_at(limit)}
    size = limit
    if costs[limit].outcome.startswith("too large"):
        for rung in (int(limit * share) for share in _LADDER):
            costs[rung] = cost_at(rung)
            if costs[rung].outcome.startswith("too large"):
                break
            size = rung
    whole, tenth = costs[size], costs.setdefault(size // 10, cost_at(size // 10))
    growth = whole.seconds / max(tenth.seconds, _TOO_SHORT_TO_TIME)
    longest, held, peak = (max(each[at] for each in costs.values()) for at in range(3))
    has_failed = any("FAILED" in each.outcome for each in costs.values())
    is_miss = growth > MOST_GROWTH or peak > MOST_MEGABYTES or has_failed
    print(
        f"{name:42} {size:10,} {whole.seconds:7.2f} {growth:6.1f} {longest:7.2f} {held:5.2f} "
        f"{peak:5.0f} {'MISS ' * is_miss}{costs[limit].outcome}",
        flush=True,
    )
    return is_miss


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="of the names to run")
    parser.add_argument("--share", type=float, default=1, help="of the limits, for a quick run")
    parser.add_argument("--patience", type=float, default=180, help="CPU seconds for one input")
    options = parser.parse_args()
    compile_all()
    for format in ("markdown", "html"):  # Imports are no part of the cost.
        gistline.summarize(gistline.Document(ARTICLE, format))
    misses = 0
    print(f"{'':42} {'size':>10} seconds growth longest  held    MB at the limit")
    with tempfile.TemporaryDirectory() as folder:
        for name, limit, prepare in cases(Path(folder)):
            if re.search(options.pattern, name):
                cost_at = cache(partial(measure, prepare, patience=options.patience))
                misses += judge(name, int(limit * options.share), cost_at)
    sys.exit(misses > 0)


if __name__ == "__main__":
    main()
