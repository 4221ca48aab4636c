"""A document's sentences as bags of stems, without stop words, for the classic methods."""

from functools import cache
from typing import NamedTuple

import numpy as np

from gistline.compiled import Ints, Keys, kernel
from gistline.ranking.offset.stems import stem_keys
from gistline.ranking.task import Task
from gistline.text.stop_words import STOP_WORDS
from gistline.text.vocabulary import UNKNOWN, Vocabulary, number_distinct


class Bags(NamedTuple):
    """One entry for each stem in each sentence, in order of sentence."""

    sentence: Ints
    stem: Ints
    times: Ints
    lengths: Ints  # Of each sentence.


@cache
def _stop_words() -> Vocabulary:
    return Vocabulary(sorted(STOP_WORDS))


def bags_of(task: Task) -> Bags:
    texts, ranker, own = task.batch.texts, task.model.rankers[0], task.own
    first_word = texts.layout.first_word[own.start : own.stop + 1]
    words = slice(first_word[0], first_word[-1])
    ids = texts.word_ids(ranker.vocabulary)[words]
    _, keys = stem_keys(ids, texts.words.key[words], ranker.priors.stems)
    return _fill(keys, texts.word_ids(_stop_words())[words], first_word - first_word[0])


@kernel
def _fill(keys: Keys, stop_word_ids: Ints, first_word: Ints) -> Bags:
    stem_of_word, _, _ = number_distinct(keys, np.array([0, len(keys)], np.int32))
    sentences, stems = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    times, lengths = np.zeros(len(keys), np.int32), np.zeros(len(first_word) - 1, np.int32)
    last_entry = np.full(len(keys), -1, np.int32)
    count = 0
    for sentence in range(len(lengths)):
        first_entry = count
        for word in range(first_word[sentence], first_word[sentence + 1]):
            if stop_word_ids[word] == UNKNOWN:
                stem = stem_of_word[word]
                if last_entry[stem] < first_entry:
                    sentences[count], stems[count], last_entry[stem] = sentence, stem, count
                    count += 1
                times[last_entry[stem]] += 1
                lengths[sentence] += 1
    return Bags(sentences[:count], stems[:count], times[:count], lengths)
