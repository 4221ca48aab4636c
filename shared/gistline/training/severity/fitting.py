"""Fits the grader's two regressions."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from gistline.changes.traits import WORD_MARK
from gistline.text.vocabulary import Vocabulary
from gistline.training.severity.lessons import GradedEdit
from gistline.weights import Weights

# Chosen by cross-validation, split by service.
_THRESHOLDS = {"major_from": 0.4, "noise_from": 0.4, "noise_until": 0.2, "surely_noise": 0.8}
_FREEDOM = 0.35
_OF_WORDS = 2.3  # How much freer a word's weight is than another trait's.
_LEAST_SERVICES = 3  # That have a word. The written examples count as enough.


def fit_grader(lessons: Sequence[GradedEdit]) -> Weights:
    services: dict[str, set[str]] = defaultdict(set)
    for lesson in lessons:
        for name in lesson.traits:
            services[name].add(lesson.service)
    names = sorted(
        name for name, own in services.items() if len(own) >= _LEAST_SERVICES or "" in own
    )
    scales = np.array([_OF_WORDS if WORD_MARK in name else 1 for name in names])
    vectorizer = DictVectorizer().fit([dict.fromkeys(names, 1)])
    table = vectorizer.transform([each.traits for each in lessons]).multiply(scales).tocsr()
    weights = [
        LogisticRegression(alpha=1 / _FREEDOM, fit_intercept=False, max_iter=1000)
        .fit(table, [each.severity == kind for each in lessons], [each.weight for each in lessons])
        .coef_[0]
        * scales
        for kind in ("noise", "major")
    ]
    facts = {**_THRESHOLDS, "licence": "ODC-By 1.0"}
    return Weights(Vocabulary(names), {"weights": np.array(weights, np.float16).T}, facts)
