"""`gistline reproduce news` and `gistline reproduce contracts`"""

from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path
from statistics import fmean, pstdev
from typing import Annotated

from typer import Argument, Option, Typer

from gistline.experiments import manor_li, steinert
from gistline.experiments.corpus import CorpusStatistics
from gistline.pipeline.model import load_model
from gistline.reading.tables import Columns
from gistline_services.cli import options, plots
from gistline_services.cli.inputs import Inputs
from gistline_services.cli.terminal import note, print_json, print_table, with_progress

reproduce = Typer(
    no_args_is_help=True, help="Repeat a paper's experiments, and print its figures beside ours."
)

Dataset = Annotated[list[str], Argument(help="Documents with human summaries.")]
Output = Annotated[Path, Option(help="The folder to write the plots to.")]


@reproduce.command()
def news(
    dataset: Dataset,
    encoder: Annotated[
        list[str] | None, Option(help="An encoder to try beside the shipped one. Repeatable.")
    ] = None,
    output: Output = Path("plots"),
    as_json: options.AsJson = False,
    text_column: options.TextColumn = None,
    reference_column: options.ReferenceColumn = None,
) -> None:
    """Steinert et al. 2019: Table I, and Figures 2 and 3."""
    plots.check_folder(output, "reproduce")
    models = {
        model.encoder.name: model
        for model in (load_model(None, each) for each in [None, *(encoder or [])])
    }
    documents = Inputs(dataset, Columns(text_column, reference_column))
    result = steinert.reproduce_news(
        with_progress(documents.admitted(), "Ranking"), list(models.values())
    )
    (print_json if as_json else _show_news)(result)
    plots.news(result, output)
    note(f"The plots are in {output}")
    documents.exit_if_failed()


@reproduce.command()
def contracts(
    dataset: Dataset,
    output: Output = Path("plots"),
    as_json: options.AsJson = False,
    text_column: options.TextColumn = None,
    reference_column: options.ReferenceColumn = None,
) -> None:
    """Manor and Li 2019: Tables 4 to 6, and Figures 1 and 2. Any data set will do."""
    plots.check_folder(output, "reproduce")
    documents = Inputs(dataset, Columns(text_column, reference_column))
    result = manor_li.reproduce_contracts(list(documents.admitted()))
    (print_json if as_json else _show_contracts)(result)
    plots.contracts(result.statistics, output)
    note(f"The plots are in {output}")
    documents.exit_if_failed()


def _show_news(result: steinert.NewsReproduction) -> None:
    rows = [
        [f"{system.name}*", *(_slashed(astuple(score)) for score in system.rouge.values())]
        for system in result.systems
    ]
    rows.append(
        ["paper: gold standard*", *(_slashed(astuple(s)) for s in steinert.PUBLISHED_GOLD.values())]
    )
    rows += [
        [f"paper: {name}*", f"{p:.2f}/-/-", "-", "-"]
        for name, p in steinert.PUBLISHED_VOS_PRECISION.items()
    ]
    title = f"Table I: precision/recall/F on {result.stories:,} stories (* reads the reference)"
    print_table(title, ["", "ROUGE-1", "ROUGE-2", "ROUGE-L"], rows)

    rates = {system.name: system.top_5 for system in result.systems if system.name != steinert.GOLD}
    rates |= {f"paper: {name}": rate for name, rate in steinert.PUBLISHED_TOP_5.items()}
    title = "Figure 3: the first choice is among the top 5 sentences by ROUGE"
    print_table(
        title, ["", "stories"], [[f"{name}*", f"{rate:.1%}"] for name, rate in rates.items()]
    )


def _show_contracts(result: manor_li.ContractsReproduction) -> None:
    rows = []
    for baseline, ours in result.table_6.items():
        published = dict(zip(manor_li.SUBSETS, manor_li.PUBLISHED_TABLE_6[baseline], strict=True))
        rows += [
            [baseline, name, _slashed(scores), _slashed(published[name])]
            for name, scores in ours.items()
        ]
    title = f"Table 6: ROUGE-1/2/L F, with a budget of {result.budget} words"
    print_table(title, ["baseline", "subset", "ours", "paper"], rows)
    _show_statistics(result.statistics)


def _show_statistics(statistics: CorpusStatistics) -> None:
    sides = {"references": statistics.references, "originals": statistics.originals}
    print_table(
        "Table 4: reader's age by Flesch-Kincaid/Coleman-Liau/SMOG/ARI",
        ["", "ours", "paper"],
        [
            [
                name,
                _slashed(astuple(side.reading_age)),
                _slashed(astuple(manor_li.PUBLISHED_TABLE_4[name])),
            ]
            for name, side in sides.items()
        ],
    )
    print_table(
        "Table 5: the words most tied to each side",
        ["", "ours", "paper"],
        [
            [
                name,
                ", ".join(side.typical_words),
                ", ".join([*manor_li.PUBLISHED_TABLE_5[name], "…"]),
            ]
            for name, side in sides.items()
        ],
    )
    rows = [
        [
            "Figure 1: novel 1- to 4-grams",
            _slashed(statistics.novel_ngrams),
            _slashed(manor_li.PUBLISHED_NOVEL_NGRAMS),
        ],
        [
            "Figure 2: compression, mean/deviation",
            _slashed([fmean(statistics.compression), pstdev(statistics.compression)]),
            _slashed(manor_li.PUBLISHED_COMPRESSION),
        ],
    ]
    hard, easy = statistics.originals.typical_words_age, statistics.references.typical_words_age
    for formula, gap in manor_li.PUBLISHED_AGE_GAP.items() if hard and easy else ():
        ours = getattr(hard, formula) - getattr(easy, formula)
        rows.append([f"Table 5: the lists' gap in years, {formula}", f"{ours:.2f}", f"{gap:.2f}"])
    print_table("", ["", "ours", "paper"], rows)


def _slashed(numbers: Iterable[float]) -> str:
    return "/".join(f"{number:.2f}" for number in numbers)
