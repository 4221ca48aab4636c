"""`gistline changes`"""

from typing import Annotated

from typer import Argument

import gistline
from gistline_services.cli import options, views
from gistline_services.cli.inputs import Inputs
from gistline_services.cli.terminal import print_json

Input = Annotated[str, Argument(help="A file, a URL, or - for standard input.")]


def changes(
    old: Input,
    new: Input,
    as_json: options.AsJson = False,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """Say what changed between two versions of terms, the most important first."""
    report = gistline.compare(_only_document(old), _only_document(new), model=model, rules=rules)
    (print_json if as_json else views.show)(report)


def _only_document(name: str) -> gistline.Document:
    inputs = Inputs([name])
    documents = list(inputs.admitted("terms"))
    inputs.exit_if_failed()
    if len(documents) != 1:
        raise gistline.InputError(
            f"{name}: it has {len(documents)} documents, and a version is one"
        )
    return documents[0]
