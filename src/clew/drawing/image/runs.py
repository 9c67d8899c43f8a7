"""Cells merged into the few boxes and lines that a vector drawing needs."""

import numpy as np

from clew.cells import Array
from clew.drawing.scene.bands import bands
from clew.drawing.scene.palette import FLOOR

type Inks = Array[np.uint8] | Array[np.bool]


def count_runs(inks: Inks) -> int:
    """Return how often the ink changes along the rows."""
    left, right = inks[:, :-1], inks[:, 1:]
    return sum(int(np.count_nonzero(left[band] != right[band])) for band in bands(left.shape))


def boxes(inks: Array[np.uint8]) -> Array[np.intp]:
    """Return the ink, x, y, width and height of each stack of equal runs."""
    runs = _runs(inks)
    runs = runs[np.lexsort(runs.T[[2, 1, 3, 0]])]
    begins = np.ones(len(runs), bool)
    begins[1:] = (np.diff(runs, axis=0) != (0, 0, 1, 0)).any(axis=1)
    return np.column_stack([runs[begins], np.diff(np.flatnonzero(begins), append=len(runs))])


def wall_lines(walls: Array[np.bool]) -> tuple[Array[np.intp], Array[np.intp]]:
    """Return the x, y and length of each level, and of each upright, line of thin wall tiles."""
    return _runs(walls[::2, 1::2])[:, 1:], _runs(walls[1::2, ::2].T)[:, [2, 1, 3]]


def _runs(inks: Inks) -> Array[np.intp]:
    """Return the ink, x, y and width of each level run that is not bare floor."""
    found = []
    for rows, columns in bands(inks.shape):
        part = inks[rows, columns]
        begins = np.ones(part.shape, bool)
        begins[:, 1:] = part[:, 1:] != part[:, :-1]
        starts = np.flatnonzero(begins)
        y, x = np.divmod(starts, part.shape[1])
        widths = np.diff(starts, append=part.size)
        runs = np.column_stack([part[y, x], x + columns.start, y + rows.start, widths])
        found.append(runs[runs[:, 0] != FLOOR])
    return np.vstack(found)
