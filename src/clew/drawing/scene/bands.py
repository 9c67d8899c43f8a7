"""Large arrays a band at a time.

Python hears Ctrl-C only between calls, and one NumPy call on the largest maze takes seconds.
Bands also keep temporary arrays small.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from clew.cells import Array

# So many elements take a few milliseconds, and still dwarf the cost of a call.
BAND = 2**18


def spans(count: int, size: int = 0) -> Iterator[slice]:
    """Yield the slices that cut `count` things into bands, of `size` if it is given."""
    size = size or BAND
    return (slice(first, min(first + size, count)) for first in range(0, count, size))


def bands(shape: tuple[int, ...], size: int = 0) -> Iterator[tuple[slice, slice]]:
    """Yield the rows and columns of each band of a grid. A very long row is cut too."""
    size = size or BAND
    for rows in spans(shape[0], max(size // max(shape[1], 1), 1)):
        for columns in spans(shape[1], size):
            yield rows, columns


def fill[T: np.generic](
    out: Array[T], function: Callable[..., Any], *layers: Array[Any]
) -> Array[T]:
    """Set `out` to a function of some layers, element by element or row by row, and return it."""
    grids = all(array.ndim == 2 and array.shape == out.shape for array in (out, *layers))
    for band in bands(out.shape) if grids else spans(len(out)):
        out[band] = function(*(layer[band] for layer in layers))
    return out


def where(function: Callable[..., Any], *layers: Array[Any]) -> Array[np.intp]:
    """Return the positions along some layers at which a function of them is true."""
    found = [
        band.start + np.flatnonzero(function(*(layer[band] for layer in layers)))
        for band in spans(len(layers[0]))
    ]
    return np.concatenate([np.empty(0, np.intp), *found])


def cells_where(function: Callable[..., Any], *layers: Array[Any]) -> Array[np.int32]:
    """Return the cells, n×2, at which a function of some layers is true."""
    parts = [(band, [layer[band] for layer in layers]) for band in bands(layers[0].shape)]
    counts = [int(np.count_nonzero(function(*part))) for _, part in parts]
    cells, first = np.empty((sum(counts), 2), np.int32), 0
    for ((rows, columns), part), count in zip(parts, counts, strict=True):
        if count:
            found = np.argwhere(function(*part))
            cells[first : first + count] = np.add(found, (rows.start, columns.start))
            first += count
    return cells
