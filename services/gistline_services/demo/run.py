"""Plays the demo's past through the pipeline, and then serves and watches as `serve` does."""

import logging
import os
import signal
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from gistline.messages import Document, Origin
from gistline_services.demo.site import DemoSite, serving
from gistline_services.gateway.backends import InProcessBackend
from gistline_services.gateway.run import run_gateway
from gistline_services.settings import Settings
from gistline_services.store.database import open_state
from gistline_services.store.filing import Store

log = logging.getLogger("gistline")


class _BackdatedStore(Store):
    now = 0.0

    def here_and_now(self) -> Origin:
        return replace(super().here_and_now(), time=int(self.now * 1000))


async def run_demo(settings: Settings) -> None:
    os.environ["no_proxy"] = "*"  # All that it fetches is on loopback.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # So that the folder is removed.
    with TemporaryDirectory(prefix="gistline-demo-") as name:
        folder = Path(name)
        (pages := folder / "site").mkdir()
        # Made-up news must not reach a state file or a Kafka that the environment names.
        settings = settings.model_copy(update={"kafka": None, "state": folder / "state.sqlite"})
        with serving(pages) as url:
            site = DemoSite(pages, url)
            await _play(site.past, settings)
            (sources := folder / "sources.toml").write_text(site.sources, "utf-8")
            log.info("All here is made up, and one source is broken on purpose. Ctrl-C ends it")
            log.info("To see a change reported, edit the terms in %s", pages)
            await run_gateway(sources, settings)


async def _play(past: list[tuple[float, Document]], settings: Settings) -> None:
    with closing(open_state(settings.state)) as state:
        store = _BackdatedStore(state, settings.keep_days * 24 * 3600)
        backend = InProcessBackend(store, settings.setup())
        for when, document in sorted(past, key=lambda dated: dated[0]):
            store.now = when
            await backend.deliver(document)
