"""Products of matrices, on one core, and with no row's last digits depending on other rows.

BLAS is a little faster, but promises neither.
"""

import numpy as np

from gistline.compiled import Floats, kernel, step

BLOCK = 3  # Rows, which are multiplied together. Arrays have spare ones to fill the last block.


@kernel
def laid_out(weights: Floats) -> Floats:
    """Turn a row for each output into one for each input, which numba aligns for its vectors."""
    turned = np.empty((weights.shape[1], len(weights)), np.float32)
    for row in range(len(turned)):
        for column in range(len(weights)):
            turned[row, column] = weights[column, row]
    return turned


def product(rows: Floats, weights: Floats) -> Floats:
    """Return `rows @ weights`."""
    spare = np.zeros((-len(rows) % BLOCK, rows.shape[1]), np.float32)
    return _product(np.concatenate([rows, spare]), weights)[: len(rows)]


@kernel
def _product(rows: Floats, weights: Floats) -> Floats:
    sums = np.zeros((len(rows), weights.shape[1]), np.float32)
    for row in range(0, len(rows), BLOCK):
        add_block(sums[row:], rows[row:], weights)
    return sums


@step
def add_block(sums: Floats, rows: Floats, weights: Floats) -> None:
    """Add `rows[:3] @ weights` to `sums[:3]`. Inputs go in fours: twelve fit in the registers."""
    for first in range(0, len(weights), 4):
        inputs, own = rows[:, first:], weights[first:]
        a0, a1, a2, a3 = inputs[0, 0], inputs[0, 1], inputs[0, 2], inputs[0, 3]
        b0, b1, b2, b3 = inputs[1, 0], inputs[1, 1], inputs[1, 2], inputs[1, 3]
        c0, c1, c2, c3 = inputs[2, 0], inputs[2, 1], inputs[2, 2], inputs[2, 3]
        for at in range(weights.shape[1]):
            w0, w1, w2, w3 = own[0, at], own[1, at], own[2, at], own[3, at]
            sums[0, at] = sums[0, at] + a0 * w0 + a1 * w1 + a2 * w2 + a3 * w3
            sums[1, at] = sums[1, at] + b0 * w0 + b1 * w1 + b2 * w2 + b3 * w3
            sums[2, at] = sums[2, at] + c0 * w0 + c1 * w1 + c2 * w2 + c3 * w3
