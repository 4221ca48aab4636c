"""What Kafka deletes or forgets is noticed."""

import asyncio

from confluent_kafka import TopicPartition

from gistline_services.kafka import reader
from gistline_services.settings import Settings
from support.processes import eventually
from support.texts import ARTICLE


def documents(*ids):
    return [{"id": id, "text": ARTICLE} for id in ids]


def test_records_that_were_deleted_unread_are_logged_and_counted_once(cluster):
    def delete_before(offset):
        place = TopicPartition(cluster.topic("documents"), 0, offset)
        cluster.admin.delete_records([place])[place].result()

    missed = 'gistline_missed_messages_total{stage="ingest"}'
    cluster.create("documents", 1)
    cluster.send(documents(0, 1, 2))
    delete_before(2)
    first = cluster.service("ingest").ready()
    cluster.settle("ingest")
    assert (first.metric(missed), first.terminate()) == (2, 0)

    cluster.send(documents(3, 4, 5))
    delete_before(6)
    second = cluster.service("ingest").ready()
    cluster.settle("ingest")
    cluster.send(documents(6))
    assert [message["id"] for message in cluster.messages("sentences", 2)] == ["2", "6"]
    assert (second.metric(missed), "deleted 3 unread records" in second.log) == (3, True)

    # A transaction's marker has an offset, and must not stay as lag.
    producer = cluster.producer(**{"transactional.id": cluster.prefix})
    producer.init_transactions()
    producer.begin_transaction()
    producer.produce(cluster.topic("documents"), '{"text": "Never mind."}')
    producer.flush()
    producer.abort_transaction()
    cluster.settle("ingest")
    eventually(lambda: second.metric('gistline_consumer_lag_messages{stage="ingest"}') == 0)


def test_replay_repeats_nothing_once_kafka_has_forgotten_its_group(cluster):
    service = cluster.service("ingest").ready()
    cluster.send([b"one", b"two"], key="k")
    [letter, _] = cluster.messages("dead-letters", 2)
    service.terminate()
    assert "Replayed 2" in cluster.command("replay").stderr

    cluster.recreate("replays", cleanup_policy="compact")  # Now only the group's commits are left.
    assert "Replayed 0" in cluster.command("replay").stderr
    cluster.forget("replay")
    cluster.send([letter | {"partition": 99}], topic="dead-letters")
    assert "Replayed 1" in cluster.command("replay").stderr

    cluster.recreate("dead-letters")
    cluster.send([letter, letter | {"value_base64": "A"}], topic="dead-letters")
    done = cluster.command("replay")
    assert ("Replayed 1" in done.stderr, "`value_base64`" in done.stderr) == (True, True)
    assert len(cluster.records("documents")) == 6

    cluster.recreate("replays")
    assert "set its cleanup.policy to compact" in cluster.command("replay").stderr


def test_a_follower_misses_no_record_that_arrives_while_it_catches_up(cluster):
    async def follow():
        settings = Settings(kafka=cluster.address, prefix=cluster.prefix)
        async with reader.positioned(settings, ["documents"], None) as consumer:
            consumer.pause(*consumer.assignment())
            find_ends = consumer.end_offsets

            async def ends_and_one_more(partitions):
                ends = await find_ends(partitions)
                cluster.send([{"text": "Later."}], key="same")
                consumer.resume(*partitions)
                return ends

            cluster.send([{"text": "First."}], key="same")
            consumer.end_offsets = ends_and_one_more
            first = [record.offset async for record in reader.records_so_far(consumer)]
            consumer.end_offsets = find_ends
            return first, [record.offset async for record in reader.records_so_far(consumer)]

    cluster.command("topics")
    assert asyncio.run(follow()) == ([0], [1])
