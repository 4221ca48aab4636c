"""A small dense network that reads named features."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gistline.compiled import Floats, Ints, as_floats, between, empty, step, zeros
from gistline.compiled.lanes import LANES, ROWS, add_scaled, block_of, store

_TILE = 4 * ROWS  # Items at a time, so that every layer stays in the fastest cache.


def features(names: str) -> np.dtype[np.void]:
    """Declare a record with one number for each name."""
    return np.dtype([(name, np.float32) for name in names.split()], align=True)


class Packed(NamedTuple):
    """A network, laid out for `run`."""

    scales: Floats  # Repeated for each item of a tile.
    rows: Floats  # Flat. For each block of units: their biases, then their weights input by input.
    sizes: Ints


@dataclass(frozen=True)
class Network:
    """Layers with ReLU between them.

    A feature x enters as x / (|x| + scale), so features are plain counts and sums, and a text
    far longer than any in training can't push the network far from what it has seen.
    """

    scales: Floats
    weights: Floats  # Layer, output, input; padded with zeros.
    biases: Floats
    sizes: Ints  # Of the input and of each layer.

    @classmethod
    def of(cls, scales: Floats, layers: Sequence[tuple[Floats, Floats]]) -> "Network":
        sizes = np.array([len(scales), *(len(bias) for _, bias in layers)], np.int32)
        weights = np.zeros((len(layers), sizes[1:].max(), sizes[:-1].max()), np.float32)
        biases = np.zeros(weights.shape[:2], np.float32)
        for layer, (weight, bias) in enumerate(layers):
            weights[layer, : len(bias), : weight.shape[1]] = weight
            biases[layer, : len(bias)] = bias
        return cls(scales, weights, biases, sizes)

    def packed(self) -> Packed:
        blocks = []
        for layer, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            inputs, units = self.sizes[layer : layer + 2]
            own = np.column_stack([bias[:units], weight[:units, :inputs]])
            padded = np.pad(own, ((0, -units % LANES), (0, 0)))
            blocks.append(padded.reshape(-1, LANES, 1 + inputs).transpose(0, 2, 1).ravel())
        return Packed(np.tile(self.scales, _TILE), np.concatenate(blocks), self.sizes)


@step
def run(network: Packed, inputs: Floats) -> Floats:
    """Take the items' features end to end, and return a row for each output."""
    sizes = network.sizes
    results = empty((sizes[-1], len(inputs) // sizes[0]), np.float32)
    room = 0
    for size in sizes:
        room = max(room, _TILE * (size + LANES))
    values, spare = zeros(room, np.float32), zeros(room, np.float32)
    for first in range(0, results.shape[1], _TILE):
        count, stride, row = min(_TILE, results.shape[1] - first), sizes[0] + 0, 0
        for at in between(0, count * stride):
            feature = inputs[np.uint64(first * stride) + at]
            values[at] = feature / (abs(feature) + network.scales[at])
        for layer in range(len(sizes) - 1):
            size, width = sizes[layer], (sizes[layer + 1] + LANES - 1) // LANES * LANES
            floor = np.float32(0 if layer < len(sizes) - 2 else -np.inf)
            for unit in range(0, width, LANES):
                # A last block runs past the items, into leftovers that no result is read from.
                for item in range(0, count, ROWS):
                    sums = block_of(network.rows, row)
                    for at in range(size):
                        weights = block_of(network.rows, row + (1 + at) * LANES)
                        sums = add_scaled(sums, weights, values, item * stride + at, stride)
                    store(sums, floor, spare, item * width + unit, width)
                row += (1 + size) * LANES
            values, spare, stride = spare, values, width
        for output in range(len(results)):
            for item in between(0, count):
                results[output, np.uint64(first) + item] = values[np.uint64(item * stride + output)]
    return results


@step
def side_by_side(parts: tuple[Floats, ...], count: int) -> Floats:
    """Join the features that several arrays hold for the same items."""
    size = 0
    for part in parts:
        size += len(part)
    joined, filled = empty(size, np.float32), 0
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
    chances = empty(logits.shape, np.float32)
    sources, targets = as_floats(logits), as_floats(chances)
    for at in range(len(sources)):
        x = min(max(sources[at] / -64.0, -0.5), 0.5)
        power = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x / 720)))))
        for _ in range(6):
            power *= power
        targets[at] = 1 / (1 + power)
    return chances
