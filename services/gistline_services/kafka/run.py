"""Runs services in one process, until it is told to stop."""

import asyncio
from collections.abc import Sequence

from gistline.errors import SettingError
from gistline.pipeline.table import STAGES
from gistline.ranking.methods import DEFAULT_METHODS
from gistline_services import metrics
from gistline_services.health import serving_health
from gistline_services.kafka.service import Service
from gistline_services.kafka.worker import Worker
from gistline_services.process import run_until_stopped, stop_event, warm_up
from gistline_services.settings import Settings


async def run_services(names: Sequence[str], settings: Settings) -> None:
    if unknown := [name for name in names if name not in STAGES]:
        raise SettingError(f"there is no service {unknown[0]!r}; choose from {', '.join(STAGES)}")
    stopping = stop_event()
    workers = [Worker(Service(STAGES[name], settings), stopping) for name in dict.fromkeys(names)]
    for name in names:
        metrics.start_at_zero(name)
    with serving_health(settings, workers):
        methods = DEFAULT_METHODS.values() if "rank" in names else ()
        await asyncio.to_thread(warm_up, names, methods)
        await run_until_stopped([worker.run() for worker in workers], stopping)
