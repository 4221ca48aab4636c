"""Starting a command that runs until it is stopped."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any


def run_process(job: Coroutine[Any, Any, None]) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("gistline").setLevel(logging.INFO)
    asyncio.run(job)
