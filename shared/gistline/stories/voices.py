"""A member's passages as a digest weighs them."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gistline.messages import Article
from gistline.stories.figures import Figure, figures_in
from gistline.stories.lexicon import Lexicon
from gistline.text.texts import Texts
from gistline.text.words import pair_keys


class Wording(NamedTuple):
    stems: frozenset[int]  # Without stop words.
    pairs: frozenset[int]  # Of neighbours that are not both stop words.
    figures: list[Figure]


class Voice:
    """What is costly is left until a second voice calls for it."""

    def __init__(self, article: Article, lexicon: Lexicon) -> None:
        self.article, self._lexicon = article, lexicon
        self.lengths = [length_of(passage.text) for passage in article.passages]

    @cached_property
    def wordings(self) -> list[Wording]:
        """Of each passage, and last of the title."""
        lines = [*(each.text for each in self.article.passages), self.article.member.title or ""]
        texts = Texts.unsplit(lines)
        keys, weights, _ = self._lexicon.stem(texts, [self.article.is_english] * len(lines))
        has_topic = weights > 0
        stems = (keys * has_topic).view(np.int64).tolist()
        has_topic[:-1] |= has_topic[1:].copy()
        pairs = (pair_keys(keys) * has_topic).view(np.int64).tolist()
        return [
            Wording(
                frozenset(filter(None, stems[first:stop])),
                frozenset(filter(None, pairs[first : max(first, stop - 1)])),
                figures_in(line),
            )
            for line, (first, stop) in zip(
                lines, pairwise(texts.layout.first_word_of_text.tolist()), strict=True
            )
        ]

    @cached_property
    def figures(self) -> list[Figure]:
        return [figure for wording in self.wordings for figure in wording.figures]

    @cached_property
    def concepts(self) -> list[int]:
        """Its stems and pairs, each once, and again if the title or the first sentence has it."""
        parts = [each.stems | each.pairs for each in self.wordings]
        return [*frozenset().union(*parts), *(parts[0] | parts[-1])]


def length_of(text: str) -> int:
    """Count words. In a script without spaces, a word has about two characters."""
    spaces = text.count(" ")
    return spaces + 1 if len(text) < 20 * (spaces + 1) else len(text) // 2
