"""Starting a command that has settings, or that runs until it is stopped."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gistline_services.settings import Settings


def settings_of(**options: Any) -> "Settings":
    from gistline_services.settings import Settings

    return Settings.of(**options)


def run_process(job: Coroutine[Any, Any, None]) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("gistline").setLevel(logging.INFO)
    asyncio.run(job)
