"""Print each summary once: python consume_with_aiokafka.py [HOST:PORT [PREFIX]]"""

import asyncio
import json
import sys
from collections import OrderedDict

from aiokafka import AIOKafkaConsumer

REMEMBERED = 100_000


async def main(brokers: str = "127.0.0.1:9092", prefix: str = "gistline") -> None:
    seen: OrderedDict[tuple[object, ...], None] = OrderedDict()
    async with AIOKafkaConsumer(
        f"{prefix}.summaries",
        bootstrap_servers=brokers,
        group_id=f"{prefix}.example-aiokafka",
        auto_offset_reset="earliest",
        enable_auto_commit=False,
    ) as consumer:
        async for record in consumer:
            summary = json.loads(record.value)
            # Delivery is at least once; the origin and the method identify a duplicate.
            identity = (*summary["origin"].values(), summary["method"])
            if identity not in seen:
                print(json.dumps({"id": summary["id"], "text": summary["text"]}), flush=True)
                seen[identity] = None
                if len(seen) > REMEMBERED:
                    seen.popitem(last=False)
            await consumer.commit()  # Only once the work is done.


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
