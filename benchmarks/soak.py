"""100,000 documents through services and a broker that keep being killed: soak.py [DOCUMENTS]

Some are versions of terms. Replicas come and go meanwhile, and topics get more partitions.
Then a backlog, and one ten times larger, to compare the services' memory.
"""

import random
import re
import sys
import time
from collections import Counter
from pathlib import Path

from common import local_cluster, megabytes_of

from gistline.messages import revision_of
from support.cluster import STAGES
from support.load import Load, identities
from support.texts import TERMS, made_up_article

PER_SECOND = 400
TERMS_EVERY, SHOPS = 20, 200
# Evaluate is left alone, so that one process shows its memory over the whole run.
TROUBLED = ("ingest", "embed", "rank", "changes")


def document(number):
    if number % TERMS_EVERY:
        return {"id": str(number), "text": made_up_article(number)}
    shop = number // TERMS_EVERY % SHOPS
    return {"id": f"shop-{shop}", "kind": "terms", "text": TERMS.replace("30 d", f"{number} d")}


def trouble(cluster, name, replicas, chance):
    """Do something to a stage that keeps it at one or two replicas, and say what."""
    event = chance.choice(["kills", "stops" if replicas[1:] else "joins"])
    chance.shuffle(replicas)
    if event == "stops":
        replicas.pop().terminate()
        return event
    if event == "kills":
        replicas.pop().kill()
    replicas.append(cluster.service(name).ready())
    return event


def kill_kafka(broker, _):
    broker.kill()
    broker.start()
    return "kills of Kafka"


def add_partitions(_, cluster):
    for topic in ("documents", "sentences", "versions"):
        cluster.widen(topic, 5)
    return "additions of partitions"


def soak(broker, cluster, count):
    services = {name: [cluster.service(name).ready()] for name in (*TROUBLED, "evaluate")}
    chance, events, memory = random.Random(0), Counter(), []
    # By the share sent. The producer learns of the new partitions as it reconnects.
    upheavals = [(0.2, kill_kafka), (0.4, add_partitions), (0.6, kill_kafka)]
    with Load(cluster, PER_SECOND, count, document) as load:
        while load.is_alive():
            time.sleep(chance.uniform(1, 3))
            memory.append(megabytes_of(services["evaluate"][0]))
            name = chance.choice(TROUBLED)
            events[trouble(cluster, name, services[name], chance)] += 1
            while upheavals and len(load.acknowledged) >= upheavals[0][0] * count:
                events[upheavals.pop(0)[1](broker, cluster)] += 1
    cluster.settle(*STAGES, "changes")
    memory.append(megabytes_of(services["evaluate"][0]))

    print(f"{len(load.acknowledged):,} sent;", *(f"{n} {event};" for event, n in events.items()))
    quarters = (memory[round(part * (len(memory) - 1) / 4)] for part in range(1, 5))
    print("evaluate's memory after each quarter, MB:", *map(round, quarters))
    for replicas in services.values():
        for replica in replicas:
            replica.terminate()
    return all(
        [len(load.acknowledged) == count, summarized(cluster, load), reported(cluster, count)]
    )


def summarized(cluster, load):
    received = identities(cluster.messages("evaluations"))
    lost = set(load.acknowledged) - set(received)
    duplicates, letters = len(received) - len(set(received)), cluster.messages("dead-letters")
    print(f"{len(lost)} lost, {duplicates} duplicates, {len(letters)} dead letters")
    return not lost


def reported(cluster, count):
    sent = [document(number) for number in range(0, count, TERMS_EVERY)]
    due = [(each["id"], revision_of(each["text"])) for each in sent[SHOPS:]]
    reports = [(each["id"], each["revision"]) for each in cluster.messages("changes")]
    last = set(dict(due).items())
    lost, skipped = last - set(reports), set(due) - set(reports)
    print(f"{len(lost)} of {len(last)} ids' last versions are unreported")
    duplicates = len(reports) - len(set(reports))
    print(f"{len(skipped)} of {len(due):,} later versions skipped, {duplicates} duplicate reports")
    logged = re.findall(r"skips '(.+?)': version (\w+)", cluster.logs(last=sys.maxsize))
    unexplained = skipped - set(logged)
    print(f"{len(unexplained)} skipped without a word")
    return not (lost or unexplained)


def memory_under_backlog(cluster, count):
    cluster.send({"text": made_up_article(number)} for number in range(count))
    peaks = {}
    for name in STAGES:
        service = cluster.service(name).ready()
        cluster.settle(name)
        status = Path(f"/proc/{service.process.pid}/status").read_text()
        peaks[name] = int(status.partition("VmHWM:")[2].split()[0]) // 1000
        service.terminate()
    print(f"peak MB with a backlog of {count:,}: {peaks}")


if __name__ == "__main__":
    with local_cluster() as (broker, cluster):
        nothing_lost = soak(broker, cluster, int(sys.argv[1]) if sys.argv[1:] else 100_000)
        for backlog in (3000, 30_000):
            memory_under_backlog(cluster, backlog)
    sys.exit(not nothing_lost)
