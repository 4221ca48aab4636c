"""Reads a batch of documents, as far as that can be done without knowing any other."""

from functools import cached_property
from itertools import pairwise
from typing import cast

import numpy as np

from gistline.batches import Split
from gistline.compiled import Bools, Indices, Ints, Keys, Records, between, kernel
from gistline.errors import TooLargeError
from gistline.messages import Document, Member, revision_of
from gistline.ranking.editor.editor import Editor
from gistline.stories.copies import sketch_of
from gistline.stories.fitness import fitness_of
from gistline.stories.lexicon import Lexicon, Stemmed
from gistline.stories.passages import Passages, passages_of
from gistline.stories.terms import terms_of
from gistline.text.texts import Texts, collapse
from gistline.text.words import extend_key

LONGEST_NAME = 2048  # Of an id or a URL. A story's message holds those of all its members.
AT_EACH_END = 12  # Sentences that are remembered.
_LONGEST_LABEL = 300
_SHORTEST_TITLE = 3  # In words that carry a topic.
_ENDING_WORDS = 8
_LONGEST_BYLINE = 10  # Words.


class BatchReading:
    """What is found for a whole batch at once, and only if it has news."""

    def __init__(self, batch: Split, lexicon: Lexicon, editor: Editor) -> None:
        self.batch, self._lexicon, self._editor = batch, lexicon, editor

    @cached_property
    def is_english(self) -> list[bool]:
        return [counts.english for counts in self.batch.counts]

    @cached_property
    def words(self) -> Stemmed:
        return self._lexicon.stem(self.batch.texts, self.is_english)

    @cached_property
    def titles(self) -> list[Stemmed]:
        titles = Texts.unsplit([_label(each.title) or "" for each in self.batch.documents])
        words = self._lexicon.stem(titles, self.is_english)
        return [
            words.at(slice(*own)) for own in pairwise(titles.layout.first_word_of_text.tolist())
        ]

    @cached_property
    def endings(self) -> Indices:
        """A hash of each sentence's last words, which no dateline changes."""
        return _endings(self.words.keys, self.batch.texts.layout.first_word)

    @cached_property
    def fitness(self) -> Records:
        return fitness_of(self.batch, self._editor, self.is_english)


class Incoming:
    """One document of a batch. Where a method takes `kept`, only those sentences count."""

    def __init__(self, reading: BatchReading, index: int) -> None:
        self._reading, self._index, self._texts = reading, index, reading.batch.texts
        self._own = own = self._texts.sentences_of(index)
        self.document, self.is_english = reading.batch.documents[index], reading.is_english[index]
        self.member = _member_of(self.document)
        self.title, self.endings = reading.titles[index], reading.endings[own]
        self._first_words = first = self._texts.layout.first_word[own.start : own.stop + 1]
        self._words = reading.words.at(slice(first.item(0), first.item(-1)))
        self.length = len(self._words.keys)
        key, found = _key_sentence(self.title, reading.words.keys, first)
        self.key_ending: int = self.endings.item(key)
        self.is_about_title = bool(found or np.count_nonzero(self.title.weights) < _SHORTEST_TITLE)

    @property
    def lengths(self) -> Ints:
        """Of its sentences, in words."""
        return self._first_words[1:] - self._first_words[:-1]

    def version(self) -> str:
        """Differs if anything does that a story shows."""
        member = self.member
        shown = (member.revision, member.title, member.source, member.url, member.published_at)
        return revision_of(ascii(shown))[:8]

    def terms(self, kept: Bools | None) -> Indices:
        return terms_of(self.title, self._words_in(kept))

    def sketch(self, kept: Bools | None) -> Indices:
        keys = self._words_in(kept).keys
        return sketch_of(keys, len(keys) - self._words_in_tail(kept))

    def passages(self, kept: Bools | None, digest_words: int) -> Passages:
        kept = np.ones(len(self.endings), np.bool_) if kept is None else kept
        title, fitness = self.member.title or "", self._reading.fitness
        return passages_of(self._texts, self._index, title, fitness, kept, digest_words)

    def _words_in(self, kept: Bools | None) -> Stemmed:
        return self._words if kept is None else self._words.at(kept.repeat(self.lengths))

    def _words_in_tail(self, kept: Bools | None) -> int:
        """Count those of the last paragraph; of the last sentence, if there is only one."""
        sentences = range(len(self.endings)) if kept is None else kept.nonzero()[0].tolist()
        if len(sentences) < 2:
            return 0
        starts, first, last = self._texts.start[self._own], sentences[0], sentences[-1]
        line = self._texts.joined.rfind("\n", self._texts.end[self._own][first], starts[last])
        opener = last if line < 0 else starts.searchsorted(line)
        return int(self._first_words[last + 1] - self._first_words[opener])


def _member_of(document: Document) -> Member:
    name = cast(str, document.id)
    if len(name) > LONGEST_NAME:
        raise TooLargeError(
            f"its id has {len(name):,} characters, and a story's limit is {LONGEST_NAME:,}"
        )
    title, source, date = map(_label, (document.title, document.source, document.published_at))
    url = document.url if len(document.url or "") <= LONGEST_NAME else None
    return Member(name, cast(str, document.revision), title, source, url, date)


def _label(value: object) -> str | None:
    return None if value is None else collapse(str(value)[:_LONGEST_LABEL]) or None


@kernel
def _endings(keys: Keys, first_word: Ints) -> Indices:
    endings = np.empty(len(first_word) - 1, np.uint32)
    for sentence in range(len(endings)):
        key, stop = np.uint64(0), first_word[sentence + 1]
        for word in range(max(first_word[sentence], stop - _ENDING_WORDS), stop):
            key = extend_key(key, keys[word])
        endings[sentence] = key >> np.uint64(32)
    return endings


@kernel
def _key_sentence(title: Stemmed, keys: Keys, first_word: Ints) -> tuple[int, int]:
    """Return the early sentence that has the most of the title's words, and how many.

    Where that says little, it is the first sentence that is more than a byline.
    """
    best = most = opener = 0
    for sentence in range(min(len(first_word) - 1, AT_EACH_END)):
        found = 0
        for wanted in range(len(title.keys)):
            is_there = False
            for word in between(first_word[sentence], first_word[sentence + 1]):
                is_there |= keys[word] == title.keys[wanted]
            found += is_there and title.weights[wanted] > 0
        if found > most:
            best, most = sentence, found
        if first_word[sentence] - first_word[0] < _LONGEST_BYLINE:
            opener = sentence
    return (best if most >= 2 else opener), most
