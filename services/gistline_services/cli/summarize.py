"""`gistline summarize`"""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated

from typer import Option

from gistline import wire
from gistline.batches import batched, isolating
from gistline.errors import GistlineError
from gistline.library import Summarizer
from gistline.messages import Document
from gistline.reading.tables import Columns
from gistline.scoring.evaluation import evaluations_of
from gistline_services.cli import options, views
from gistline_services.cli.inputs import Inputs, Part, entries_of, naming, size_of_part
from gistline_services.cli.terminal import out, rendered, with_progress
lazy from gistline_services.cli.cores import mapper_for
lazy from gistline_services.cli.first_run import compile_side_by_side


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
    rules: options.Rules = None,
    encoder: options.Encoder = None,
    device: options.Device = "auto",
    text_column: options.TextColumn = None,
    reference_column: options.ReferenceColumn = None,
) -> None:
    """Summarize articles and terms: text, Markdown, HTML, PDF, Word, feeds, JSON Lines, CSV."""
    columns = Columns(text_column, reference_column) if text_column or reference_column else None
    documents = Inputs(inputs, columns)
    summarizer = Summarizer.of(
        method=method,
        sentences=sentences,
        words=words,
        kind=kind,
        seed=seed,
        model=model,
        rules=rules,
        encoder=encoder,
        device=device,
    )
    compile_side_by_side(summarizer.setup.model)
    job, batches = _Job(summarizer, evaluate, as_json), batched(documents.parts(), size_of_part)
    outputs = chain.from_iterable(mapper_for(summarizer.setup.model)(job, batches))
    # On a terminal, the summaries themselves show the progress.
    for output in outputs if out.is_terminal else with_progress(outputs, "Summarizing"):
        if isinstance(output, bytes):
            sys.stdout.buffer.write(output)
        elif isinstance(output, str):
            sys.stdout.write(output)
        else:
            documents.report(None, output)
    documents.exit_if_failed()


@dataclass(frozen=True)
class _Job:
    """All the work from reading a batch to what is printed for it, so that any core can do it."""

    summarizer: Summarizer
    evaluates: bool
    as_json: bool

    def __call__(self, parts: Sequence[Part]) -> list[bytes | str | GistlineError]:
        entries = list(entries_of(parts))
        documents = [entry for entry in entries if isinstance(entry, Document)]
        outcomes = (
            naming(document, outcome) if isinstance(outcome, GistlineError) else outcome
            for batch in batched(documents, size_of_part)
            for document, outcome in zip(batch, isolating(self._outputs, batch), strict=True)
        )
        return [next(outcomes) if isinstance(entry, Document) else entry for entry in entries]

    def _outputs(self, documents: Sequence[Document]) -> Sequence[bytes | str]:
        summaries = self.summarizer(documents)
        evaluations = evaluations_of(summaries) if self.evaluates else None
        if self.as_json:
            return [wire.encode(message) + b"\n" for message in evaluations or summaries]
        if evaluations:
            pairs = zip(summaries, evaluations, strict=True)
            return [rendered(views.measured_lines(*pair)) for pair in pairs]
        return list(map(rendered, map(views.lines_of, summaries)))
