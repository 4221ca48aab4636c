"""Makes the message of a story, from the records of its members."""

from datetime import UTC, datetime
from functools import lru_cache

from gistline.messages import Article, Origin, Story
from gistline.stories import digest
from gistline.stories.figures import is_overtaken
from gistline.stories.groups import Entry, Group
from gistline.stories.ledger import Ledger
from gistline.stories.lexicon import Lexicon
from gistline.stories.voices import Voice

_MOST_VOICES = 12  # A digest draws on the latest.
_COPIES_READ = 3  # Of each voice, for newer figures.
_VOICES_KEPT = 512
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Composer:
    def __init__(self, ledger: Ledger, lexicon: Lexicon, words: int) -> None:
        self._ledger, self._lexicon, self._words = ledger, lexicon, words
        self._voice_of = lru_cache(_VOICES_KEPT)(self._read_voice)

    def compose(self, story: str, origin: Origin | None) -> Story:
        group = self._ledger.held.groups.get(story) or Group(story)
        latest = sorted(group.voices(), key=lambda copies: copies[0].time)[-_MOST_VOICES:]
        voices = [self._speaker_of(copies) for copies in latest]
        title, sentences = digest.write(voices, self._words) if voices else (None, [])
        members = [entry.member for entry in group.entries]
        return Story(
            id=story,
            title=title or next((member.title for member in members if member.title), None),
            text="\n".join([sentence.text for sentence in sentences]),
            sentences=sentences,
            members=members,
            origin=origin,
        )

    def counts_in(self, article: Article) -> set[tuple[str, float]]:
        return {(each.subject, each.value) for each in Voice(article, self._lexicon).figures}

    def _read_voice(self, entry: Entry) -> Voice:
        return Voice(self._ledger.article_of(entry), self._lexicon)

    def _speaker_of(self, copies: list[Entry]) -> Voice:
        """The original speaks for its copies, unless a later one has changed its figures."""
        speaker = self._voice_of(copies[0])
        for entry in copies[1:][-_COPIES_READ:]:
            copy = self._voice_of(entry)
            is_later = copy.article.figures_as_of > speaker.article.figures_as_of
            if is_later and is_overtaken(speaker.figures, [copy.figures]):
                speaker = copy
        return speaker
