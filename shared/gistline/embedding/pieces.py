"""Sentences as pieces that fit a transformer, and pieces as batches of about one length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Bools, Floats, Ints, bounds_of


class Wrapping(NamedTuple):
    """What a model wants around a sentence's tokens: its special tokens, and any prompt."""

    before: list[int]
    after: list[int]
    padding: int
    longest: int  # Tokens, with those before and after.


@dataclass(frozen=True)
class Pieces:
    tokens: NDArray[np.int64]  # Framed pieces, end to end.
    bounds: Ints
    first_piece: Ints  # Of each sentence.

    @classmethod
    def of(cls, sentences: Sequence[list[int]], frame: Wrapping) -> Pieces:
        """Cut each sentence that is too long into equal pieces, so that every token is read."""
        room = frame.longest - len(frame.before) - len(frame.after)
        counts = [max(1, -(-len(tokens) // room)) for tokens in sentences]
        pieces = [
            frame.before + own[len(own) * at // count : len(own) * (at + 1) // count] + frame.after
            for own, count in zip(sentences, counts, strict=True)
            for at in range(count)
        ]
        tokens = np.fromiter(chain.from_iterable(pieces), np.int64)
        return cls(tokens, bounds_of(list(map(len, pieces))), bounds_of(counts))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def packed(self, most_tokens: int, most_padding: int) -> Iterator[list[int]]:
        """Yield the pieces' numbers in batches, the longest first."""
        lengths = np.diff(self.bounds).tolist()
        batch: list[int] = []
        width = padding = 0
        for piece in sorted(range(len(self)), key=lengths.__getitem__, reverse=True):
            padding += width - lengths[piece]
            if batch and (padding > most_padding or (len(batch) + 1) * width > most_tokens):
                yield batch
                batch = []
            if not batch:
                width, padding = lengths[piece], 0
            batch.append(piece)
        yield batch

    def padded(self, batch: list[int], padding: int) -> tuple[NDArray[np.int64], Bools]:
        """Return a row of tokens for each piece, and which of them are its own."""
        starts, stops = self.bounds[:-1][batch, None], self.bounds[1:][batch, None]
        places = starts + np.arange((stops - starts).max())
        is_own = places < stops
        tokens = np.full(places.shape, padding)
        tokens[is_own] = self.tokens[places[is_own]]
        return tokens, is_own

    def joined(self, vectors: Floats) -> Floats:
        """Return each sentence's vector: the mean of its pieces', as long as theirs are."""
        if len(self) == len(self.first_piece) - 1:
            return vectors
        firsts = self.first_piece[:-1]
        sums = np.add.reduceat(vectors, firsts)
        norms = np.add.reduceat(np.linalg.norm(vectors, axis=1), firsts) / np.diff(self.first_piece)
        factors = norms / np.linalg.norm(sums, axis=1).clip(1e-30)
        return np.asarray(sums * factors[:, None], np.float32)
