"""Takes documents and tombstones in order, and says how each changes a story."""

from dataclasses import replace
from typing import cast

from gistline.batches import Embedded
from gistline.memory import Memory, is_later
from gistline.messages import Article, Origin, StoredMember, Story, Tombstone, revision_of
from gistline.options import StoryOptions
from gistline.ranking.offset.ranker import Ranker
from gistline.stories import repeats
from gistline.stories.choice import choose, is_open
from gistline.stories.composer import Composer
from gistline.stories.copies import are_copies
from gistline.stories.groups import Entry
from gistline.stories.holdings import MOST_TRACES
from gistline.stories.incoming import BatchReading, Incoming
from gistline.stories.ledger import Ledger
from gistline.stories.lexicon import Lexicon
from gistline.stories.terms import as_text, from_text
from gistline.stories.times import DAY, time_of

_SWEEP_EVERY = 250  # Changes.
_VERSIONS_KNOWN = 32
_REPEATS_READ = 4


class Newsroom:
    """It follows one memory, which nothing else may change, and takes one batch at a time."""

    def __init__(self, lexicon: Lexicon, options: StoryOptions) -> None:
        self._quiet_seconds, self._words = options.quiet_days * DAY, options.words
        self._lexicon, self._ledger = lexicon, Ledger()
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
        story, article = self._place(incoming, number, last)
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
            for group in held.overdue(self._quiet_seconds):
                for name in [entry.member.id for entry in group.entries]:
                    ledger.write(name, replace(cast(StoredMember, ledger.read(name)), article=None))
            for name in held.spare_traces():
                ledger.write(name, None)
        return held.number + 1

    def _place(
        self, incoming: Incoming, number: int, last: StoredMember | None
    ) -> tuple[str, Article]:
        """Return the story that an article belongs in, and what is kept of it there."""
        held, member = self._ledger.held, incoming.member
        time = time_of(member.published_at, incoming.document.origin)
        own = held.entries.get(member.id)  # A revision stays where it is.
        marked = held.marks.search(repeats.marks_of(incoming.endings), _REPEATS_READ)
        others = [each for each in map(held.numbered.get, marked) if each and each is not own]
        kept, originals = repeats.sort_out(incoming, map(self._ledger.article_of, others))
        terms, sketch = incoming.terms(kept), incoming.sketch(kept)

        def may_join(entry: Entry) -> bool:
            if own:
                return entry.group is own.group
            return is_open(entry.group, time, self._quiet_seconds)

        copied = (
            held.entries[each.member.id]
            for each in originals
            if each.member.revision == member.revision or are_copies(sketch, from_text(each.sketch))
        )
        original = next(filter(may_join, copied), None)
        beside = own or original
        group = beside.group if beside else choose(terms, time, held, self._quiet_seconds)
        article = Article(
            member=member,
            joined=own.joined if own else number,
            voice=original.voice if original else number,
            time=time,
            figures_as_of=(time, number),
            is_english=incoming.is_english,
            is_about_title=repeats.is_about_title(incoming),
            terms=as_text(terms),
            sketch=as_text(sketch),
            endings=as_text(repeats.outer_endings(incoming.endings)),
            passages=incoming.passages(kept, self._words),
        )
        if own:
            article.figures_as_of = self._revised_as_of(own, article)
        if group:
            return group.id, article
        # The same article starts the same story in any run, unless it may have started one before.
        is_first = last is None and len(held.traces) < MOST_TRACES
        return revision_of(ascii((member.id, member.revision, is_first or number))), article

    def _revised_as_of(self, own: Entry, new: Article) -> tuple[float, int]:
        """Sites update a toll under the old date, and mend a typo long after a toll is outdated."""
        old = self._ledger.article_of(own)
        if self._composer.counts_in(old) == self._composer.counts_in(new):
            return old.figures_as_of
        time, number = new.figures_as_of
        return max(time, own.group.latest) if time == old.time else time, number


def _is_not_new(origin: Origin | None, last: StoredMember) -> bool:
    """Outside Kafka, the order of arrival is all there is."""
    return origin is not None and last.origin is not None and not is_later(origin, last.origin)
