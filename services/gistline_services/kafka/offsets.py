"""Where a group stands in its partitions: how far behind, and what it has missed."""

import logging

from aiokafka import AIOKafkaConsumer
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import NoOffsetForPartitionError, OffsetOutOfRangeError

from gistline_services import metrics

# What a consumer raises where it has no offset, or one that its partition doesn't hold.
ADRIFT = (NoOffsetForPartitionError, OffsetOutOfRangeError)

log = logging.getLogger("gistline")


async def go_to_start(consumer: AIOKafkaConsumer, adrift: Exception, stage: str) -> None:
    """Go on from the first record that there is, and account for those before it."""
    [named] = adrift.args
    wanted = named if isinstance(adrift, OffsetOutOfRangeError) else {named: 0}
    for part, start in (await consumer.beginning_offsets(list(wanted))).items():
        place, missed = f"{part.topic}[{part.partition}]", start - wanted[part]
        if missed > 0:
            metrics.MISSED.labels(stage).inc(missed)
            # Without a commit, Kafka may also have forgotten how many of them were read.
            count = f"{missed:,}" if wanted[part] else f"up to {missed:,}"
            log.error("%s: Kafka deleted %s unread records of %s", stage, count, place)
        elif missed:
            log.warning("%s: %s was recreated or cut back; reading it anew", stage, place)
        consumer.seek(part, start)


async def lag(consumer: AIOKafkaConsumer, admin: AIOKafkaAdminClient, group: str) -> int:
    """Count from the commit, so that a batch that is stuck in hand counts too."""
    partitions = list(consumer.assignment())
    if not partitions:
        return 0
    # The consumer would ask on the connection that a rebalance keeps waiting.
    commits = await admin.list_consumer_group_offsets(group, partitions=partitions)
    ends = await consumer.end_offsets(partitions)
    return sum(max(0, ends[part] - max(0, commit.offset)) for part, commit in commits.items())
