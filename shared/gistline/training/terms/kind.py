"""Fits the word weights that tell terms from news."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from gistline.compiled import owners
from gistline.text.kind import DOUBT
from gistline.text.texts import Texts
from gistline.text.vocabulary import UNKNOWN, Vocabulary
from gistline.training.rows import Row
from gistline.training.terms.data import model_labelled, repaired
from gistline.weights import Weights

_WORDS_OF_EACH_KIND = 1200  # Few enough for their table to stay in the processor's cache.
_PASSAGE_LENGTHS = (12, 25, 60, 150, 400)  # Words.
_PASSAGES_OF_EACH_LENGTH = 5000
_EXAMPLE_WEIGHT = 60
_NEWS_WEIGHT = 4  # Calling news terms is the worse mistake.
_SHARED_SUBJECTS = ("privacy", "terms of service", "personal data", "facebook", "app ", "users")


def fit_kind(
    documents: Sequence[Row], articles: Sequence[Row], random: np.random.Generator
) -> Weights:
    terms = [repaired(row["text"]) for row in documents]
    news = [row["text"] for row in articles]
    on_shared_subjects = [
        text for text in news if sum(map(text.lower().count, _SHARED_SUBJECTS)) >= 5
    ]
    examples = model_labelled("kinds")
    groups = [
        (list(_passages(terms, random)), True, 1),
        (list(_passages(news, random)), False, _NEWS_WEIGHT),
        (list(_passages(on_shared_subjects, random)), False, _NEWS_WEIGHT),
        (examples["terms"], True, _EXAMPLE_WEIGHT),
        (examples["news"], False, _EXAMPLE_WEIGHT * _NEWS_WEIGHT),
    ]
    sizes = [len(passages) for passages, _, _ in groups]
    common = {word for passages, _, _ in groups for word in _common_words(passages)}
    vocabulary = Vocabulary(sorted(common))
    classifier = LogisticRegression(alpha=1 / 3, max_iter=1000).fit(
        _word_shares([text for passages, _, _ in groups for text in passages], vocabulary),
        np.repeat([is_terms for _, is_terms, _ in groups], sizes),
        sample_weight=np.repeat([weight for _, _, weight in groups], sizes),
    )
    # Scaled so that the classifier's boundary is at a score of 1.
    weights = classifier.coef_[0] / -classifier.intercept_[0]
    return Weights(vocabulary, {"weights": weights.astype(np.float32)}, {})


def _passages(texts: Sequence[str], random: np.random.Generator) -> Iterator[str]:
    for length in _PASSAGE_LENGTHS if texts else ():
        for text in random.integers(len(texts), size=_PASSAGES_OF_EACH_LENGTH):
            start = random.integers(max(1, len(texts[text]) - 6 * length))
            yield " ".join(texts[text][start : start + 8 * length].split()[1 : length + 1])


def _common_words(passages: Sequence[str]) -> list[str]:
    counts = Counter(word for text in passages for word in text.lower().split() if word.isalpha())
    return [word for word, count in counts.most_common(_WORDS_OF_EACH_KIND) if count > 1]


def _word_shares(passages: Sequence[str], vocabulary: Vocabulary) -> csr_array:
    texts = Texts.unsplit(passages)
    ids, passage = texts.word_ids(vocabulary), owners(texts.layout.first_word_of_text)
    shares = 1 / (np.diff(texts.layout.first_word_of_text) + DOUBT)[passage]
    known = ids != UNKNOWN
    shape = (len(passages), len(vocabulary))
    return csr_array((shares[known], (passage[known], ids[known])), shape)
