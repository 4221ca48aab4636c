"""A small dense network, and the records of named features that it reads."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.compiled import Floats, Ints, between, kernel, record, step

_TILE = 128  # Items at a time, so that every layer stays in the processor's cache.
_STRIDE = 32  # Items that a loop takes in one turn of vector instructions.


def features(names: str) -> np.dtype[np.void]:
    """Declare a record with one number for each name."""
    return record((name, np.float32) for name in names.split())


class Network(NamedTuple):
    """Layers with ReLU between them.

    A feature x enters as x / (|x| + scale), so features are plain counts and sums, and a text
    far longer than any in training can't push the network far from what it has seen.
    """

    scales: Floats
    weights: Floats  # Layer, output, input; padded with zeros.
    biases: Floats
    sizes: Ints  # Of the input and of each layer.

    @classmethod
    def of(cls, scales: Floats, layers: Sequence[tuple[Floats, Floats]]) -> Network:
        sizes = np.array([len(scales), *(len(bias) for _, bias in layers)], np.int32)
        weights = np.zeros((len(layers), sizes[1:].max(), sizes[:-1].max()), np.float32)
        biases = np.zeros(weights.shape[:2], np.float32)
        for layer, (weight, bias) in enumerate(layers):
            weights[layer, : len(bias), : weight.shape[1]] = weight
            biases[layer, : len(bias)] = bias
        return cls(scales, weights, biases, sizes)

    def reading(self, places: Sequence[int], count: int) -> Network:
        """Return a network that finds its features at `places` of `count`, and ignores the rest."""
        layers = [
            (self.weights[layer, :units, : self.sizes[layer]], self.biases[layer, :units])
            for layer, units in enumerate(self.sizes[1:])
        ]
        scales, first = np.ones(count, np.float32), np.zeros((self.sizes[1], count), np.float32)
        scales[places], first[:, places] = self.scales, layers[0][0]
        return Network.of(scales, [(first, layers[0][1]), *layers[1:]])


@kernel
def outputs_of(network: Network, inputs: Floats) -> Floats:
    """Run a network from Python, as training does."""
    return run(network, inputs)


@step
def run(network: Network, inputs: Floats) -> Floats:
    """Take the items' features end to end, and return a row for each output."""
    scales, weights, biases, sizes = network
    results = np.empty((sizes[-1], len(inputs) // len(scales)), np.float32)
    # A row for each feature or unit, so that the inner loops run along the items.
    room = (max(weights.shape[1:]), _TILE)
    values, sums = np.empty(room, np.float32), np.empty(room, np.float32)
    for first in range(0, results.shape[1], _TILE):
        count = min(_TILE, results.shape[1] - first)
        padded = (count + _STRIDE - 1) // _STRIDE * _STRIDE
        for feature in range(len(scales)):
            for item in range(count):
                values[feature, item] = inputs[np.uint64((first + item) * len(scales) + feature)]
            for item in between(count, padded):
                values[feature, item] = 0
            scale = scales[feature]
            for item in range(padded):
                values[feature, item] /= abs(values[feature, item]) + scale
        for layer in range(len(weights)):
            if layer:
                for unit in range(sizes[layer]):
                    for item in range(padded):
                        values[unit, item] = max(sums[unit, item], np.float32(0))
            _add_up(
                weights[layer], biases[layer], sizes[layer], sizes[layer + 1], values, sums, padded
            )
        for output in range(len(results)):
            for item in range(count):
                results[output, np.uint64(first + item)] = sums[output, item]
    return results


@step
def _add_up(
    weights: Floats,
    biases: Floats,
    inputs: int,
    units: int,
    values: Floats,
    sums: Floats,
    items: int,
) -> None:
    """Set each unit's sums to its bias plus its weighted values."""
    for unit in range(units):
        bias = biases[unit]
        for item in range(items):
            sums[unit, item] = bias
        for four in range(inputs // 4):  # So that a sum is read and written less often.
            at = 4 * four
            a, b = weights[unit, at], weights[unit, at + 1]
            c, d = weights[unit, at + 2], weights[unit, at + 3]
            for item in range(items):
                total = sums[unit, item] + a * values[at, item] + b * values[at + 1, item]
                sums[unit, item] = total + c * values[at + 2, item] + d * values[at + 3, item]
        for at in range(inputs - inputs % 4, inputs):
            weight = weights[unit, at]
            for item in range(items):
                sums[unit, item] += weight * values[at, item]


@step
def side_by_side(parts: tuple[Floats, ...], count: int) -> Floats:
    """Join the features that several arrays hold for the same items."""
    size = 0
    for part in parts:
        size += len(part)
    joined, filled = np.empty(size, np.float32), 0
    for part in parts:
        width = len(part) // count
        for item in range(count):
            source, target = np.uint64(item * width), np.uint64(item * (size // count) + filled)
            for at in between(0, width):
                joined[target + at] = part[source + at]
        filled += width
    return joined


@step
def sigmoid(logits: Floats) -> Floats:
    """By a series for the 64th root of exp(-x), since a call to exp can't be vectorized."""
    chances = np.empty(logits.shape, np.float32)
    for row in range(len(logits)):
        for at in range(logits.shape[1]):
            x = min(max(logits[row, at] / -64.0, -0.5), 0.5)
            tail = 1 / 6 + x * (1 / 24 + x * (1 / 120 + x / 720))
            power = 1 + x * (1 + x * (1 / 2 + x * tail))
            for _ in range(6):
                power *= power
            chances[row, at] = 1 / (1 + power)
    return chances
