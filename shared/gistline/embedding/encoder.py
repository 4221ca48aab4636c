"""The interface that every sentence encoder fills, and the rounded form in which vectors travel."""

from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, kernel
from gistline.text.texts import Texts

Device = Literal["auto", "cpu", "cuda"]


class Encoder(Protocol):
    @property
    def name(self) -> str:
        """Differs between any two encoders whose vectors can't be mixed."""

    @property
    def is_parallel(self) -> bool:
        """Whether it uses every core, or a GPU, by itself. Such a process can't be forked."""

    def encode(self, texts: Texts) -> Floats:
        """Return one row for each sentence of the batch."""


class Quantized(NamedTuple):
    """Rows of one byte a value, each with its own scale."""

    values: NDArray[np.int8]
    scales: Floats

    @classmethod
    def of(cls, rows: Floats) -> Quantized:
        return cls(*_quantize(rows))

    def restore(self) -> Floats:
        return restore(self, np.zeros(self.values.shape[1], np.float32))


@kernel
def restore(quantized: Quantized, centre: Floats) -> Floats:
    """Return the rows as numbers again, measured from a centre."""
    values, scales = quantized
    rows = np.empty(values.shape, np.float32)
    for row in range(len(rows)):
        for axis in range(values.shape[1]):
            rows[row, axis] = np.float32(values[row, axis]) * scales[row] - centre[axis]
    return rows


@kernel
def _quantize(rows: Floats) -> tuple[NDArray[np.int8], Floats]:
    values, scales = np.empty(rows.shape, np.int8), np.empty(len(rows), np.float32)
    magnitudes = rows.view(np.int32)  # Without the sign bit, they order as whole numbers do.
    for row in range(len(rows)):
        largest = np.int32(1)
        for axis in range(rows.shape[1]):
            largest = max(largest, np.int32(magnitudes[row, axis] & np.int32(0x7FFFFFFF)))
        scales[row] = max(np.int32(largest).view(np.float32), np.float32(1e-30)) / np.float32(127)
        factor = np.float32(1) / scales[row]
        for axis in range(rows.shape[1]):
            values[row, axis] = np.rint(rows[row, axis] * factor)
    return values, scales
