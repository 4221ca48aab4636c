"""`gistline changes`"""

from typing import Annotated, Literal

from typer import Argument, Exit, Option

import gistline
from gistline.messages.changes import is_at_least
from gistline_services.cli import exports, options
from gistline_services.cli.inputs import Inputs

Input = Annotated[str, Argument(help="A file, a URL, or - for standard input.")]
FailOn = Annotated[
    Literal["major", "minor", "noise"] | None,
    Option(help="Exit with 3 at this severity or worse, and with 1 if NEW is a broken capture."),
]


def changes(
    old: Input,
    new: Input,
    as_json: options.AsJson = False,
    format: exports.FormatOption = None,
    fail_on: FailOn = None,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """Say what changed between two versions of terms, the most important first."""
    report = gistline.compare(_only_document(old), _only_document(new), model=model, rules=rules)
    exports.print_report(report, as_json, format)
    if fail_on and is_at_least(report.severity, fail_on):
        raise Exit(3)
    if fail_on and report.muted == "broken":  # A check that saw no terms must not pass.
        raise gistline.InputError(f"{new}: it could not be compared with the old version")


def _only_document(name: str) -> gistline.Document:
    inputs = Inputs([name])
    documents = list(inputs.admitted("terms"))
    inputs.exit_if_failed()
    if len(documents) != 1:
        raise gistline.InputError(
            f"{name}: it has {len(documents)} documents, and a version is one"
        )
    return documents[0]
