"""The command, in wall time: from a cold start beside its peers, and on a large job."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from statistics import median

import peers
from common import wall_seconds

import gistline
import gistline_services
from support.processes import GISTLINE

ROUNDS = 7
LARGE_JOB = 40_000  # Articles.


def measure(articles, contracts):
    from_a_cold_start(articles[0].text)
    for kind, document in (("news", articles[0]), ("terms", contracts[0])):
        with tempfile.TemporaryDirectory() as empty:
            first = summarize(document.text, env=os.environ | {"NUMBA_CACHE_DIR": empty})
        print(f"the first run ever, on {kind}: {first:.1f} s")
    large_job([article.text for article in articles])


def timed(command, text, **keywords):
    run = partial(subprocess.run, input=text.encode(), capture_output=True, check=True)
    return wall_seconds(lambda: run(command, **keywords))


def summarize(text, *options, **keywords):
    return timed([*GISTLINE, "summarize", "-", *options], text, **keywords)


def from_a_cold_start(text):
    for package in (gistline, gistline_services):  # As pip has done for the peers.
        compileall.compile_dir(package.__path__[0], quiet=1)
    runs = {"gistline": partial(summarize, text)}
    for name in ("summa", "sumy_textrank"):
        runs[name] = partial(timed, [sys.executable, peers.__file__, name], text)
    rounds = [{name: run() for name, run in runs.items()} for _ in range(ROUNDS)]
    for name in runs:
        print(f"one article by {name}: {median(times[name] for times in rounds):.2f} s")


def large_job(texts):
    lines = "\n".join(json.dumps({"text": texts[at % len(texts)]}) for at in range(LARGE_JOB))
    cores = os.sched_getaffinity(0)
    one = summarize(lines, "--json", preexec_fn=lambda: os.sched_setaffinity(0, {min(cores)}))
    every = summarize(lines, "--json")
    print(f"{LARGE_JOB:,} articles: {one:.1f} s on one core, {every:.1f} s on {len(cores)}")
