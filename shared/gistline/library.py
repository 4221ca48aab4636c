"""The public functions, for callers without Kafka."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any, TypedDict, Unpack, cast

from gistline.batches import BATCH_COUNT, batched, isolating
from gistline.embedding.encoder import Device
from gistline.errors import GistlineError, InputError
from gistline.memory import Scratch, apply
from gistline.messages import Changes, Document, Evaluation, Kind, Story, Summary, Tombstone
from gistline.options import Options, StoryOptions
from gistline.pipeline.model import Location, load_model
from gistline.pipeline.runner import Run, forget, run
from gistline.pipeline.stages import Setup
from gistline.pipeline.table import MEMBERS, SENTENCES, STORIES, SUMMARIES, leading_to
from gistline.scoring.evaluation import evaluations_of
lazy from gistline.changes.report import report_changes

_TO_SUMMARIES = leading_to(["rank"])
_TO_STORIES = leading_to(["stories"])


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
    def of(cls, **keywords: Any) -> Summarizer:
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
    before, after = (each if isinstance(each, Document) else Document(each) for each in (old, new))
    return report_changes(before, after, load_model(model, rules=rules))


class Grouper:
    """Follows one stream of news, and returns the stories that each batch changes."""

    def __init__(
        self, setup: Setup, on_terms: Callable[[Document], object] = lambda document: None
    ) -> None:
        self._setup, self._memory, self._on_terms = setup, Scratch(), on_terms
        _ = setup.model.editor  # A wrong model is no document's fault.

    def __call__(self, batch: Sequence[str | Document]) -> list[Story]:
        documents = [each if isinstance(each, Document) else Document(each) for each in batch]
        done = run(_TO_STORIES, documents, self._setup, lambda _: self._memory)
        stories = self._commit(done)
        for document in done.batches[SENTENCES].documents:
            if document.kind == "terms":
                self._on_terms(document)
        return stories

    def withdraw(self, tombstone: Tombstone) -> list[Story]:
        return self._commit(forget(_TO_STORIES, tombstone, self._setup, lambda _: self._memory))

    def _commit(self, done: Run) -> list[Story]:
        if done.errors:
            raise done.errors[0]
        apply(done.writes[MEMBERS], self._memory)
        return list(done.batches[STORIES])


def group_stories(
    documents: Iterable[str | Document | Tombstone],
    words: int = 100,
    *,
    quiet_days: float = 3,
    one_story: bool = False,
    on_error: Callable[[str | Document, GistlineError], object] | None = None,
    on_terms: Callable[[Document], object] = lambda document: None,
    model: Location | None = None,
) -> list[Story]:
    """Group news that is given in its order of arrival, and return each story's last state.

    With `one_story`, all of it is taken to belong together.
    Terms are left out, and passed to `on_terms`. A bad document raises, or is passed to `on_error`.
    """
    if isinstance(documents, str | Document):
        raise InputError("`group_stories` takes several documents, such as a list of them")
    options = StoryOptions(words, quiet_days, one_story)
    grouper = Grouper(Setup(load_model(model), stories=options), on_terms)
    stories: dict[str, Story] = {}

    def take(batch: Sequence[Any]) -> list[None]:
        changed = grouper.withdraw(*batch) if isinstance(batch[0], Tombstone) else grouper(batch)
        stories.update((story.id, story) for story in changed)
        return [None] * len(batch)

    for are_tombstones, items in groupby(documents, lambda each: isinstance(each, Tombstone)):
        for batch in batched(items, size_of, 1 if are_tombstones else BATCH_COUNT):
            for item, error in zip(batch, isolating(take, batch), strict=True):
                if error and not on_error:
                    raise error
                if error and on_error:
                    on_error(cast(Document, item), error)
    return [story for story in stories.values() if story.members]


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
