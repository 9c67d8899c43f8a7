"""Checking the costs of a whole maze."""

import cython
import numpy as np
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.stdint import int64_t


def survey(cost: np.ndarray, walls: np.ndarray) -> tuple[float, float]:
    """Mark infinite cells as walls. Return the least and greatest cost of the rest.

    The least is 0 if any cost is NaN or not positive. Costs are compared by their bits, which sort
    alike, as compilers will not take several floats at a time where one may be NaN.
    """
    values = cython.cast(cython.pointer[int64_t], address(cost))
    blocked = cython.cast(cython.p_uchar, address(walls))
    cells: cython.Py_ssize_t = cost.size
    infinite: int64_t = 0x7FF0000000000000
    least: int64_t = infinite
    most: int64_t = 0
    for cell in range(cells):
        value = values[cell]
        wall: int64_t = -((value == infinite) | (blocked[cell] != 0))
        blocked[cell] = wall & 1
        least = min(least, value & ~wall | infinite & wall)
        most = max(most, value & ~wall)
    if least <= 0 or most > infinite:
        return 0.0, 0.0
    return tuple(np.array([least, most]).view(float).tolist()) if most else (1.0, 1.0)
