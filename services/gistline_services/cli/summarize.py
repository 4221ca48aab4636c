"""`gistline summarize`"""

from typing import Annotated

from typer import Option

import gistline
from gistline.reading.tables import Columns
from gistline_services.cli import options, views
from gistline_services.cli.inputs import Inputs
from gistline_services.cli.terminal import out, print_json, with_progress


def summarize(
    inputs: options.Inputs,
    method: options.Method = None,
    sentences: options.Sentences = None,
    words: options.Words = None,
    kind: options.Kind = None,
    evaluate: Annotated[
        bool,
        Option("--evaluate", help="Also measure each summary; with --json, print that instead."),
    ] = False,
    as_json: options.AsJson = False,
    seed: options.Seed = 0,
    model: options.Model = None,
    encoder: options.Encoder = None,
    device: options.Device = "auto",
    text_column: options.TextColumn = None,
    reference_column: options.ReferenceColumn = None,
) -> None:
    """Summarize articles and terms: text, Markdown, HTML, PDF, feeds, .story, JSON Lines, CSV."""
    columns = Columns(text_column, reference_column) if text_column or reference_column else None
    documents = Inputs(inputs, columns)
    summaries = gistline.summarize_many(
        documents,
        method=method,
        sentences=sentences,
        words=words,
        kind=kind,
        seed=seed,
        model=model,
        encoder=encoder,
        device=device,
        on_error=documents.report,
    )
    # On a terminal, the summaries themselves show the progress.
    for summary in summaries if out.is_terminal else with_progress(summaries, "Summarizing"):
        if as_json:
            try:
                print_json(gistline.evaluate(summary) if evaluate else summary)
            except gistline.InputError as error:
                documents.report(None, f"{summary.id}: {error}")
        elif evaluate:
            views.show_evaluation(gistline.evaluate(summary))
            views.show_body(summary)
            out.print()
        else:
            views.show(summary)
    documents.exit_if_failed()
