"""The four stages. Each takes a batch and returns one, and knows nothing of Kafka or HTTP.

A stage raises if any document of its batch is bad; `batches.isolating` finds out which.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from gistline.batches import Embedded, Split
from gistline.embedding.encoder import Encoder, Quantized
from gistline.intake import admit
from gistline.messages import Counts, Document, Evaluation, Kind, Readabilities, Summary
from gistline.model import Model
from gistline.options import Options
from gistline.ranking.methods import DEFAULT_METHODS, method_named
from gistline.ranking.task import Gist, Task
from gistline.scoring.readability import count, reading_ages
from gistline.scoring.rouge import rouge
from gistline.terms.kind import detect_kinds
from gistline.text.texts import Texts


def ingest(documents: Sequence[Document], *, is_tracked: bool = False) -> Split:
    """Check each document, reduce it to plain text, and find its sentences."""
    admitted = [admit(document, is_tracked=is_tracked) for document in documents]
    texts = Texts([document.text for document in admitted])
    for document, detected in zip(admitted, detect_kinds(texts), strict=True):
        document.kind = document.kind or detected
        if document.kind == "news":
            document.rereading = None
    return Split(admitted, texts)


def embed(batch: Split, encoder: Encoder) -> Embedded:
    """Give each sentence a vector, rounded as it would travel, so that every route agrees."""
    texts = batch.texts
    return Embedded(
        batch.documents, texts, encoder.name, lambda: Quantized.of(encoder.encode(texts))
    )


def embed_references(batch: Embedded, encoder: Encoder) -> Embedded:
    """Add the references' vectors, so that `vos` can run where the encoder is not at hand."""
    references = {at: each.reference for at, each in enumerate(batch.documents) if each.reference}
    if not references:
        return batch
    vectors = encoder.encode(Texts.unsplit(list(references.values())))
    return replace(batch, reference_vectors=dict(zip(references, vectors, strict=True)))


def rank(batch: Embedded, model: Model, defaults: Options) -> list[Summary]:
    """Summarize each document by its own method, or else the default."""
    return _carry_out(batch, _tasks(batch, model, defaults))


def rank_baselines(
    batch: Embedded, model: Model, defaults: Options, methods: Sequence[str]
) -> list[list[Summary]]:
    """Summarize each document by those of the methods that apply to it, for comparison."""
    tasks = [
        replace(task, method=method)
        for task in _tasks(batch, model, defaults)
        for method in methods
        if method != task.method
        and (task.document.reference or not method_named(method).reads_reference)
    ]
    summaries: list[list[Summary]] = [[] for _ in batch.documents]
    for task, summary in zip(tasks, _carry_out(batch, tasks), strict=True):
        summaries[task.index].append(summary)
    return summaries


def evaluate(summaries: Sequence[Summary]) -> list[Evaluation]:
    """Measure readability and compression, and ROUGE where there is a reference."""
    own_counts = count(Texts([summary.text for summary in summaries]))
    evaluations = []
    for summary, counts in zip(summaries, own_counts, strict=True):
        whole, reference = summary.document_counts, summary.reference
        counts.english = whole.english and counts.words > 0  # A summary is too short to tell by.
        evaluation = Evaluation(
            id=summary.id,
            revision=summary.revision,
            origin=summary.origin,
            kind=summary.kind,
            method=summary.method,
            model=summary.model,
            readability=Readabilities(reading_ages(whole), reading_ages(counts)),
            compression=counts.words / whole.words if whole.words else 1.0,
            rouge=rouge(summary.text, reference) if reference and whole.english else None,
            **summary.description(),
        )
        evaluations.append(evaluation)
    return evaluations


def _tasks(batch: Embedded, model: Model, defaults: Options) -> list[Task]:
    tasks = []
    for index, document in enumerate(batch.documents):
        options = defaults.overridden_by(document)
        method = options.method or DEFAULT_METHODS[cast(Kind, document.kind)]
        tasks.append(Task(batch, index, method, options, model))
    return tasks


def _carry_out(batch: Embedded, tasks: Sequence[Task]) -> list[Summary]:
    """Run the tasks of each method together, and return the summaries in the tasks' order."""
    gists = {
        method: iter(
            method_named(method).summarize([task for task in tasks if task.method == method])
        )
        for method in {task.method for task in tasks}
    }
    counts = batch.counts
    return [_summary(task.document, next(gists[task.method]), counts[task.index]) for task in tasks]


def _summary(document: Document, gist: Gist, counts: Counts) -> Summary:
    return Summary(
        id=cast(str, document.id),
        revision=cast(str, document.revision),
        origin=document.origin,
        kind=cast(Kind, document.kind),
        method=gist.method,
        model=gist.model,
        text=gist.text,
        sentences=gist.sentences,
        findings=list(gist.findings),
        notice=document.notice_with(gist.notice),
        reference=document.reference,
        document_counts=counts,
        document_text=document.text if document.include_text else None,
        **document.description(),
    )
