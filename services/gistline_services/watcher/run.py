"""Runs the watcher on Kafka, until it is told to stop."""

from contextlib import closing
from pathlib import Path

from gistline_services.health import serving_health
from gistline_services.kafka.outlet import Outlet
from gistline_services.process import run_until_stopped, stop_event
from gistline_services.settings import Settings
from gistline_services.store.database import open_state
from gistline_services.store.watched import Watched
from gistline_services.watcher.sources import read_sources
from gistline_services.watcher.watcher import Watcher


async def run_watcher(path: Path, settings: Settings) -> None:
    sources, stopping, outlet = read_sources(path), stop_event(), Outlet(settings, "watch")
    with (
        closing(open_state(settings.state_for(path))) as state,
        serving_health(settings, [outlet, state]),
    ):
        model, token = settings.setup().model, settings.token
        watcher = Watcher(sources, Watched(state), model, outlet.deliver, stopping, bool(token))
        await run_until_stopped([outlet.run(stopping), watcher.run()], stopping)
