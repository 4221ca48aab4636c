"""A batch of texts as flat arrays of characters, words and sentences."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import (
    Bools,
    Ints,
    Keys,
    bounds_of,
    empty,
    kernel,
    step,
)
from gistline.errors import InputError
from gistline.text.characters import CHARACTERS, IDEOGRAPH, SPACE, Characters, code_points
from gistline.text.roles import role_table
from gistline.text.sentences import find_sentences
from gistline.text.vocabulary import Vocabulary, number_distinct
from gistline.text.words import Words, find_words, first_word_from, run_keys

Span = tuple[int, int]


class Layout(NamedTuple):
    """Which items belong together. Each array has one more entry, for the end of the last."""

    first_sentence: Ints  # Of each text.
    first_word: Ints  # Of each sentence.
    first_word_of_text: Ints


class Texts:
    """Texts laid end to end, tokenized once. Sentences and words are numbered across them all.

    Sentences are found here, unless `spans` gives them for each text.
    """

    def __init__(self, texts: Sequence[str], spans: Sequence[Sequence[Span]] | None = None) -> None:
        self.texts = texts
        self.joined = "\n".join([*texts, ""])
        self.text_start = bounds_of([len(text) + 1 for text in texts])
        self.codes: NDArray[np.uint32] = code_points(self.joined)
        if spans is None:
            found = _split(self.codes, self.text_start, CHARACTERS, role_table())
        else:
            found = _take_as_split(self.codes, self.text_start, CHARACTERS, *self._place(spans))
        # A repeat has the very same words as an earlier sentence of its text.
        self.words, self.start, self.end, self.layout, self.is_repeat = found
        self._ids: dict[Vocabulary, Ints] = {}

    @classmethod
    def unsplit(cls, texts: Sequence[str]) -> "Texts":
        """Take each text as one sentence."""
        return cls(texts, [[(0, len(text))] for text in texts])

    def __len__(self) -> int:
        return len(self.texts)

    def word_ids(self, vocabulary: Vocabulary) -> Ints:
        if vocabulary not in self._ids:
            self._ids[vocabulary] = vocabulary.ids(self.words.key)
        return self._ids[vocabulary]

    def sentences_of(self, text: int) -> slice:
        first = self.layout.first_sentence
        return slice(first.item(text), first.item(text + 1))

    def spans(self, text: int) -> list[Span]:
        """Return where a text's sentences start and end, in its own code points."""
        own, origin = self.sentences_of(text), self.text_start[text]
        starts, ends = self.start[own] - origin, self.end[own] - origin
        return list(zip(starts.tolist(), ends.tolist(), strict=True))

    def sentences(self, text: int) -> list[str]:
        return [collapse(self.texts[text][start:end]) for start, end in self.spans(text)]

    def length(self, sentence: int) -> int:
        """Count a sentence's words as people do, for whom "U.S." and "don't" are one each."""
        first, stop = self.layout.first_word[sentence : sentence + 2]
        is_ideograph = self.words.kinds[self.words.start[first + 1 : stop]] & IDEOGRAPH
        return 1 + int(np.count_nonzero(is_ideograph | self.words.gap[first:stop][:-1] & SPACE))

    def _place(self, spans: Sequence[Sequence[Span]]) -> tuple[Ints, Ints, Ints]:
        sizes = np.array([len(own) for own in spans], np.int64)
        edges = np.fromiter(chain.from_iterable(chain.from_iterable(spans)), np.int64)
        limits = np.repeat(np.diff(self.text_start), 2 * sizes)
        placed = edges + np.repeat(self.text_start[:-1], 2 * sizes)
        # Kernels don't check their bounds, so spans from outside are checked here.
        if (edges < 0).any() or (edges >= limits).any() or (np.diff(placed) < 0).any():
            raise InputError("the sentence spans overlap, or lie outside the text")
        return placed[::2].astype(np.int32), placed[1::2].astype(np.int32), bounds_of(sizes)


Found = tuple[Words, Ints, Ints, Layout, Bools]


@kernel
def _split(
    codes: NDArray[np.uint32], text_start: Ints, characters: Characters, roles: Keys
) -> Found:
    words = find_words(codes, characters)
    start, end, first_sentence = find_sentences(codes, words, text_start, roles)
    layout = _lay_out(words.start, start, first_sentence, text_start)
    return words, start, end, layout, _find_repeats(words.key, layout)


@kernel
def _take_as_split(
    codes: NDArray[np.uint32],
    text_start: Ints,
    characters: Characters,
    start: Ints,
    end: Ints,
    first_sentence: Ints,
) -> Found:
    words = find_words(codes, characters)
    layout = _lay_out(words.start, start, first_sentence, text_start)
    return words, start, end, layout, _find_repeats(words.key, layout)


@step
def _lay_out(word_start: Ints, start: Ints, first_sentence: Ints, text_start: Ints) -> Layout:
    first_word, of_text = (
        empty(len(start) + 1, np.int32),
        first_word_from(word_start, text_start),
    )
    found = first_word_from(word_start, start)
    for sentence in range(len(found)):
        first_word[sentence] = found[sentence]
    # Even if given spans skip some words, none may count towards a neighbouring text.
    for text in range(len(of_text)):
        first_word[first_sentence[text]] = of_text[text]
    return Layout(first_sentence, first_word, of_text)


@step
def _find_repeats(word_keys: Keys, layout: Layout) -> Bools:
    keys = run_keys(word_keys, layout.first_word)
    numbers, first_seen, _ = number_distinct(keys, layout.first_sentence)
    repeats = empty(len(keys), np.bool_)
    for sentence in range(len(keys)):
        repeats[sentence] = first_seen[numbers[sentence]] != sentence
    return repeats


def collapse(text: str) -> str:
    """Turn each run of white space into one space."""
    is_plain = "  " not in text and text.isprintable()  # Only the space itself is printable.
    return text.strip() if is_plain else " ".join(text.split())
