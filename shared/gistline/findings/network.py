"""A small network that reads a passage word by word, in both directions (an LSTM each way).

Each word of the clause gives features, from its own vector and both directions' states. The outputs
are read from the highest value that each feature reaches.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, Ints, bounds_of, kernel, owners, step
from gistline.findings.products import BLOCK, add_block, laid_out, product
from gistline.findings.tokens import Tokens


class ClauseNetwork:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        def floats(name: str) -> Floats:
            return arrays[name].astype(np.float32)

        self._words, self._scales = arrays["words"], floats("word_scales")
        self._denial = floats("denial")
        ways = zip(floats("into_gates"), floats("gate_biases"), floats("around"), strict=True)
        self._onward, self._backward = (_Direction(*weights) for weights in ways)
        parts = np.hsplit(floats("features"), [2 * self._onward.size])
        self._of_states, self._of_words = (laid_out(part.copy()) for part in parts)
        self._feature_biases = floats("feature_biases")
        self._outputs, self._output_biases = laid_out(floats("outputs")), floats("output_biases")

    def __call__(self, batch: Sequence[Tokens]) -> Floats:
        """Return the logits of `Outputs`. A word or context that repeats is worked out once."""
        contexts: dict[tuple[int, ...], int] = {}
        context_of = [contexts.setdefault(tuple(each.context), len(contexts)) for each in batch]
        runs = [*(each.own for each in batch), *contexts]
        distinct, places = np.unique(np.fromiter(chain(*runs), np.int32), return_inverse=True)
        tokens = places.astype(np.int32)  # As rows of `words`.
        words = self._words[distinct // 2] * self._scales[distinct // 2]
        words[distinct % 2 == 1] += self._denial
        bounds = bounds_of(list(map(len, runs)))
        of_clauses, of_contexts = bounds[: len(batch) + 1], bounds[len(batch) :]

        states = np.zeros((len(tokens) + BLOCK, 2 * self._onward.size), np.float32)
        inputs = self._onward.inputs(words)
        led_in = self._onward.read(inputs, tokens, of_contexts, 1, states)
        self._onward.read(inputs, tokens, of_clauses, 1, states, led_in[:, context_of])
        # Going backward, nothing is gained by reading on into the context.
        self._backward.read(self._backward.inputs(words), tokens, of_clauses, -1, states)

        of_words = product(words, self._of_words)
        highest = _highest(of_words, tokens, states, self._of_states, owners(of_clauses))
        features = np.maximum(highest + self._feature_biases, 0)
        return product(features, self._outputs) + self._output_biases


class _Direction:
    """One LSTM."""

    def __init__(self, into_gates: Floats, biases: Floats, around: Floats) -> None:
        self._into_gates, self._around = laid_out(into_gates), laid_out(around)
        self._biases, self.size = biases, around.shape[1]

    def inputs(self, words: Floats) -> Floats:
        """Return what each word gives to the gates."""
        return product(words, self._into_gates) + self._biases

    def read(
        self,
        inputs: Floats,
        tokens: Ints,
        bounds: Ints,
        way: int,
        states: Floats,
        before: Floats | None = None,
    ) -> Floats:
        """Read runs of tokens, and fill this way's half of their `states`.

        Return the state and the memory that each run ends with. `before` is what it starts with.
        """
        lengths = np.diff(bounds)
        order = np.argsort(-lengths)
        carried = np.zeros((2, len(order) + BLOCK, self.size), np.float32)
        if before is not None:
            carried[:, : len(order)] = before[:, order]
        starts = bounds[:-1] if way > 0 else bounds[1:] - 1
        _run(inputs, self._around, tokens, starts[order], lengths[order], way, carried, states)
        return carried[:, np.argsort(order)]


@kernel
def _run(
    inputs: Floats,
    around: Floats,
    tokens: Ints,
    starts: Ints,
    lengths: Ints,
    way: int,
    carried: Floats,
    states: Floats,
) -> None:
    """A block of runs takes each step together. The longest stand first, so the last ends first."""
    state, memory, size = carried[0], carried[1], len(around)
    gates = np.zeros((BLOCK, around.shape[1]), np.float32)
    for first in range(0, len(starts), BLOCK):
        stop = min(first + BLOCK, len(starts))
        for place in range(lengths[first]):
            while lengths[stop - 1] <= place:
                stop -= 1
            for run in range(first, stop):
                _copy(inputs[tokens[starts[run] + way * place]], gates[run - first])
            add_block(gates, state[first:], around)
            for run in range(first, stop):
                _update(state[run], memory[run], gates[run - first])
                _copy(state[run], states[starts[run] + way * place, 0 if way > 0 else size :])


@step
def _update(state: Floats, memory: Floats, gates: Floats) -> None:
    size, half = len(state), np.float32(0.5)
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
def _highest(of_words: Floats, tokens: Ints, states: Floats, weights: Floats, runs: Ints) -> Floats:
    """Return the most that each feature reaches in each run. `runs` has each token's."""
    highest = np.full((runs[-1] + 1, weights.shape[1]), -np.inf, np.float32)
    features = np.zeros((BLOCK, weights.shape[1]), np.float32)
    for first in range(0, len(runs), BLOCK):
        block = range(min(BLOCK, len(runs) - first))
        for row in block:
            _copy(of_words[tokens[first + row]], features[row])
        add_block(features, states[first:], weights)
        for row in block:
            own = highest[runs[first + row]]
            for at in range(len(own)):
                own[at] = max(own[at], features[row, at])
    return highest


@step
def _copy(source: Floats, target: Floats) -> None:
    """Far quicker than numba's assignment to a slice."""
    for at in range(len(source)):
        target[at] = source[at]
