"""Services under one topic prefix, watched through confluent-kafka, which Gistline doesn't use."""

import json
from collections import defaultdict
from contextlib import ExitStack, suppress

from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaException, Producer, TopicPartition
from confluent_kafka.admin import AdminClient, ConfigResource, NewPartitions, NewTopic

from support.processes import GISTLINE, Daemon, eventually, run

STAGES = ("ingest", "embed", "rank", "evaluate")


class Cluster(ExitStack):
    def __init__(self, address, prefix, folder):
        super().__init__()
        self.address, self.prefix, self._folder = address, prefix, folder
        self.env = {
            "GISTLINE_KAFKA": address,
            "GISTLINE_PREFIX": prefix,
            "GISTLINE_PARTITIONS": "3",
            "GISTLINE_KAFKA_SESSION_TIMEOUT_MS": "3000",
        }
        self._config = {"bootstrap.servers": address, "log_level": 0}
        self.admin = AdminClient(self._config)
        self._daemons, self._readers, self._records = [], {}, defaultdict(list)

    def topic(self, name):
        return f"{self.prefix}.{name}"

    def start(self, *arguments, program=GISTLINE, **settings):
        env = self.env | {
            f"GISTLINE_{name.upper()}": str(value) for name, value in settings.items()
        }
        self._daemons.append(self.enter_context(Daemon(arguments, self._folder, env, program)))
        return self._daemons[-1]

    def service(self, *names, **settings):
        return self.start("service", *names, **settings)

    def command(self, *arguments, **keywords):
        return run(*arguments, env=self.env | keywords.pop("env", {}), **keywords)

    def create(self, name, partitions=3, **config):
        config = {key.replace("_", "."): value for key, value in config.items()}
        topic = NewTopic(self.topic(name), partitions, 1, config=config)
        self.admin.create_topics([topic])[topic.topic].result()

    def recreate(self, name, **config):
        self.admin.delete_topics([self.topic(name)])[self.topic(name)].result()
        self.create(name, **config)

    def widen(self, name, partitions):
        topic = self.topic(name)
        self.admin.create_partitions([NewPartitions(topic, partitions)])[topic].result()

    def forget(self, group):
        """As Kafka does with a group that has been idle for a week."""
        self.admin.delete_consumer_groups([self.topic(group)])[self.topic(group)].result()

    def config(self, name, setting):
        resource = ConfigResource("topic", self.topic(name))
        return self.admin.describe_configs([resource])[resource].result()[setting].value

    def producer(self, **config):
        safe = {"message.max.bytes": 64 << 20, "enable.idempotence": True}
        return Producer({**self._config, **safe, **config})

    def send(self, values, topic="documents", key=None, **config):
        """Send dictionaries as JSON, keyed by their id, and anything else as it is."""
        producer = self.producer(**config)
        failures = []
        for value in values:
            is_document = isinstance(value, dict)
            producer.produce(
                self.topic(topic),
                json.dumps(value) if is_document else value,
                key or (str(value["id"]) if is_document and "id" in value else None),
                on_delivery=lambda error, _: error and failures.append(error),
            )
        assert producer.flush(90) == 0
        assert not failures

    def records(self, name):
        """Return every record that the topic has now."""
        if name not in self._readers:
            found = eventually(
                lambda: self.admin.list_topics(timeout=30).topics.get(self.topic(name))
            )
            reader = Consumer(
                {
                    **self._config,
                    "group.id": "test",
                    "enable.auto.commit": False,
                    "fetch.wait.max.ms": 20,
                }
            )
            reader.assign(
                [TopicPartition(found.topic, part, OFFSET_BEGINNING) for part in found.partitions]
            )
            self._readers[name] = reader
            self.callback(reader.close)
        reader, records = self._readers[name], self._records[name]
        total = self._size(reader, reader.assignment())

        def caught_up():
            records.extend(record for record in reader.consume(10_000, 0.02) if not record.error())
            return len(records) >= total

        eventually(caught_up)
        return records

    def messages(self, name, count=0):
        """Return the topic's messages, once there are at least `count`."""
        eventually(lambda: len(self.records(name)) >= count, explain=self.logs)
        return [json.loads(record.value()) for record in self.records(name) if record.value()]

    def settle(self, *services):
        """Wait until each service in turn has committed all of its input."""
        inputs = {
            "ingest": "documents",
            "embed": "sentences",
            "rank": "embeddings",
            "evaluate": "summaries",
            "changes": "sentences",
            "stories": "sentences",
        }
        for service in services:
            eventually(
                lambda s=service: self.lag(s, inputs[s]) == 0, timeout=180, explain=self.logs
            )

    def lag(self, service, name):
        found = eventually(lambda: self.admin.list_topics(timeout=30).topics.get(self.topic(name)))
        partitions = [TopicPartition(found.topic, part) for part in found.partitions]
        group = Consumer(
            {**self._config, "group.id": self.topic(service), "enable.auto.commit": False}
        )
        try:
            done = sum(max(part.offset, 0) for part in group.committed(partitions, 60))
            return self._size(group, partitions) - done
        finally:
            group.close()

    def logs(self, last=3000):
        return "\n".join(daemon.log[-last:] for daemon in self._daemons)

    @staticmethod
    def _size(consumer, partitions):
        def sizes():
            with suppress(KafkaException):  # A new or restarted partition has no leader yet.
                return [consumer.get_watermark_offsets(part, 60)[1] for part in partitions]

        return sum(eventually(sizes))
