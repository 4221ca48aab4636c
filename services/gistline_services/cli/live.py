"""`gistline serve` and `gistline watch`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gistline_services.cli import options
from gistline_services.cli.kafka import run_process, settings_of

State = Annotated[Path | None, Option(help="The SQLite file. By default, beside the sources file.")]


def serve(
    sources: Annotated[
        Path | None, Option(help="A TOML file of feeds and terms pages to watch.")
    ] = None,
    port: Annotated[int | None, Option(help="The port to listen on. By default 8000.")] = None,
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
    from gistline_services.gateway.run import run_gateway

    settings = settings_of(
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
) -> None:
    """Poll feeds and terms pages, and put what is new on Kafka."""
    from gistline_services.watcher.run import run_watcher

    settings = settings_of(kafka=kafka, prefix=prefix, port=port, host=host, state=state)
    run_process(run_watcher(sources, settings))
