"""The list of subcommands."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated
lazy from importlib.metadata import version

import typer

# For each panel of the help, its subcommands and the modules that hold them.
_PANELS = {
    "Documents": {
        "summarize": "summarize",
        "changes": "changes",
        "table": "history",
        "stories": "stories",
    },
    "Live sources": {"demo": "live", "serve": "live", "watch": "live", "history": "history"},
    "Kafka": dict.fromkeys(["service", "send", "tail", "topics", "replay"], "kafka"),
    "Models and measurements": {"evaluate": "evaluate", "train": "train", "reproduce": "reproduce"},
}


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """Load only the subcommand that is asked for, or else all of them, for the help."""
    # Tracebacks stay plain, because a pretty one can print a password among the local variables.
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(gistline)
    rows = [(name, module, panel) for panel, own in _PANELS.items() for name, module in own.items()]
    for name, module, panel in [row for row in rows if row[0] in arguments[:1]] or rows:
        command = getattr(import_module(f"{__package__}.{module}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=panel)
        else:
            app.command(rich_help_panel=panel)(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(version("gistline"))
        raise typer.Exit


def gistline(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Summarize news and terms of service, from files or through Kafka."""
