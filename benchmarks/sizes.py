"""Each method and feature, through each interface, on four sizes of document.

Figures are milliseconds for one document: of CPU, but wall time from a cold start for the command.
"""

import json
import tempfile
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median

import peers
from common import cpu_of, local_cluster, seconds_each, wall_seconds

import gistline
from gistline.ranking.methods import METHODS
from support.cluster import STAGES
from support.processes import run

JOBS = [*METHODS, "evaluate", "changes"]
PARAGRAPH, CONTRACT, LONGEST = 500, 40_000, 1_500_000  # Characters.
_EDIT_EVERY = 2000  # Characters.
_serial = count()


def measure(articles, contracts):
    long = [each.text[:CONTRACT] for each in contracts if len(each.text) >= CONTRACT]
    long = list(islice(cycle(long), 20))
    samples = {
        "paragraph": [each.text[:PARAGRAPH] for each in articles[:200]],
        "article": [each.text for each in articles[:100]],
        "contract": long,
        "ten times": ["\n\n".join(long[:10]), "\n\n".join(long[10:])],
    }
    reference = articles[0].reference
    peer = {size: seconds_each(peers.summa, texts[:20]) for size, texts in samples.items()}
    print("summa:", ", ".join(f"{size} {1e3 * each:,.1f}" for size, each in peer.items()))
    table("library", partial(by_library, reference), samples)
    table("command", partial(by_command, reference), samples)
    with local_cluster() as (_, cluster):
        server = cluster.start("serve", kafka="").ready()
        table("HTTP", partial(by_http, server, reference), samples)
        services = {name: cluster.service(name).ready() for name in (*STAGES, "changes")}
        table("Kafka", partial(by_kafka, cluster, services, reference), samples)
    growth(" ".join(" ".join(each.text for each in contracts).split()), reference)


def table(interface, seconds, samples):
    print(f"\n{interface:10}", *(f"{size:>10}" for size in samples), "    growth")
    for job in JOBS:
        times = [1e3 * seconds(job, texts) for texts in samples.values()]
        print(f"{job:10}", *(f"{each:10,.2f}" for each in times), f"{times[3] / times[2]:9.1f}×")


def growth(text, reference):
    """Time one very long paragraph against its own tenths."""
    whole = text[:LONGEST]
    tenths = [whole[len(whole) * at // 10 : len(whole) * (at + 1) // 10] for at in range(10)]
    print(f"\n{len(whole):,} characters as one paragraph, by the library")
    for job in JOBS:
        part, all_of_it = (by_library(reference, job, texts) for texts in (tenths, [whole]))
        print(f"{job:10} {1e3 * all_of_it:10,.1f} {all_of_it / part:9.1f}× a tenth")


def edited(text):
    pieces = (text[at : at + _EDIT_EVERY] for at in range(0, len(text), _EDIT_EVERY))
    return "".join(piece.replace(" to ", " never to ", 1) for piece in pieces)


def document(job, text, reference):
    """The job `evaluate` makes the default summary, and then measures it."""
    reads_reference = job == "evaluate" or METHODS[job].reads_reference
    return {
        "text": text,
        "method": None if job == "evaluate" else job,
        "reference": reference if reads_reference else None,
    }


def by_library(reference, job, texts):
    def once(text):
        if job == "changes":
            return gistline.compare(text, edited(text))
        summary = gistline.summarize(**document(job, text, reference))
        return gistline.evaluate(summary) if job == "evaluate" else summary

    return median(seconds_each(once, texts) for _ in range(5))


def by_command(reference, job, texts):
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old.jsonl"), Path(folder, "new.jsonl")
        if job == "changes":
            old.write_text(json.dumps({"text": texts[0]}))
            new.write_text(json.dumps({"text": edited(texts[0])}))
            arguments = ["changes", old, new]
        else:
            new.write_text(json.dumps(document(job, texts[0], reference)))
            arguments = ["summarize", new, *["--evaluate"] * (job == "evaluate")]
        return wall_seconds(lambda: run(*arguments).check_returncode())


def by_http(server, reference, job, texts):
    def post(path, body):
        return server.http.post(f"/v1/{path}", json=body).raise_for_status().json()

    def once(text):
        if job == "changes":
            return post("changes", {"old": text, "new": edited(text)})
        summary = post("summaries", document(job, text, reference))
        return post("evaluations", summary) if job == "evaluate" else summary

    return median(seconds_each(once, texts, partial(cpu_of, server)) for _ in range(3))


def by_kafka(cluster, services, reference, job, texts):
    """Count the services that the job needs. For `changes`, they read both versions."""
    names = {"changes": ["ingest", "changes"], "evaluate": STAGES}.get(job, STAGES[:3])
    messages = []
    for text in texts * 3:
        versions = [{"text": text}, {"text": edited(text)}] if job == "changes" else None
        key = {"id": str(next(_serial))}
        messages += [own | key for own in versions or [document(job, text, reference)]]
    before = sum(cpu_of(services[name]) for name in names)
    cluster.send(messages)
    cluster.settle(*services)
    return (sum(cpu_of(services[name]) for name in names) - before) / (3 * len(texts))
