"""`gistline evaluate`"""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gistline.experiments.comparison import (
    VARIANTS,
    Comparison,
    Estimate,
    MethodResult,
    compare_methods,
)
from gistline.experiments.grouping import GroupingResult, LabelledStream
from gistline.library import Summarizer, group_stories
from gistline.options import StoryOptions
from gistline.reading.tables import Columns
from gistline_services.cli import options, plots
from gistline_services.cli.inputs import Inputs
from gistline_services.cli.terminal import out, print_json, print_table, text, with_progress
lazy from gistline_services.cli.cores import mapper_for


def evaluate(
    dataset: Annotated[
        list[str], Argument(help="Folders of .story files, JSON, JSON Lines, CSV or Parquet.")
    ],
    method: Annotated[
        list[str] | None, Option(help=f"{options.METHOD_NAMES}. Repeatable. By default offset.")
    ] = None,
    sentences: options.Sentences = None,
    words: options.Words = None,
    group_by: Annotated[
        str | None, Option(help="Also report on each value of this column.")
    ] = None,
    text_column: options.TextColumn = None,
    reference_column: options.ReferenceColumn = None,
    as_json: options.AsJson = False,
    plot: Annotated[
        Path | None, Option(help="Also draw the scores, as .png, .svg or .pdf.")
    ] = None,
    seed: options.Seed = 0,
    model: options.Model = None,
    encoder: options.Encoder = None,
    device: options.Device = "auto",
    quiet_days: options.QuietDays = StoryOptions.quiet_days,
) -> None:
    """Measure methods side by side, and against Lead-3, on documents with human summaries.

    Where the data has a `story` column, also score the grouping into stories.
    """
    if plot:
        plots.check(plot)
    summarizer = Summarizer.of(
        method="lead",
        sentences=sentences,
        words=words,
        seed=seed,
        model=model,
        encoder=encoder,
        device=device,
    )
    documents = Inputs(dataset, Columns(text_column, reference_column))
    labels = LabelledStream(with_progress(documents, "Evaluating"))
    comparison = compare_methods(
        labels,
        method or ["offset"],
        summarizer,
        group_by,
        documents.report,
        mapper_for(summarizer.setup.model),
    )
    comparison.grouping = labels.score(partial(group_stories, quiet_days=quiet_days, model=model))
    (print_json if as_json else _show)(comparison)
    if plot:
        plots.comparison(comparison, plot)
    documents.exit_if_failed()


def _show(comparison: Comparison) -> None:
    names = [variant.replace("rouge", "ROUGE-") for variant in VARIANTS]
    for group in dict.fromkeys(result.group for result in comparison.results):
        results = [result for result in comparison.results if result.group == group]
        label = "All" if group is None else group or "No value"
        title = f"{label}: {results[0].documents:,} documents, {results[0].scored:,} with ROUGE"
        header = ["method", "reading age", "compression", "documents a CPU second"]
        print_table(title, header, map(_overview, results))
        if scored := [result for result in results if result.rouge]:
            rows = [
                [result.label if name == names[0] else "", name, *_scores(result, variant)]
                for result in scored
                for variant, name in zip(VARIANTS, names, strict=True)
            ]
            print_table("", ["method", "", "precision", "recall", "F", "F over Lead-3"], rows)
    if comparison.grouping:
        _show_grouping(comparison.grouping)
    out.print(text("Brackets hold 95% bootstrap intervals.", "dim"))
    if any(result.reads_reference for result in comparison.results):
        out.print(text("* reads the reference, so it can't run on live text.", "dim"))
    out.print(text(comparison.signature, "dim"), soft_wrap=True)


def _show_grouping(result: GroupingResult) -> None:
    title = (
        f"Stories: {result.documents:,} documents in {result.labelled_stories:,} labelled stories"
    )
    row = [f"{result.stories:,}", *(f"{value:.3f}" for value in vars(result.b_cubed).values())]
    print_table(title, ["stories found", "B-cubed precision", "recall", "F"], [row])


def _overview(result: MethodResult) -> list[str]:
    age = f"{result.readability.flesch_kincaid:.1f}" if result.readability else "-"
    return [
        result.label,
        age,
        f"{result.compression:.1%}",
        f"{result.documents_per_cpu_second:,.0f}",
    ]


def _scores(result: MethodResult, variant: str) -> list[str]:
    own = result.rouge[variant]
    return [
        f"{100 * own['precision'].mean:.2f}",
        f"{100 * own['recall'].mean:.2f}",
        _with_interval(own["f"], ".2f"),
        _with_interval(result.over_lead_3[variant], "+.2f"),
    ]


def _with_interval(estimate: Estimate, style: str) -> str:
    return f"{100 * estimate.mean:{style}} [{100 * estimate.low:.1f}, {100 * estimate.high:.1f}]"
