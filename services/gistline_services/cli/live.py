"""`gistline demo`, `gistline serve` and `gistline watch`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from gistline_services.cli import options
from gistline_services.cli.launch import run_process
from gistline_services.cli.terminal import Line, print_lines, text
lazy from gistline_services.cli.first_run import compile_side_by_side
lazy from gistline_services.demo.run import run_demo
lazy from gistline_services.gateway.guard import check_exposure
lazy from gistline_services.gateway.run import run_gateway
lazy from gistline_services.process import compile_all
lazy from gistline_services.settings import Settings
lazy from gistline_services.watcher.run import run_watcher
lazy from gistline_services.watcher.sources import read_sources
lazy from gistline_services.watcher.trial import try_sources

State = Annotated[Path | None, Option(help="The SQLite file. By default, beside the sources file.")]
PagePort = Annotated[int | None, Option(help="The port to listen on. By default 8000.")]


def demo(port: PagePort = None, host: options.Host = None) -> None:
    """Serve the page with made-up news and terms in it. It needs no network, and keeps nothing."""
    settings = Settings.of(port=port, host=host)
    check_exposure(settings)
    # Before the event loop starts, since that would hold back Ctrl-C until these were done.
    compile_side_by_side(settings.setup().model)
    compile_all()
    run_process(run_demo(settings))


def serve(
    sources: Annotated[
        Path | None, Option(help="A TOML file of feeds and terms pages to watch.")
    ] = None,
    port: PagePort = None,
    host: options.Host = None,
    kafka: options.Kafka = None,
    prefix: options.Prefix = None,
    state: State = None,
    model: options.Model = None,
    rules: options.Rules = None,
    encoder: options.Encoder = None,
    device: options.Device = "auto",
) -> None:
    """Serve the page and the HTTP API: all in one process, or with --kafka as a gateway."""
    settings = Settings.of(
        port=port,
        host=host,
        kafka=kafka,
        prefix=prefix,
        state=state,
        model=model,
        rules=rules,
        encoder=encoder,
        device=device,
    )
    run_process(run_gateway(sources, settings))


def watch(
    sources: Annotated[Path, Argument(help="A TOML file of feeds and terms pages.")],
    kafka: options.Kafka = None,
    prefix: options.Prefix = None,
    port: options.Port = None,
    host: options.Host = None,
    state: State = None,
    check: Annotated[
        bool,
        Option(
            "--check", help="Only fetch each source once, and send a test alert. Needs no Kafka."
        ),
    ] = False,
) -> None:
    """Poll feeds and terms pages, put what is new on Kafka, and send the file's alerts."""
    settings = Settings.of(kafka=kafka, prefix=prefix, port=port, host=host, state=state)
    run_process(_check(sources, settings) if check else run_watcher(sources, settings))


async def _check(path: Path, settings: Settings) -> None:
    failures = 0
    async for trial in try_sources(read_sources(path), settings.setup().model):
        verdict = text("ok      ", "green") if trial.has_worked else text("failed  ", "bold red")
        lines = [Line(text(line), 8) for line in trial.lines]
        print_lines([Line(verdict + text(trial.name, "bold"), 0), *lines])
        sys.stdout.flush()
        failures += not trial.has_worked
    if failures:
        raise Exit(1)
