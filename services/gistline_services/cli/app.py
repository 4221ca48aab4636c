"""The list of subcommands."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from gistline_services.cli import (
    changes,
    evaluate,
    history,
    kafka,
    live,
    reproduce,
    stories,
    summarize,
    train,
)

# Tracebacks stay plain, because a pretty one can print a password among the local variables.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

_PANELS: dict[str, list[Callable[..., None]]] = {
    "Documents": [summarize.summarize, changes.changes, history.table, stories.stories],
    "Live sources": [live.demo, live.serve, live.watch, history.history],
    "Kafka": [kafka.service, kafka.send, kafka.tail, kafka.topics, kafka.replay],
    "Models and measurements": [evaluate.evaluate, train.train],
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.add_typer(reproduce.app, name="reproduce", rich_help_panel="Models and measurements")


def _print_version(asked: bool) -> None:
    if asked:
        print(version("gistline"))
        raise typer.Exit


@app.callback()
def gistline(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Summarize news and terms of service, from files or through Kafka."""
