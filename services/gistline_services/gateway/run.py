"""Puts the API, the page and the watcher together in one process."""

import asyncio
import logging
import socket
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, nullcontext
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import APIRouter, Depends, FastAPI, Request, Response

from gistline.library import Summarizer
from gistline.pipeline.stages import Setup
from gistline.schemas import allow_numbers
from gistline_services import health, metrics
from gistline_services.gateway.api import document_routes
from gistline_services.gateway.atom import atom_routes
from gistline_services.gateway.backends import STAGE, InProcessBackend, KafkaBackend
from gistline_services.gateway.bodies import Bodies
from gistline_services.gateway.desk.assets import serve_assets
from gistline_services.gateway.desk.forms import form_routes
from gistline_services.gateway.desk.status import status_routes
from gistline_services.gateway.desk.timeline import timeline_routes
from gistline_services.gateway.desk.tracked import tracked_routes
from gistline_services.gateway.device import stop_on_device_fault
from gistline_services.gateway.guard import admit_caller, check_exposure
from gistline_services.gateway.refusals import RESPONSES, answer_errors
from gistline_services.gateway.results import result_routes
from gistline_services.gateway.stories import story_routes
from gistline_services.gateway.terms import terms_routes
from gistline_services.kafka.announcer import announce_health
from gistline_services.kafka.follower import TopicFollower
from gistline_services.process import compile_all, run_until_stopped, stop_event
from gistline_services.settings import USUAL_PORT, Settings
from gistline_services.store.database import open_state
from gistline_services.store.explaining import LiveArchive
from gistline_services.store.filing import FILERS, Store
from gistline_services.store.results import Results
from gistline_services.store.upkeep import keep_up
from gistline_services.watcher.run import SourcesFile

_THREADS = 32  # Far more than the cores, so that a quick request need not wait for slow ones.

log = logging.getLogger("gistline")


async def run_gateway(sources_path: Path | None, settings: Settings) -> None:
    check_exposure(settings)
    setup, stopping = settings.setup(), stop_event()
    setup.check()
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
    # Answers that aren't stored need no baselines and no tracking.
    summarizer = Summarizer(Setup(setup.model, setup.options), {})
    sources = SourcesFile(sources_path) if sources_path else None
    with (
        closing(open_state(settings.state_for(sources_path))) as state,
        _listen(settings) as listener,
    ):
        await asyncio.to_thread(compile_all)
        metrics.start_at_zero(STAGE)
        store = Store(state, settings.keep_days * 24 * 3600)
        jobs = [keep_up(store, stopping)]
        parts: list[health.Part] = [state]
        backend: KafkaBackend | InProcessBackend
        if settings.kafka:
            backend, follower = (
                KafkaBackend(settings),
                TopicFollower(store, FILERS, settings, STAGE),
            )
            jobs += [backend.run(stopping), follower.run(stopping)]
            parts += [backend, follower]
        else:
            backend = InProcessBackend(store, setup)
        if sources:
            jobs += sources.start(store, setup.model, backend.deliver, settings, stopping)
            jobs += [announce_health(store, settings, stopping)] if settings.kafka else []
        bodies, archive = Bodies(), LiveArchive(store, setup.model)
        routers = [
            document_routes(summarizer, backend, bodies),
            result_routes(store.results, stopping),
            story_routes(store.results),
            terms_routes(archive, store.sources),
            atom_routes(store),
            form_routes(summarizer, bodies),
            timeline_routes(store),
            tracked_routes(archive, store.sources),
            status_routes(store, parts),
        ]
        app = _app(routers, parts, settings)
        log.info("Gistline is at %s", health.url_of(settings.host, listener.getsockname()[1]))
        await run_until_stopped(
            [
                *jobs,
                stop_on_device_fault(app, stopping),
                _Server(app).serve_until(listener, stopping, store.results),
            ],
            stopping,
        )


def _app(routers: Sequence[APIRouter], parts: Sequence[health.Part], settings: Settings) -> FastAPI:
    # FastAPI's own documentation pages load scripts from elsewhere, so they are off.
    app = FastAPI(title="Gistline", version=version("gistline"), docs_url=None, redoc_url=None)

    async def guard(request: Request) -> None:
        admit_caller(request, settings)

    async def report_health(request: Request) -> Response:
        status, content_type, body = health.answer(request.scope["path"], parts)
        return Response(body, status, media_type=content_type)

    for router in routers:
        app.include_router(router, prefix="/v1", responses=RESPONSES, dependencies=[Depends(guard)])
    answer_errors(app)
    allow_numbers(app.openapi()["components"]["schemas"]["Document"])
    for path in health.PATHS:
        app.add_route(path, report_health, include_in_schema=False)
    serve_assets(app)
    return app


def _listen(settings: Settings) -> socket.socket:
    address = (settings.host, USUAL_PORT if settings.port is None else settings.port)
    with health.listening_on(*address):
        listener = socket.create_server(address, family=health.family_of(settings.host))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each answer waits 40 ms.
    return listener


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        super().__init__(
            uvicorn.Config(
                app, log_config=None, access_log=False, lifespan="off", proxy_headers=False
            )
        )

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # The process handles them, for the watcher's sake too.

    async def serve_until(
        self, listener: socket.socket, stopping: asyncio.Event, results: Results
    ) -> None:
        serving = asyncio.create_task(self.serve([listener]))
        serving.add_done_callback(lambda _: stopping.set())
        await stopping.wait()
        self.should_exit = True
        results.wake_readers()
        await serving
