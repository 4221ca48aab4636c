"""Statistics of a data set of texts and their summaries, after Manor and Li."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import chain

import numpy as np

from gistline.batches import batched
from gistline.errors import InputError, import_extra
from gistline.messages import Counts, Readability
from gistline.scoring.readability import ages_by_formula, count
from gistline.text.stop_words import STOP_WORDS
from gistline.text.texts import Texts

TYPICAL_WORDS = 50
_LONGEST_NGRAM = 4
_FEWEST_USES = 10  # A rarer word is tied to one side only by chance.


@dataclass
class Side:
    """The originals, or the references."""

    sentences: float
    words: float
    reading_age: Readability
    typical_words: list[str]  # Those most tied to this side, the most first.
    typical_words_age: Readability | None


@dataclass
class CorpusStatistics:
    originals: Side
    references: Side
    novel_ngrams: list[float]  # The share of the references' 1- to 4-grams not in the original.
    compression: list[float]  # For each pair, the reference's words over the original's.


def corpus_statistics(originals: Sequence[str], references: Sequence[str]) -> CorpusStatistics:
    counts = [_counts(originals), _counts(references)]
    lemmas = [list(map(_lemmas, originals)), list(map(_lemmas, references))]
    by_association = _by_association(*lemmas)
    compression = [
        short.words / long.words for long, short in zip(*counts, strict=True) if long.words
    ]
    return CorpusStatistics(
        _side(counts[0], by_association[:TYPICAL_WORDS]),
        _side(counts[1], by_association[::-1][:TYPICAL_WORDS]),
        [_novel_share(lemmas[0], lemmas[1], size) for size in range(1, _LONGEST_NGRAM + 1)],
        compression,
    )


def _counts(texts: Sequence[str]) -> list[Counts]:
    return [counts for batch in batched(texts, len) for counts in count(Texts(batch))]


def _side(counts: Sequence[Counts], typical_words: list[str]) -> Side:
    ages = np.array([astuple(ages_by_formula(each)) for each in counts if each.words])
    if not len(ages):
        raise InputError("the data set has no words")
    listed = None
    if typical_words:
        [as_text] = count(Texts.unsplit([" ".join(typical_words)]))
        as_text.sentences = len(typical_words)  # The paper takes each word as a sentence.
        listed = ages_by_formula(as_text, youngest=-np.inf)
    return Side(
        float(np.mean([each.sentences for each in counts])),
        float(np.mean([each.words for each in counts])),
        Readability(*np.floor(ages + 0.5).mean(axis=0).tolist()),  # From ages in whole years.
        typical_words,
        listed,
    )


def _lemmas(text: str) -> list[str]:
    lemmatize = import_extra("simplemma", "reproduce").lemmatize
    return [lemmatize(word, lang="en").lower() for word in re.findall(r"\w+", text.lower())]


def _by_association(originals: list[list[str]], references: list[list[str]]) -> list[str]:
    """Order the originals' words by P(word | references) / P(word | originals), lowest first.

    Of the words that no reference has, the more frequent comes first.
    """
    long, short = Counter(chain(*originals)), Counter(chain(*references))
    words = [
        word
        for word in long.keys() - STOP_WORDS
        if word.isalpha() and long[word] + short[word] >= _FEWEST_USES
    ]
    return sorted(words, key=lambda word: (short[word] / long[word], -long[word], word))


def _novel_share(originals: list[list[str]], references: list[list[str]], size: int) -> float:
    def ngrams(words: list[str]) -> set[tuple[str, ...]]:
        return {tuple(words[at : at + size]) for at in range(len(words) - size + 1)}

    shares = [
        len(wanted - ngrams(original)) / len(wanted)
        for original, reference in zip(originals, references, strict=True)
        if (wanted := ngrams(reference))
    ]
    return float(np.mean(shares)) if shares else 0.0
