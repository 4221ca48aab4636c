"""Takes documents and tombstones in order, and says how each changes the stories."""

from dataclasses import replace
from typing import cast

from gistline.batches import Split
from gistline.memory import Memory, is_later
from gistline.messages import Origin, StoredMember, Story, Tombstone, revision_of
from gistline.options import StoryOptions
from gistline.ranking.editor.editor import Editor
from gistline.stories import holdings
from gistline.stories.composer import Composer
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

    def take(self, batch: Split, editor: Editor, memory: Memory) -> list[list[Story]]:
        """Return, for each document, the stories that it changed, as it left them."""
        self._ledger.open(memory)
        reading = BatchReading(batch, self._lexicon, editor)
        # An earlier revision of terms may have passed for news.
        return [
            self._take(Incoming(reading, index))
            if document.kind == "news"
            else self._withdraw(Tombstone(cast(str, document.id), document.origin))
            for index, document in enumerate(batch.documents)
        ]

    def withdraw(self, tombstone: Tombstone, memory: Memory) -> list[Story]:
        self._ledger.open(memory)
        return self._withdraw(tombstone)

    def counts(self) -> dict[str, int]:
        held = self._ledger.held
        return {"stories": len(held.groups), "articles": len(held.entries)}

    def _take(self, incoming: Incoming) -> list[Story]:
        member, origin, version = incoming.member, incoming.document.origin, incoming.version()
        last = self._ledger.read(member.id)
        if last and _is_not_new(origin, last):
            return self._repeat(origin, last)
        if last and version in last.versions:
            return []
        number = self._next_number()
        group, article = self._placer.place(incoming, number)
        # The same article starts the same story in any run, unless it may have started one before.
        is_first = last is None and len(self._ledger.held.traces) < holdings.MOST_TRACES
        founding = (member.id, member.revision, 0 if is_first else number)
        record = StoredMember(
            id=member.id,
            revision=member.revision,
            origin=origin,
            number=number,
            story=group.id if group else revision_of(ascii(founding)),
            versions=[*(last.versions if last else []), version][-_VERSIONS_KNOWN:],
            article=article,
        )
        return self._write(record)

    def _withdraw(self, tombstone: Tombstone) -> list[Story]:
        last, origin = self._ledger.read(tombstone.id), tombstone.origin
        if last and _is_not_new(origin, last):
            return self._repeat(origin, last)
        if not last or not last.versions:
            return []
        number = self._next_number()
        return self._write(
            replace(last, origin=origin, number=number, story=None, versions=[], article=None)
        )

    def _write(self, record: StoredMember) -> list[Story]:
        entry = self._ledger.held.entries.get(record.id)
        left = entry.group if entry and entry.group.id != record.story else None
        record.left_story = left.id if left else None
        record.left_it_empty = left is not None and len(left.entries) == 1
        self._ledger.write(record.id, record)
        return self._changed_by(record)

    def _repeat(self, origin: Origin | None, last: StoredMember) -> list[Story]:
        """If the very record comes again, a crash may have kept its stories from being told."""
        return self._changed_by(last) if origin == last.origin else []

    def _changed_by(self, record: StoredMember) -> list[Story]:
        """A story that is no longer held was either emptied, or has closed as it was."""
        held, emptied = self._ledger.held.groups, record.left_it_empty and record.left_story
        return [
            self._composer.compose(story, record.origin)
            for story in (record.left_story, record.story)
            if story and (story in held or story == emptied)
        ]

    def _next_number(self) -> int:
        """Now and then, first let closed stories go."""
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
