"""The values of a field as text, all at once."""

import numpy as np

from clew._kernels.io.digits import wholes
from clew.cells import Array

type Letters = Array[np.bytes_]


class Numerals:
    """Spells the values of a field: to the nearest whole, or to three figures of the greatest."""

    def __init__(self, values: Array[np.float64], top: float) -> None:
        self._labels: Letters | None = None
        if top < 1e9 and (top >= 100 or (values == values.round()).all()):
            self.width = len(str(round(top)))
            return
        self._unit = 10.0 ** np.floor(np.log10(max(top, 1e-300)) - 2)
        self._labels = np.array([f"{count * self._unit:.3g}" for count in range(1001)], "S")
        self.width = int(np.strings.str_len(self(values[values < np.inf])).max())

    def __call__(self, values: Array[np.float64]) -> Letters:
        if self._labels is None:
            return wholes(values.round().astype(np.int32), self.width)
        return self._labels[(values / self._unit).round().astype(np.intp)]
