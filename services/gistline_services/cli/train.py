"""`gistline train`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gistline.errors import import_extra
from gistline.pipeline.model import ENCODERS, has_sent2vec
from gistline.reading.tables import Columns
from gistline_services.cli import options
from gistline_services.cli.inputs import Inputs
from gistline_services.cli.terminal import note, with_progress
lazy from gistline.training.build import build_model
lazy from gistline.training.editor.build import train_editor
lazy from gistline.training.terms.build import train_terms


def train(
    pairs: Annotated[list[str], Argument(help="Data sets of documents with human summaries.")],
    output: Annotated[Path, Option(help="The folder to write the model to, for --model.")],
    encoder: Annotated[
        str | None, Option(help=f"Fit to this instead of the shipped one: {ENCODERS}.")
    ] = None,
    also_for: Annotated[
        list[str] | None, Option(help="Also fit a ranker to this encoder. Repeatable.")
    ] = None,
    device: options.Device = "auto",
    dimensions: Annotated[
        int | None,
        Option(min=2, help="Also train a word list and a Sent2Vec encoder of this size."),
    ] = None,
    more_text: Annotated[
        list[str] | None, Option(help="More documents for the encoder to learn from. Repeatable.")
    ] = None,
    editor: Annotated[
        Path | None, Option(help="Also fit the editor, to the labelled articles in this folder.")
    ] = None,
    terms: Annotated[
        Path | None, Option(help="Also fit the weights for terms, to the data in this folder.")
    ] = None,
    terms_epochs: Annotated[int, Option(min=1, help="How long to fit those.")] = 10,
    seed: options.Seed = 0,
    text_column: options.TextColumn = None,
    reference_column: options.ReferenceColumn = None,
) -> None:
    """Fit the method offset to your own documents and summaries, or rebuild all that is shipped."""
    if terms:  # Before any work is done.
        import_extra("torch", "gpu")
        import_extra("sklearn", "train")
    if editor:
        import_extra("sklearn", "train")
        note("Fitting the editor")
        train_editor(editor, output, seed)
    examples = Inputs(pairs, Columns(text_column, reference_column))
    others = Inputs(more_text or [], Columns())
    build_model(
        with_progress(examples.admitted(), "Reading"),
        output,
        encoder=encoder,
        also_for=also_for or [],
        device=device,
        dimensions=dimensions,
        more_text=others.admitted(),
        seed=seed,
        report=note,
    )
    if terms:
        note("Fitting the terms weights")
        train_terms(terms, output, terms_epochs, seed, note)
    is_inside = encoder is None or has_sent2vec(encoder)
    note(f"Done. Use it with --model {output}" + ("" if is_inside else f" --encoder {encoder}"))
    examples.exit_if_failed()
    others.exit_if_failed()
