"""Gives all of a group's partitions to its oldest replica, so that the others stand by."""

import time
from collections.abc import Iterable, Mapping

from aiokafka.cluster import ClusterMetadata
from aiokafka.coordinator.assignors.roundrobin import RoundRobinPartitionAssignor
from aiokafka.coordinator.protocol import (
    ConsumerProtocolMemberAssignment,
    ConsumerProtocolMemberMetadata,
)

_STARTED = time.time_ns().to_bytes(8)


class OldestTakesAll(RoundRobinPartitionAssignor):  # type: ignore[misc]
    name = "gistline-oldest-takes-all"

    @classmethod
    def metadata(cls, topics: Iterable[str]) -> ConsumerProtocolMemberMetadata:
        return ConsumerProtocolMemberMetadata(cls.version, list(topics), _STARTED)

    @classmethod
    def assign(
        cls, cluster: ClusterMetadata, members: Mapping[str, ConsumerProtocolMemberMetadata]
    ) -> dict[str, ConsumerProtocolMemberAssignment]:
        oldest = min(members, key=lambda name: (members[name].user_data, name))
        idle = dict.fromkeys(members, ConsumerProtocolMemberAssignment(cls.version, [], b""))
        return {**idle, **super().assign(cluster, {oldest: members[oldest]})}
