"""A small network that reads a passage word by word, in both directions (an LSTM each way).

Each word of the clause gives features, from its own vector and both directions' states. The outputs
are read from the highest value that each feature reaches.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, Ints, kernel, step, summing_step
from gistline.findings.tokens import Tokens

_FLOATS = (
    *("word_scales", "denial", "into_gates", "around", "gate_biases"),
    *("features", "feature_biases", "outputs", "output_biases"),
)


class ClauseNetwork:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._words = arrays["words"]
        self._weights = {name: arrays[name].astype(np.float32) for name in _FLOATS}

    def __call__(self, batch: Sequence[Tokens]) -> Floats:
        """Return the logits of `Outputs`."""
        weights = self._weights
        in_order = np.fromiter(chain.from_iterable(chain.from_iterable(batch)), np.int32)
        distinct, places = np.unique(in_order, return_inverse=True)
        tokens = places.astype(np.int32)  # As rows of `words`.
        words = self._words[distinct // 2] * weights["word_scales"][distinct // 2]
        words[distinct % 2 == 1] += weights["denial"]
        contexts, owns = np.array([[len(context), len(own)] for context, own in batch]).T
        ends = np.cumsum(contexts + owns)

        # Going backward, nothing is gained by reading on into the context.
        onward = self._read(0, words, tokens, ends - owns - contexts, contexts + owns)
        backward = self._read(1, words, tokens[::-1], len(tokens) - ends, owns)[::-1]
        is_own = np.arange(len(tokens)) >= np.repeat(ends - owns, contexts + owns)
        states = np.hstack([onward[is_own], backward[is_own], words[tokens[is_own]]])
        highest = _highest(_product(states, weights["features"]), np.cumsum(owns))
        features = np.maximum(highest + weights["feature_biases"], 0)
        return _product(features, weights["outputs"]) + weights["output_biases"]

    def _read(self, way: int, words: Floats, tokens: Ints, starts: Ints, lengths: Ints) -> Floats:
        """Return the state after each token."""
        around, weights = self._weights["around"][way], self._weights
        inputs = _product(words, weights["into_gates"][way]) + weights["gate_biases"][way]
        order = np.argsort(-lengths)
        return _run(inputs, around, np.ascontiguousarray(tokens), starts[order], lengths[order])


@kernel
def _run(inputs: Floats, around: Floats, tokens: Ints, starts: Ints, lengths: Ints) -> Floats:
    """All passages take each step together. The longest stand first, so the last end first."""
    size, going = around.shape[1], len(starts)
    states = np.empty((len(tokens), size), np.float32)
    state, memory = np.zeros((going, size), np.float32), np.zeros((going, size), np.float32)
    for place in range(lengths[0]):
        while lengths[going - 1] <= place:
            going -= 1
        gates = _product(state[:going], around)
        for row in range(going):
            _update(state[row], memory[row], gates[row], inputs[tokens[starts[row] + place]])
            for at in range(size):
                states[starts[row] + place, at] = state[row, at]
    return states


@step
def _update(state: Floats, memory: Floats, gates: Floats, word: Floats) -> None:
    size, half = len(state), np.float32(0.5)
    for at in range(len(gates)):
        gates[at] += word[at]
    taken, kept, news, shown = gates, gates[size:], gates[2 * size :], gates[3 * size :]
    for at in range(size):
        memory[at] *= half + half * _tanh(half * kept[at])
        memory[at] += (half + half * _tanh(half * taken[at])) * _tanh(news[at])
    for at in range(size):
        state[at] = (half + half * _tanh(half * shown[at])) * _tanh(memory[at])


@step
def _tanh(value: np.float32) -> np.float32:
    """Lambert's fraction, which is within 0.0001 and, unlike the library's, runs on vectors."""
    x = np.minimum(np.maximum(value, np.float32(-4.97)), np.float32(4.97))
    square = x * x
    above = ((square + np.float32(378)) * square + np.float32(17325)) * square
    below = ((np.float32(28) * square + np.float32(3150)) * square + np.float32(62370)) * square
    return np.float32(x * (above + np.float32(135135)) / (below + np.float32(135135)))


@kernel
def _highest(rows: Floats, ends: Ints) -> Floats:
    highest = np.full((len(ends), rows.shape[1]), -np.inf, np.float32)
    for run in range(len(ends)):
        for row in range(ends[run - 1] if run else 0, ends[run]):
            for column in range(rows.shape[1]):
                highest[run, column] = max(highest[run, column], rows[row, column])
    return highest


@kernel
def _product(rows: Floats, weights: Floats) -> Floats:
    """`rows @ weights.T`, on one core, and with no row's last digits depending on other rows."""
    product = np.empty((len(rows), len(weights)), np.float32)
    for row in range(0, len(rows), 4):
        for column in range(0, len(weights), 2):
            _fill_block(product, rows, weights, row, column)
    return product


@summing_step
def _fill_block(product: Floats, rows: Floats, weights: Floats, a: int, x: int) -> None:
    """Four rows by two columns fit in the registers. At an edge, the last is simply repeated."""
    last, y = len(rows) - 1, min(x + 1, len(weights) - 1)
    b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
    ax = ay = bx = by = cx = cy = dx = dy = np.float32(0)
    for at in range(rows.shape[1]):
        ax, ay = ax + rows[a, at] * weights[x, at], ay + rows[a, at] * weights[y, at]
        bx, by = bx + rows[b, at] * weights[x, at], by + rows[b, at] * weights[y, at]
        cx, cy = cx + rows[c, at] * weights[x, at], cy + rows[c, at] * weights[y, at]
        dx, dy = dx + rows[d, at] * weights[x, at], dy + rows[d, at] * weights[y, at]
    product[a, x], product[b, x], product[c, x], product[d, x] = ax, bx, cx, dx
    product[a, y], product[b, y], product[c, y], product[d, y] = ay, by, cy, dy
