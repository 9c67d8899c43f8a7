"""The cells of a set that lie nearest to some others in a straight line."""

import numpy as np

from clew._kernels.grid.distance_transform import squared_distances
from clew.cells import Array

# The first look goes this far, which is enough for a cell that lies just inside a wall.
FIRST_REACH = 8


def nearest(among: Array[np.bool], cells: Array[np.int32]) -> Array[np.intp]:
    """Return every true cell that is at the least distance from any of the cells.

    It looks in a window round them, and widens that until nothing outside it could be as near.
    """
    reach, low, high = FIRST_REACH, cells.min(axis=0), cells.max(axis=0) + 1
    while True:
        corner = np.maximum(low - reach, 0)
        window = among[corner[0] : high[0] + reach, corner[1] : high[1] + reach]
        if window.any():
            marked = np.zeros(window.shape, bool)
            marked[*(cells - corner).T] = True
            squares = squared_distances(marked, False)
            least = squares.min(where=window, initial=np.inf)
            if least <= reach * reach or window.size == among.size:
                return np.argwhere(window & (squares == least)) + corner
            reach = int(least**0.5) + 1
        elif window.size == among.size:
            return np.empty((0, 2), np.intp)
        else:
            reach *= 4
