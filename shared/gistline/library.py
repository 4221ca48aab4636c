"""The public functions, for callers without Kafka."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypedDict, Unpack

from gistline.batches import batched, isolating
from gistline.embedding.encoder import Device
from gistline.errors import GistlineError, InputError
from gistline.messages import Changes, Document, Evaluation, Kind, Summary
from gistline.options import Options
from gistline.pipeline.model import Location, load_model
from gistline.pipeline.runner import run
from gistline.pipeline.stages import Setup
from gistline.pipeline.table import SUMMARIES, leading_to
from gistline.scoring.evaluation import evaluations_of

_TO_SUMMARIES = leading_to(["rank"])


class Keywords(TypedDict, total=False):
    """The keywords of `summarize`. A Document's own fields override them."""

    method: str | None
    sentences: int | None
    words: int | None
    seed: int
    kind: Kind | None
    reference: str | None
    include_text: bool
    model: Location | None
    encoder: Location | None
    device: Device
    rules: Location | None


@dataclass(frozen=True)
class Summarizer:
    setup: Setup
    fields: dict[str, Any]  # For documents that lack them.

    @classmethod
    def of(cls, **keywords: Any) -> "Summarizer":
        model = load_model(
            keywords.pop("model", None),
            keywords.pop("encoder", None),
            keywords.pop("device", "auto"),
            keywords.pop("rules", None),
        )
        fields = {name: keywords.pop(name, None) for name in ("kind", "reference", "include_text")}
        setup = Setup(model, Options(**keywords))
        setup.check()
        return cls(setup, {name: value for name, value in fields.items() if value})

    def __call__(self, batch: Sequence[str | Document]) -> list[Summary]:
        done = run(_TO_SUMMARIES, [self._document(item) for item in batch], self.setup)
        if done.errors:
            raise done.errors[0]
        summaries: list[Summary] = done.batches.get(SUMMARIES, [])
        return summaries

    def _document(self, item: str | Document) -> Document:
        if not isinstance(item, Document):
            return Document(item, **self.fields)
        missing = {name: value for name, value in self.fields.items() if not getattr(item, name)}
        return replace(item, **missing) if missing else item


def summarize(text: str | Document, **keywords: Unpack[Keywords]) -> Summary:
    """Summarize one text or Document."""
    return (Summarizer.of(**keywords) if keywords else _default_summarizer())([text])[0]


def summarize_many(
    texts: Iterable[str | Document],
    *,
    on_error: Callable[[str | Document, GistlineError], object] | None = None,
    **keywords: Unpack[Keywords],
) -> Iterator[Summary]:
    """Summarize texts lazily, in batches and in order.

    A bad one raises when its turn comes, or is passed to `on_error`; either way the iterator can
    go on to the rest.
    """
    if isinstance(texts, str | Document):
        raise InputError("`summarize_many` takes several texts; for one, call `summarize`")
    summarizer = Summarizer.of(**keywords)

    def outcomes() -> Iterator[Summary | GistlineError]:
        for batch in batched(texts, size_of):
            for item, outcome in zip(batch, isolating(summarizer, batch), strict=True):
                if on_error and isinstance(outcome, GistlineError):
                    on_error(item, outcome)
                else:
                    yield outcome

    return map(_summary_or_raise, outcomes())  # Unlike a generator, a map survives an exception.


def evaluate(summary: Summary) -> Evaluation:
    """Measure a summary's readability and compression, and its ROUGE if it has a reference."""
    return evaluations_of([summary])[0]


def compare(
    old: str | Document,
    new: str | Document,
    *,
    model: Location | None = None,
    rules: Location | None = None,
) -> Changes:
    """Report what was added, removed and reworded, the most important first."""
    from gistline.changes.report import report_changes  # Summaries don't need it.

    before, after = (each if isinstance(each, Document) else Document(each) for each in (old, new))
    return report_changes(before, after, load_model(model, rules=rules).classifier)


def size_of(item: object) -> int:
    text = item.text if isinstance(item, Document) else item
    return len(text) if isinstance(text, str) else 0


@cache
def _default_summarizer() -> Summarizer:
    return Summarizer.of()


def _summary_or_raise(outcome: Summary | GistlineError) -> Summary:
    if isinstance(outcome, GistlineError):
        raise outcome
    return outcome
