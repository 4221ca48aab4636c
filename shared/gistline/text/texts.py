"""A batch of texts as flat arrays of characters, words and sentences."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Ints, bounds_of
from gistline.errors import InputError, TooLargeError
from gistline.limits import MOST_SENTENCES
from gistline.text.characters import CHARACTERS, IDEOGRAPH, SPACE, code_points
from gistline.text.layout import split, take_as_split
from gistline.text.roles import role_table
from gistline.text.vocabulary import Vocabulary

type Span = tuple[int, int]


class Texts:
    """Texts laid end to end, tokenized once. Sentences and words are numbered across them all.

    Sentences are found here, unless `spans` gives them for each text.
    """

    def __init__(self, texts: Sequence[str], spans: Sequence[Sequence[Span]] | None = None) -> None:
        self.texts, self._given_spans = texts, spans
        self.joined = "\n".join([*texts, ""])
        self.text_start = bounds_of([len(text) + 1 for text in texts])
        self.codes: NDArray[np.uint32] = code_points(self.joined)
        if spans is None:
            found = split(self.codes, self.text_start, CHARACTERS, role_table())
        else:
            found = take_as_split(self.codes, self.text_start, CHARACTERS, *self._place(spans))
        # A repeat has the very same words as an earlier sentence of its text.
        self.words, self.start, self.end, self.layout, self.is_repeat = found
        if len(self.start) > MOST_SENTENCES:
            _check_count(int(np.diff(self.layout.first_sentence).max()))
        self._ids: dict[Vocabulary, Ints] = {}

    @classmethod
    def unsplit(cls, texts: Sequence[str]) -> Texts:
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
        if self._given_spans:
            return list(self._given_spans[text])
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
        try:
            edges = np.fromiter(chain.from_iterable(chain.from_iterable(spans)), np.int64)
        except OverflowError:
            raise InputError("the sentence spans lie outside the text") from None
        limits = np.repeat(np.diff(self.text_start), 2 * sizes)
        placed = edges + np.repeat(self.text_start[:-1], 2 * sizes)
        # Kernels don't check their bounds, so spans from outside are checked here.
        if (edges < 0).any() or (edges >= limits).any() or (np.diff(placed) < 0).any():
            raise InputError("the sentence spans overlap, or lie outside the text")
        return placed[::2].astype(np.int32), placed[1::2].astype(np.int32), bounds_of(sizes)


def _check_count(sentences: int) -> None:
    if sentences > MOST_SENTENCES:
        raise TooLargeError(
            f"it has {sentences:,} sentences or lines, and the limit is {MOST_SENTENCES:,}"
        )


def collapse(text: str) -> str:
    """Turn each run of white space into one space."""
    is_plain = "  " not in text and text.isprintable()  # Only the space itself is printable.
    return text.strip() if is_plain else " ".join(text.split())
