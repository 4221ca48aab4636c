"""Fits a dense network with Adam."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gistline.compiled import Floats
from gistline.ranking.offset.network import Network

# The loss's gradient, given outputs and targets of shape (example, item, output).
type Gradient = Callable[[Floats, Floats], Floats]

_LEARNING_RATE = 0.006
_WEIGHT_DECAY = 0.02
_MOMENTUM, _SQUARE_MOMENTUM = 0.9, 0.995
_FEWEST_STEPS = 300


def cross_entropy(outputs: Floats, targets: Floats) -> Floats:
    chances: Floats = 0.5 * (np.tanh(0.5 * outputs) + 1)
    return chances - targets


def squared_error(outputs: Floats, targets: Floats) -> Floats:
    return outputs - targets


@dataclass(frozen=True)
class Recipe:
    hidden: Sequence[int]
    gradient: Gradient
    epochs: int
    batch_size: int


def fit_network(
    inputs: Floats, targets: Floats, recipe: Recipe, random: np.random.Generator
) -> Network:
    """Fit to examples of one or more items each. `inputs` is overwritten, to save memory."""
    scales, centre, gain = _standardize(inputs.reshape(-1, inputs.shape[-1]))
    sizes = [inputs.shape[-1], *recipe.hidden, targets.shape[-1]]
    weights = [
        (random.standard_normal((fan_in, fan_out)) / np.sqrt(fan_in)).astype(np.float32)
        for fan_in, fan_out in pairwise(sizes)
    ]
    biases = [np.zeros(size, np.float32) for size in sizes[1:]]
    optimizer = _Adam([*weights, *biases])

    steps = max(recipe.epochs * len(inputs) // recipe.batch_size, _FEWEST_STEPS)
    for step in range(steps):
        batch = random.integers(len(inputs), size=min(recipe.batch_size, len(inputs)))
        gradients = _gradients(
            weights, biases, inputs.take(batch, 0), targets.take(batch, 0), recipe.gradient
        )
        optimizer.step(gradients, _LEARNING_RATE * min(1 - step / steps, (step + 1) / 50))

    # Fold the standardization into the first layer.
    weights[0] *= gain[:, None]
    biases[0] -= centre @ weights[0]
    return Network.of(
        scales, [(weight.T, bias) for weight, bias in zip(weights, biases, strict=True)]
    )


def _standardize(items: Floats) -> tuple[Floats, Floats, Floats]:
    """Squash each feature as the network will, then centre it and give it unit variance."""
    sample = np.abs(items[:: 1 + len(items) // 200_000].astype(np.float64))
    scales = (2 * sample.sum(axis=0) / np.maximum((sample > 0).sum(axis=0), 1) + 1e-6).astype(
        np.float32
    )
    for chunk in np.array_split(items, 1 + len(items) // 50_000):
        chunk /= np.abs(chunk) + scales
    sample = items[:: 1 + len(items) // 200_000].astype(np.float64)
    centre, deviation = sample.mean(axis=0).astype(np.float32), sample.std(axis=0)
    # A feature that never varied in training is ignored.
    gain = np.where(deviation > 1e-4, 1 / np.maximum(deviation, 0.02), 0).astype(np.float32)
    items -= centre
    items *= gain
    return scales, centre, gain


def _gradients(
    weights: list[Floats], biases: list[Floats], inputs: Floats, targets: Floats, gradient: Gradient
) -> list[Floats]:
    values = [inputs.reshape(-1, inputs.shape[-1])]
    for weight, bias in zip(weights[:-1], biases, strict=False):
        values.append(np.maximum(values[-1] @ weight + bias, 0))
    outputs = (values[-1] @ weights[-1] + biases[-1]).reshape(*inputs.shape[:-1], -1)
    error = gradient(outputs, targets).reshape(len(values[0]), -1) / np.float32(len(values[0]))

    of_weights: list[Floats] = []
    of_biases: list[Floats] = []
    for layer in reversed(range(len(weights))):
        of_weights.insert(0, values[layer].T @ error)
        of_biases.insert(0, error.sum(axis=0))
        if layer:
            error = np.dot(error, weights[layer].T) * (values[layer] > 0)
    return [*of_weights, *of_biases]


class _Adam:
    def __init__(self, parameters: list[Floats]) -> None:
        self._parameters = parameters
        self._means = [np.zeros_like(parameter) for parameter in parameters]
        self._squares = [np.zeros_like(parameter) for parameter in parameters]
        self._steps = 0

    def step(self, gradients: list[Floats], rate: float) -> None:
        self._steps += 1
        correction = (1 - _SQUARE_MOMENTUM**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        for parameter, mean, square, gradient in zip(
            self._parameters, self._means, self._squares, gradients, strict=True
        ):
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _SQUARE_MOMENTUM) * (gradient**2 - square)
            parameter -= rate * (
                correction * mean / (np.sqrt(square) + 1e-9) + _WEIGHT_DECAY * parameter
            )
