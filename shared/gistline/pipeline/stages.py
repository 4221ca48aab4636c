"""The stages. Each takes a batch and returns one, and knows nothing of Kafka, HTTP or metrics.

A stage raises if any document of its batch is bad; `batches.isolating` finds out which.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast

from gistline.batches import Embedded, Split
from gistline.compiled import Floats
from gistline.embedding.encoder import Quantized
from gistline.memory import Memory
from gistline.messages import Changes, Counts, Document, Evaluation, Kind, Story, Summary, Tombstone
from gistline.options import Options, StoryOptions
from gistline.pipeline.model import Model
from gistline.ranking.methods import DEFAULT_METHODS, check_method, method_named
from gistline.ranking.task import Gist, Task
from gistline.reading.intake import admit
from gistline.scoring.evaluation import evaluations_of
from gistline.text.texts import Texts
lazy from gistline.changes.tracking import track
lazy from gistline.stories.newsroom import Newsroom


@dataclass(frozen=True)
class Setup:
    """All that the stages are handed."""

    model: Model
    options: Options = field(default_factory=Options)  # For documents that give none.
    baselines: Sequence[str] = ()  # Methods to run as well, for comparison.
    is_tracked: bool = False  # Whether a changes stage will see the documents.
    stories: StoryOptions = field(default_factory=StoryOptions)

    @cached_property
    def newsroom(self) -> Newsroom:
        """The stories' index. It is built from their memory, and a copy of the setup has none."""
        return Newsroom(self.model.lexicon, self.stories)

    def check(self) -> None:
        """Refuse a model or a method that would fail on every document."""
        self.model.load_for_news()
        for method in (self.options.method, *self.baselines):
            check_method(method, self.model)


def ingest(documents: Sequence[Document], setup: Setup) -> Split:
    """Check each document, reduce it to plain text, and find its sentences."""
    kinds = setup.model.kinds
    admitted = [admit(document, kinds, is_tracked=setup.is_tracked) for document in documents]
    texts = Texts([document.text for document in admitted])
    for document, detected in zip(admitted, kinds.detect(texts), strict=True):
        document.kind = document.kind or detected
        if document.kind == "news":
            document.rereading = None
    return Split(admitted, texts)


def embed(batch: Split, setup: Setup) -> Embedded:
    """Give each sentence a vector, rounded as it would travel, so that every route agrees."""
    encoder, texts = setup.model.encoder, batch.texts

    def of_references() -> dict[int, Floats]:
        given = {at: each.reference for at, each in enumerate(batch.documents) if each.reference}
        if not given:
            return {}
        return dict(zip(given, encoder.encode(Texts.unsplit(list(given.values()))), strict=True))

    return Embedded(
        batch.documents,
        texts,
        encoder.name,
        lambda: Quantized.of(encoder.encode(texts)),
        of_references,
    )


def rank(batch: Embedded, setup: Setup) -> tuple[list[list[Summary]], list[list[Summary]]]:
    """Summarize each document by its own method, and by each baseline that applies to it."""
    tasks = _tasks(batch, setup.model, setup.options)
    others = [
        replace(task, method=method)
        for task in tasks
        for method in setup.baselines
        if method != task.method
        and (task.document.reference or not method_named(method).reads_reference)
    ]
    summaries = [[summary] for summary in _carry_out(batch, tasks)]
    baselines: list[list[Summary]] = [[] for _ in tasks]
    for task, summary in zip(others, _carry_out(batch, others) if others else [], strict=True):
        baselines[task.index].append(summary)
    return summaries, baselines


def prepare_rank(setup: Setup) -> None:
    setup.check()
    _ = setup.model.kinds, setup.model.classifier  # The library loads these only for terms.


def evaluate(summaries: Sequence[Summary], _: Setup) -> list[list[Evaluation]]:
    return [[evaluation] for evaluation in evaluations_of(summaries)]


def changes(batch: Split, setup: Setup, memory: Memory) -> list[list[Changes]]:
    """Report how each set of terms differs from its last version."""
    reports = [track(document, memory, setup.model) for document in batch.documents]
    return [[report] if report else [] for report in reports]


def forget_version(tombstone: Tombstone, _: Setup, memory: Memory) -> list[Changes]:
    memory.delete(tombstone.id)
    return []


def stories(batch: Split, setup: Setup, memory: Memory) -> list[list[Story]]:
    """Put each piece of news in a story, and give the state of that story."""
    return setup.newsroom.take(batch, setup.model.editor, memory)


def forget_member(tombstone: Tombstone, setup: Setup, memory: Memory) -> list[Story]:
    return setup.newsroom.withdraw(tombstone, memory)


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
