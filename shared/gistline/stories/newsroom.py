"""Takes documents and tombstones in order, and says how each changes a story."""

from dataclasses import replace
from typing import cast

from gistline.batches import Embedded
from gistline.memory import Memory, is_later
from gistline.messages import Origin, StoredMember, Story, Tombstone, revision_of
from gistline.options import StoryOptions
from gistline.ranking.offset.ranker import Ranker
from gistline.stories.composer import Composer
from gistline.stories.holdings import MOST_TRACES
from gistline.stories.incoming import BatchReading, Incoming
from gistline.stories.ledger import Ledger
from gistline.stories.lexicon import Lexicon
from gistline.stories.placing import Placer

_SWEEP_EVERY = 250  # Changes.
_VERSIONS_KNOWN = 32


class Newsroom:
    """It follows one memory, which nothing else may change, and takes one batch at a time."""

    def __init__(self, lexicon: Lexicon, options: StoryOptions) -> None:
        self._lexicon, self._ledger = lexicon, Ledger()
        self._placer = Placer(self._ledger, options)
        self._composer = Composer(self._ledger, lexicon, options.words)

    def take(self, batch: Embedded, ranker: Ranker | None, memory: Memory) -> list[Story | None]:
        """Return, for each document, its story as that left it; None if nothing changed."""
        self._ledger.open(memory)
        reading = BatchReading(batch, self._lexicon, ranker)
        return [
            self._take(Incoming(reading, index))
            if document.kind == "news"
            else self._withdraw(Tombstone(cast(str, document.id), document.origin))  # Once news?
            for index, document in enumerate(batch.documents)
        ]

    def withdraw(self, tombstone: Tombstone, memory: Memory) -> Story | None:
        self._ledger.open(memory)
        return self._withdraw(tombstone)

    def counts(self) -> dict[str, int]:
        held = self._ledger.held
        return {"stories": len(held.groups), "articles": len(held.entries)}

    def _take(self, incoming: Incoming) -> Story | None:
        document = incoming.document
        name, origin = cast(str, document.id), document.origin
        last = self._ledger.read(name)
        if last and _is_not_new(origin, last):
            return self._repeat(origin, last)
        version = incoming.version()
        if last and version in last.versions:
            return None
        number, versions = self._next_number(), last.versions if last else []
        group, article = self._placer.place(incoming, number)
        # The same article starts the same story in any run, unless it may have started one before.
        is_first = last is None and len(self._ledger.held.traces) < MOST_TRACES
        founding = (name, article.member.revision, 0 if is_first else number)
        story = group.id if group else revision_of(ascii(founding))
        record = StoredMember(
            id=name,
            revision=article.member.revision,
            origin=origin,
            number=number,
            story=story,
            versions=[*versions, version][-_VERSIONS_KNOWN:],
            article=article,
        )
        self._ledger.write(name, record)
        return self._composer.compose(story, origin)

    def _withdraw(self, tombstone: Tombstone) -> Story | None:
        last, origin, held = self._ledger.read(tombstone.id), tombstone.origin, self._ledger.held
        if last and _is_not_new(origin, last):
            return self._repeat(origin, last)
        if not last or not last.versions:
            return None
        number, entry = self._next_number(), held.entries.get(last.id)
        is_last = entry is not None and len(entry.group.entries) == 1
        trace = replace(
            last, origin=origin, number=number, versions=[], article=None, emptied_story=is_last
        )
        self._ledger.write(last.id, trace)
        return self._composer.compose(last.story, origin) if entry else None

    def _repeat(self, origin: Origin | None, last: StoredMember) -> Story | None:
        """The very record came again, so a crash may have kept its story from being published."""
        is_known = last.emptied_story or last.story in self._ledger.held.groups
        return (
            self._composer.compose(last.story, origin)
            if is_known and origin == last.origin
            else None
        )

    def _next_number(self) -> int:
        ledger, held = self._ledger, self._ledger.held
        if held.number % _SWEEP_EVERY == 0:
            for group in held.overdue(self._placer.quiet_seconds):
                for name in [entry.member.id for entry in group.entries]:
                    ledger.write(name, replace(cast(StoredMember, ledger.read(name)), article=None))
            for name in held.spare_traces():
                ledger.write(name, None)
        return held.number + 1


def _is_not_new(origin: Origin | None, last: StoredMember) -> bool:
    """Outside Kafka, the order of arrival is all there is."""
    return origin is not None and last.origin is not None and not is_later(origin, last.origin)
