"""Fits one linear support vector machine for each statement."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from gistline.compiled import Bools, owners
from gistline.findings.catalogue import Catalogue
from gistline.findings.features import feature_keys
from gistline.findings.stance import Readings
from gistline.training.terms.examples import Example

_MOST_FEATURES = 36_000
_COST = 0.25
_POSITIVE_WEIGHT = 4.0
_UNMARKED_WEIGHT = 0.3
_NEVER = -10.0  # The score of a statement with no examples.


class ScorerFitter:
    def __init__(self, examples: Sequence[Example], catalogue: Catalogue, seed: int) -> None:
        readings = Readings([example.text for example in examples])
        keys, bounds = feature_keys(readings)
        self._keys, columns = np.unique(keys, return_inverse=True)
        shape = (len(examples), len(self._keys))
        self._has = csr_matrix((np.ones(len(keys)), (owners(bounds), columns)), shape).sign()
        self._seed = seed

        self._supports = np.zeros((len(examples), len(catalogue)), np.bool_)
        self._weights = np.ones(self._supports.shape, np.float32)
        for row, example in enumerate(examples):
            self._supports[row, [statement.place for statement in example.statements]] = True
            if not example.is_marked:
                self._weights[row] = _UNMARKED_WEIGHT
        self._weights[self._supports] = _POSITIVE_WEIGHT

    def fit(self, chosen: Bools) -> dict[str, NDArray[Any]]:
        """Fit to the chosen examples, and return the arrays of a Scorer."""
        has = self._has[chosen]
        spread = np.bincount(has.indices, minlength=len(self._keys))
        kept = np.sort(np.argsort(-spread, kind="stable")[:_MOST_FEATURES])
        rarity = 1 + np.log(has.shape[0] / (1 + spread[kept]))
        inputs = normalize(has[:, kept].multiply(rarity).tocsr())

        count = self._supports.shape[1]
        weights, biases = np.zeros((len(kept), count)), np.full(count, _NEVER, np.float32)
        for place in np.flatnonzero(self._supports[chosen].any(axis=0)):
            machine = LinearSVC(C=_COST, dual=True, tol=0.03, random_state=self._seed)
            machine.fit(inputs, self._supports[chosen, place], self._weights[chosen, place])
            weights[:, place], biases[place] = machine.coef_[0], machine.intercept_[0]
        scales = np.abs(weights).max(axis=0) / 127 + 1e-9
        return {
            "keys": self._keys[kept],
            "rarity": rarity.astype(np.float32),
            "weights": np.rint(weights / scales).astype(np.int8),
            "scales": scales.astype(np.float32),
            "biases": biases,
        }
