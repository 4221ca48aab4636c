"""Fits the linear scores of `findings/pairs.py`: a support vector machine for each statement."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from gistline.findings.pairs import pairs_of
from gistline.findings.tokens import Tokens
from gistline.training.terms.lessons import Targets

_LEAST_COUNT = 3
_LEAST_WEIGHT = 0.1  # Most weights are smaller, and hardly move a score.


def fit_pairs(passages: Sequence[Tokens], supports: Targets, seed: int) -> dict[str, NDArray[Any]]:
    vectorizer = TfidfVectorizer(analyzer=pairs_of, min_df=_LEAST_COUNT, dtype=np.float32)
    features = vectorizer.fit_transform(passages).astype(np.float64)
    machines = [
        LinearSVC(tol=0.01, dual=True, random_state=seed).fit(
            features, wanted == 1, sample_weight=~np.isnan(wanted)
        )
        for wanted in supports.T
    ]
    dense = np.array([machine.coef_[0] for machine in machines], np.float32).T
    weights = csr_array(dense * (abs(dense) >= _LEAST_WEIGHT))
    return {
        "pairs": np.array(sorted(vectorizer.vocabulary_), np.int64),
        "pair_rarities": vectorizer.idf_.astype(np.float16),
        "pair_bounds": weights.indptr.astype(np.int32),
        "pair_columns": weights.indices.astype(np.min_scalar_type(len(machines))),
        "pair_weights": weights.data.astype(np.float16),
        "pair_biases": np.array([machine.intercept_[0] for machine in machines], np.float32),
    }
