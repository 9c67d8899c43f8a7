"""Cells merged into the few boxes and lines that a vector drawing needs."""

import numpy as np

from clew.cells import Array
from clew.drawing.scene.palette import FLOOR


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


def _runs(inks: Array[np.uint8] | Array[np.bool]) -> Array[np.intp]:
    """Return the ink, x, y and width of each level run that is not bare floor."""
    begins = np.ones(inks.shape, bool)
    begins[:, 1:] = inks[:, 1:] != inks[:, :-1]
    starts = np.flatnonzero(begins)
    y, x = np.divmod(starts, inks.shape[1])
    runs: Array[np.intp] = np.column_stack([inks[y, x], x, y, np.diff(starts, append=inks.size)])
    return runs[runs[:, 0] != FLOOR]
