"""Fits confidences and their threshold, to scores for services that the scorer had not seen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from gistline.compiled import Floats
from gistline.findings.catalogue import Catalogue, Statement, are_opposite
from gistline.findings.classifier import Calibration, Candidates, Scorer, find_candidates
from gistline.findings.stance import Readings
from gistline.training.terms.examples import Quote, clauses_of

_OPPOSITE_WEIGHT = 4.0  # Saying the opposite is the worst mistake.
_MODEL_LABELLED_WEIGHT = 3.0  # Their labels are complete, and they are few.
_ANSWERED_SHARE = 0.525  # Of the approved quotes.
# A feature's scale sets how far its coefficient may stray from zero.
_SHARED_SCALE = 3.0
_OWN_SCALES = np.array([0.7, 0.5, 0.4, 0, 0, 0], np.float32)


class Trial(NamedTuple):
    """A statement that was proposed for a quote, with the evidence of its best clause."""

    quote: Quote
    statement: Statement
    evidence: Floats
    rivalry: Floats

    @property
    def is_right(self) -> bool:
        return self.statement in self.quote.statements

    @property
    def is_opposite(self) -> bool:
        rating = self.statement.rating
        return not self.is_right and any(are_opposite(rating, own) for own in self.quote.ratings)


def run_trials(quotes: Sequence[Quote], scorer: Scorer, catalogue: Catalogue) -> Iterator[Trial]:
    clauses = [(number, text) for number, q in enumerate(quotes) for text in clauses_of(q.text)]
    readings = Readings([text for _, text in clauses])
    scores = scorer(readings)
    found = find_candidates(readings, scores, catalogue)
    seen = set()
    for row in np.argsort(-scores[found.clauses, found.statements], kind="stable"):
        quote, statement = clauses[found.clauses[row]][0], found.statements[row]
        if (quote, statement) not in seen:
            seen.add((quote, statement))
            yield Trial(
                quotes[quote], catalogue[statement], found.evidence[row], found.rivalry[row]
            )


def fit_calibration(trials: Sequence[Trial], catalogue: Catalogue) -> Calibration:
    found, count = candidates_of(trials), len(catalogue)
    own = np.zeros((len(trials), count, len(_OWN_SCALES)), np.float32)
    own[np.arange(len(trials)), found.statements] = found.evidence * _OWN_SCALES
    inputs = np.hstack([found.evidence * _SHARED_SCALE, found.rivalry, own.reshape(len(own), -1)])
    regression = LogisticRegression(fit_intercept=False, max_iter=1000)
    regression.fit(inputs, [trial.is_right for trial in trials], list(map(_weight, trials)))
    shared, rivalries, owns = np.split(regression.coef_[0], [len(_OWN_SCALES), -own[0].size])
    slopes = shared * _SHARED_SCALE + owns.reshape(count, -1) * _OWN_SCALES
    return Calibration(slopes.astype(np.float32), rivalries.astype(np.float32))


def choose_threshold(trials: Sequence[Trial], calibration: Calibration, approved: int) -> float:
    surest: dict[str, float] = {}
    for trial, confidence in zip(trials, calibration(candidates_of(trials)).tolist(), strict=True):
        if trial.quote.is_approved:
            surest[trial.quote.text] = max(confidence, surest.get(trial.quote.text, 0))
    answered = sorted(surest.values(), reverse=True)[: 1 + int(_ANSWERED_SHARE * approved)]
    return round(answered[-1], 3)


def candidates_of(trials: Sequence[Trial]) -> Candidates:
    _, statements, evidence, rivalry = zip(*trials, strict=True)
    places = [statement.place for statement in statements]
    return Candidates([], places, np.array(evidence), np.array(rivalry))


def _weight(trial: Trial) -> float:
    if trial.is_opposite:
        return _OPPOSITE_WEIGHT
    return _MODEL_LABELLED_WEIGHT if trial.quote.is_model_labelled and trial.is_right else 1.0
