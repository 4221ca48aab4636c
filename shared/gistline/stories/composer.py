"""Makes the message of a story, from the records of its members."""

from functools import lru_cache
from operator import attrgetter

from gistline.messages import DigestSentence, Origin, Story
from gistline.stories.digest import digest_of
from gistline.stories.groups import Entry, Group
from gistline.stories.ledger import Ledger
from gistline.stories.lexicon import Lexicon

_MOST_VOICES = 12  # A digest draws on the latest.
_DIGESTS_KEPT = 1024  # Most reprints leave theirs as it was.
_AS_OF = attrgetter("figures_as_of")


class Composer:
    def __init__(self, ledger: Ledger, lexicon: Lexicon, words: int) -> None:
        self._ledger, self._lexicon, self._words = ledger, lexicon, words
        self._digest = lru_cache(_DIGESTS_KEPT)(self._write_digest)

    def compose(self, story: str, origin: Origin | None) -> Story:
        group = self._ledger.held.groups.get(story) or Group(story)
        # The original speaks for its copies, unless a later one has changed its figures.
        speakers = sorted([max(copies, key=_AS_OF) for copies in group.voices()], key=_AS_OF)
        title, sentences = self._digest(*speakers[-_MOST_VOICES:]) if speakers else (None, [])
        members = [entry.member for entry in group.entries]
        return Story(
            id=story,
            title=title or next((member.title for member in members if member.title), None),
            text="\n".join([sentence.text for sentence in sentences]),
            sentences=list(sentences),
            members=members,
            origin=origin,
        )

    def _write_digest(self, *speakers: Entry) -> tuple[str | None, list[DigestSentence]]:
        return digest_of(list(map(self._ledger.article_of, speakers)), self._lexicon, self._words)
