"""Copying and surveying the costs of a whole maze, in one pass through memory."""

import cython
import numpy as np
from cython.cimports.clew._kernels.support.machine import bits_of, from_bits, lesser
from cython.cimports.clew._kernels.support.runtime import address, poll
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy

# Cells are taken this many at a time, each in a lane of its own, so that no loop has a dependency.
_LANES = cython.declare(cython.const[cython.int], 256)

Lanes = cython.struct(least=cython.double[256], negated_most=cython.double[256], odd=uint64_t[256])


def copy_and_survey(given: np.ndarray, walls: np.ndarray) -> tuple[np.ndarray, float, float]:
    """Return contiguous float32 or float64 costs as float64, with their least and greatest.

    Infinite cells are added to the walls, and walls are left out of the extremes. The least is 0 if
    any other cost is NaN or not positive. Each given cost is read once.
    """
    cost = np.empty(walls.shape)
    single: cython.bint = given.itemsize == 4
    source, out = address(given), cython.cast(cython.p_double, address(cost))
    blocked = cython.cast(cython.p_uchar, address(walls))
    cells: cython.Py_ssize_t = cost.size
    lanes = cython.declare(Lanes)
    used = min(cells, _LANES)
    for i in range(used):
        lanes.least[i], lanes.negated_most[i], lanes.odd[i] = INFINITY, 0, 0
    with cython.nogil:
        for first in range(0, cells, 256):
            count = min(cells - first, _LANES)
            if single:
                _widen(cython.cast(cython.p_float, source) + first, out + first, count)
            else:
                memcpy(out + first, cython.cast(cython.p_double, source) + first, 8 * count)
            _survey(out + first, blocked + first, count, cython.address(lanes))
            poll(first // 4, count // 4)
    least: cython.double = INFINITY
    most: cython.double = 0
    for i in range(used):
        least = min(least, 0 if lanes.odd[i] else lanes.least[i])
        most = max(most, -lanes.negated_most[i])
    return (cost, 1.0, 1.0) if least == INFINITY else (cost, max(least, 0.0), most)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _widen(singles: cython.p_float, out: cython.p_double, count: cython.Py_ssize_t) -> cython.void:
    for i in range(count):
        out[i] = singles[i]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _survey(
    cost: cython.p_double,
    walls: cython.restrict[cython.p_uchar],
    count: cython.Py_ssize_t,
    lanes: cython.pointer[Lanes],
) -> cython.void:
    marked: cython.uchar = 0
    for i in range(count):
        marked |= walls[i]
    # Where no wall is marked, which is usual with costs, nothing need be hidden.
    shown = cython.declare(cython.double[256])
    if marked:
        for i in range(count):
            wall: uint64_t = cython.cast(cython.schar, -1 if walls[i] else 0)
            shown[i] = from_bits(bits_of(cost[i]) & ~wall | bits_of(INFINITY) & wall)
        cost = shown
    for i in range(count):
        value = cost[i]
        lanes.least[i] = lesser(value, lanes.least[i])
        lanes.negated_most[i] = lesser(-value if value < INFINITY else 0.0, lanes.negated_most[i])
        lanes.odd[i] |= bits_of(0.0 if value == value else 1.0)
    for i in range(count):
        walls[i] = cost[i] == INFINITY
