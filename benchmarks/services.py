"""Kafka and HTTP beside summa's bare function, and a check that Kafka's results are right."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from statistics import median

import numpy as np
import peers
from common import cpu_of, local_cluster, megabytes_of, seconds_each
from library import report

import gistline
from support.cluster import STAGES
from support.load import Load
from support.processes import eventually

BACKLOG = 10_000
ROUNDS = 5


def measure(articles, _):
    texts = [article.text for article in articles]
    with local_cluster() as (_, cluster):
        services = [cluster.service(name, partitions=6).ready() for name in STAGES]
        check_results(cluster, articles)
        measure_throughput(cluster, services, texts)
        measure_latency(cluster, texts)
        measure_replicas(cluster, services[STAGES.index("rank")], texts)
        measure_http(cluster, texts)


def check_results(cluster, articles):
    cluster.send(
        [{"id": each.id, "text": each.text, "reference": each.reference} for each in articles]
    )
    cluster.settle(*STAGES)
    documents = [
        gistline.Document(each.text, id=each.id, reference=each.reference) for each in articles
    ]
    summaries = list(gistline.summarize_many(documents))
    for topic, expected in [
        ("summaries", summaries),
        ("evaluations", map(gistline.evaluate, summaries)),
    ]:
        received = [{**message, "origin": None} for message in cluster.messages(topic)]
        by_id = {message["id"]: message for message in received}
        equal = sum(by_id.get(message.id) == asdict(message) for message in expected)
        print(
            f"{topic}: {len(received)} messages, {len(by_id)} ids, {equal} equal to the library's"
        )


def cpu_for_a_document(cluster, services, texts):
    before = sum(map(cpu_of, services))
    cluster.send({"id": str(n), "text": texts[n % len(texts)]} for n in range(BACKLOG))
    cluster.settle(*STAGES)
    return (sum(map(cpu_of, services)) - before) / BACKLOG


def measure_throughput(cluster, services, texts):
    ours = {"four services": partial(cpu_for_a_document, cluster, services, texts)}
    report("summa", partial(seconds_each, peers.summa, texts), ours, ROUNDS)
    print(f"largest service: {max(map(megabytes_of, services)):.0f} MB")


def measure_replicas(cluster, first, texts):
    alone = median(cpu_for_a_document(cluster, [first], texts) for _ in range(3))
    pair = [first, cluster.service("rank").ready()]
    eventually(lambda: all("has 3 partitions" in replica.log for replica in pair))
    both = median(cpu_for_a_document(cluster, pair, texts) for _ in range(3))
    print(f"rank: {1e6 * alone:.0f} µs a document, and {both / alone - 1:+.0%} with two replicas")


def measure_latency(cluster, texts):
    with Load(
        cluster, 200, 4000, lambda n: {"id": f"paced-{n}", "text": texts[n % len(texts)]}
    ) as load:
        load.join()
    cluster.settle(*STAGES)
    sent, done = (
        {r.key(): r.timestamp()[1] for r in cluster.records(topic) if r.key().startswith(b"paced")}
        for topic in ("documents", "summaries")
    )
    # In the first second, the wait is for our own sender to connect.
    steady = min(sent.values()) + 1000
    waits = [done[key] - time for key, time in sent.items() if time >= steady]
    middle, worst = np.percentile(waits, [50, 99])
    print(f"document to summary at 200 a second: median {middle:.0f} ms, p99 {worst:.0f} ms")


def measure_http(cluster, texts):
    server = cluster.start("serve", kafka="").ready()

    def post(text):
        server.http.post("/v1/summaries", json={"text": text}).raise_for_status()

    def cpu_for_a_request():
        before = cpu_of(server)
        with ThreadPoolExecutor(16) as clients:
            count = len(list(clients.map(post, texts * 10)))
        return (cpu_of(server) - before) / count

    ours = {"HTTP, 16 clients": cpu_for_a_request}
    report("summa", partial(seconds_each, peers.summa, texts), ours, ROUNDS)
    print(f"the gateway: {megabytes_of(server):.0f} MB")
