"""The values of a field as text, all at once."""

import numpy as np

from clew._kernels.io.digits import wholes
from clew.cells import Array
from clew.drawing.scene.bands import bands

type Letters = Array[np.bytes_]

# Wholes are spelt from int32, and from three digits on they are as exact as three figures.
LARGEST_WHOLE, THREE_DIGITS = 1e9, 100
# The unit of the last figure must not round to 0.
TINY = 1e-300


class Numerals:
    """Spells the values of a field: to the nearest whole, or to three figures of the greatest."""

    def __init__(self, values: Array[np.float64], least: float, greatest: float) -> None:
        top, parts = max(greatest, -least), [values[band] for band in bands(values.shape)]
        self._labels: Letters | None = None
        whole = top < LARGEST_WHOLE and (
            top >= THREE_DIGITS or all((part == part.round()).all() for part in parts)
        )
        if whole:
            self.width = max(len(str(round(end))) for end in (least, greatest))
            return
        self._unit = 10.0 ** np.floor(np.log10(max(top, TINY)) - 2)
        # Negative counts come last, where negative indices find them.
        counts = [*range(1001), *range(-1000, 0)]
        self._labels = np.array([f"{count * self._unit:.3g}" for count in counts], "S")
        spelt = (self(part[part < np.inf]) for part in parts)
        self.width = max(int(np.strings.str_len(labels).max(initial=1)) for labels in spelt)

    def __call__(self, values: Array[np.float64]) -> Letters:
        if self._labels is None:
            counts = values.round().astype(np.int32)
            if counts.min(initial=0) < 0:
                return counts.astype(f"S{self.width}")
            return wholes(counts, self.width)
        return self._labels[(values / self._unit).round().astype(np.intp)]
