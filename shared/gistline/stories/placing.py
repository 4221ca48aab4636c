"""Finds an article's place among those that are held: its story, and whether it is a copy."""

from math import inf

from gistline.compiled import Indices
from gistline.messages import Article
from gistline.options import StoryOptions
from gistline.stories import repeats
from gistline.stories.choice import LEAST_LIKENESS, choose, is_open
from gistline.stories.copies import are_copies
from gistline.stories.groups import Entry, Group
from gistline.stories.incoming import Incoming
from gistline.stories.ledger import Ledger
from gistline.stories.terms import as_text, from_text
from gistline.stories.times import DAY, time_of
from gistline.stories.updates import adds_to, contradicts

_REPEATS_READ = 4


class Placer:
    def __init__(self, ledger: Ledger, options: StoryOptions) -> None:
        self._ledger, self._options = ledger, options
        self.quiet_seconds = inf if options.one_story else options.quiet_days * DAY

    def place(self, incoming: Incoming, number: int) -> tuple[Group | None, Article]:
        """Return the story that it belongs in, if there is one, and what is to be kept of it."""
        held, member = self._ledger.held, incoming.member
        time = time_of(member.published_at, incoming.document.origin)
        own = held.entries.get(member.id)
        marked = held.marks.search(repeats.marks_of(incoming.endings), _REPEATS_READ)
        others = [each for each in map(held.numbered.get, marked) if each and each is not own]
        kept, similar = repeats.sort_out(incoming, map(self._ledger.article_of, others))
        terms, sketch = incoming.terms(kept), incoming.sketch(kept)
        if own and own.group.quiet_for(time) > self.quiet_seconds:
            # A revision stays where it is, but an id may also be used again for other news.
            own = own if held.terms.cosines(terms, [own.row])[0] > LEAST_LIKENESS else None

        original = None
        for other in similar:
            group = held.entries[other.member.id].group
            may_join = group is own.group if own else is_open(group, time, self.quiet_seconds)
            is_same = other.member.revision == member.revision
            if may_join and (is_same or are_copies(sketch, from_text(other.sketch))):
                original = held.entries[other.member.id]
                break

        passages = incoming.passages(kept, self._options.words)
        article = Article(
            member=member,
            joined=own.joined if own else number,
            voice=original.voice if original else number,
            time=time,
            length=incoming.length,
            is_english=incoming.is_english,
            is_about_title=incoming.is_about_title,
            key_ending=incoming.key_ending,
            terms=as_text(terms),
            sketch=as_text(sketch),
            endings=as_text(repeats.outer(incoming.endings)),
            passages=passages.texts,
            table=passages.table,
            figures=passages.figures,
            figures_as_of=(time, number),
        )
        if own:
            self._date_revision(article, own)
            return own.group, article
        if original:
            self._date_copy(article, original, similar)
            return original.group, article
        return self._choose(terms, incoming.length, time), article

    def _choose(self, terms: Indices, length: int, time: float) -> Group | None:
        held = self._ledger.held
        if self._options.one_story:
            return next(
                (each for each in reversed(held.groups.values()) if not each.is_full()), None
            )
        return choose(terms, length, time, held, self.quiet_seconds)

    def _date_revision(self, new: Article, own: Entry) -> None:
        """Sites update a toll under the old date, and mend a typo long after a toll is outdated."""
        old = self._ledger.article_of(own)
        if not adds_to(new, old):
            new.figures_as_of = old.figures_as_of
        elif new.time == old.time:
            new.figures_as_of = (own.group.latest, new.figures_as_of[1])

    def _date_copy(self, copy: Article, original: Entry, similar: list[Article]) -> None:
        """A late reprint doesn't make an old figure new."""
        for other in similar:
            if other.voice == original.voice and not contradicts(copy, other):
                copy.figures_as_of = min(copy.figures_as_of, other.figures_as_of)
