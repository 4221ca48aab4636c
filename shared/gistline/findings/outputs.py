"""The columns of the network's answer."""

from typing import Any, NamedTuple

from numpy.typing import NDArray


class Outputs(NamedTuple):
    """Chances, with a row for each passage."""

    supports: NDArray[Any]  # That it makes each statement.
    main_points: NDArray[Any]  # That, if it does, this is its main point.
    limits: NDArray[Any]  # That it holds for only one plan, product or region.

    @classmethod
    def of(cls, columns: NDArray[Any]) -> Outputs:
        statements = columns.shape[1] // 2
        return cls(columns[:, :statements], columns[:, statements:-1], columns[:, -1])

    @staticmethod
    def count(statements: int) -> int:
        return 2 * statements + 1
