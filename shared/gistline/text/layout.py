"""Finds a batch's words and sentences, and which belong together, in one call."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Bools, Ints, Keys, kernel, step
from gistline.text.characters import Characters
from gistline.text.sentences import find_sentences
from gistline.text.vocabulary import number_distinct
from gistline.text.words import Words, find_words, first_word_from, run_keys


class Layout(NamedTuple):
    """Which items belong together. Each array has one more entry, for the end of the last."""

    first_sentence: Ints  # Of each text.
    first_word: Ints  # Of each sentence.
    first_word_of_text: Ints


type Found = tuple[Words, Ints, Ints, Layout, Bools]


@kernel
def split(
    codes: NDArray[np.uint32], text_start: Ints, characters: Characters, roles: Keys
) -> Found:
    words = find_words(codes, characters)
    start, end, first_sentence = find_sentences(codes, words, text_start, roles)
    layout = _lay_out(words.start, start, first_sentence, text_start)
    return words, start, end, layout, _find_repeats(words.key, layout)


@kernel
def take_as_split(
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
    first_word = np.empty(len(start) + 1, np.int32)
    found, of_text = first_word_from(word_start, start), first_word_from(word_start, text_start)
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
    repeats = np.empty(len(keys), np.bool_)
    for sentence in range(len(keys)):
        repeats[sentence] = first_seen[numbers[sentence]] != sentence
    return repeats
