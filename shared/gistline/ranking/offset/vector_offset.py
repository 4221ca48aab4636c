"""The sentence-vector offset, predicted where Steinert et al. read it off the human summary."""

from typing import Any, NamedTuple

import numpy as np

from gistline.compiled import Floats, Ints, Records, summing_step
from gistline.ranking.offset.network import features

GEOMETRY = features("""
    offset_distance offset_cosine offset_direction mean_cosine lead_cosine previous_cosine
    vector_length
""")
VIEWS = 3  # Means of a text's vectors: plain, early sentences first, likely words first.


class Offset(NamedTuple):
    """A linear map from a text's views to the offset."""

    centre: Floats  # The mean sentence of the training texts.
    weights: Floats
    bias: Floats


@summing_step
def views(vectors: Floats, first_sentence: Ints, outline: Records, content: Records) -> Floats:
    """Return, for each text, its weighted means side by side."""
    size = vectors.shape[1]
    means = np.zeros((len(first_sentence) - 1, VIEWS, size), np.float32)
    for text in range(len(means)):
        for view in range(VIEWS):
            total = np.float32(1e-9)
            for sentence in range(first_sentence[text], first_sentence[text + 1]):
                row = outline[sentence]
                early = row.length / (np.float32(1) + row.place)
                weight = (row.length, early, content[sentence].rare_chance ** 2)[view]
                total += weight
                for axis in range(size):
                    means[text, view, axis] += weight * vectors[sentence, axis]
            for axis in range(size):
                means[text, view, axis] /= total
    return means


@summing_step
def predict_targets(means: Floats, offset: Offset) -> Floats:
    """Return each text's mean minus its predicted offset: the vector its summary should have."""
    targets = np.empty((len(means), means.shape[2]), np.float32)
    for text in range(len(means)):
        inputs = means[text].ravel()
        for axis in range(targets.shape[1]):
            predicted = dot(offset.weights[axis], inputs) + offset.bias[axis]
            targets[text, axis] = means[text, 0, axis] - predicted
    return targets


@summing_step
def geometry(vectors: Floats, first_sentence: Ints, means: Floats, targets: Floats) -> Records:
    rows = np.zeros(len(vectors), GEOMETRY)
    for text in range(len(means)):
        mean, lead, target = means[text, 0], means[text, 1], targets[text]
        mean_square, target_square, lead_square = (
            dot(mean, mean),
            dot(target, target),
            dot(lead, lead),
        )
        mean_on_target = dot(mean, target)
        offset_square = mean_square - 2 * mean_on_target + target_square
        for sentence in range(first_sentence[text], first_sentence[text + 1]):
            vector, row = vectors[sentence], rows[sentence]
            square, on_mean, on_target = dot(vector, vector), dot(vector, mean), dot(vector, target)
            row.vector_length = np.sqrt(square)
            row.offset_distance = np.sqrt(max(square - 2 * on_target + target_square, 0))
            row.offset_cosine = cosine(on_target, square, target_square)
            row.offset_direction = cosine(
                on_target - on_mean - mean_on_target + mean_square,
                square - 2 * on_mean + mean_square,
                offset_square,
            )
            row.mean_cosine = cosine(on_mean, square, mean_square)
            row.lead_cosine = cosine(dot(vector, lead), square, lead_square)
            if sentence > first_sentence[text]:
                previous_square = rows[sentence - 1].vector_length ** 2
                row.previous_cosine = cosine(
                    dot(vector, vectors[sentence - 1]), square, previous_square
                )
    return rows


@summing_step
def dot(one: Floats, other: Floats) -> Any:
    total = np.float32(0)
    for axis in range(len(one)):
        total += one[axis] * other[axis]
    return total


@summing_step
def cosine(product: float, square: float, other_square: float) -> Any:
    return np.float32(product) / np.sqrt(max(np.float32(square * other_square), np.float32(1e-9)))
