"""The exact distance to the nearest wall, in linear time (Felzenszwalb and Huttenlocher, 2012).

First comes the distance up or down each column. Along a row, each of those gives a parabola of
squared distances, and the lowest parabola at each cell is the answer.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.support.runtime import PATIENCE, address, check_signals
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.stdint import int64_t


def widen(
    walls: np.ndarray, radius: cython.double, margin: cython.double, dearest: cython.double
) -> tuple[np.ndarray, np.ndarray | None]:
    """Return the cells within `radius` of a wall, and costs that fall to 1 over the margin."""
    rows: cython.Py_ssize_t = walls.shape[0]
    columns: cython.Py_ssize_t = walls.shape[1]
    reach = radius + margin
    # 0.15 / 0.05 is a little under 3, yet a cell three away is within 0.15 m.
    inner: cython.double = radius * radius * (1 + 1e-12)
    far = cython.cast(cython.int, min(reach, cython.cast(cython.double, rows + columns))) + 2
    upright = np.empty((rows, columns), np.intc)
    widened = np.zeros((rows, columns), bool)
    cost = np.ones((rows, columns)) if margin else None
    stacks = np.empty((2, columns + 1), np.intc)
    blocked = cython.cast(cython.p_uchar, address(walls))
    heights = cython.cast(cython.p_int, address(upright))
    out = cython.cast(cython.p_uchar, address(widened))
    prices: cython.p_double = cython.NULL
    if margin:
        prices = cython.cast(cython.p_double, address(cost))
    apexes = cython.cast(cython.p_int, address(stacks))
    starts = apexes + columns + 1
    with cython.nogil:
        _down_and_up(heights, blocked, rows, columns, far)
        for row in range(rows):
            first = row * columns
            if first % PATIENCE < columns and row:
                check_signals()
            for i in range(_envelope(heights + first, columns, far, apexes, starts)):
                apex: int64_t = apexes[i]
                height: int64_t = heights[first + apex]
                for column in range(max(starts[i], apex - far), min(starts[i + 1], apex + far)):
                    square: cython.double = (column - apex) * (column - apex) + height * height
                    out[first + column] = square <= inner
                    if prices and inner < square < reach * reach:
                        prices[first + column] += (dearest - 1) * (reach - sqrt(square)) / margin
    return widened, cost


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _down_and_up(
    heights: cython.p_int,
    walls: cython.p_uchar,
    rows: cython.Py_ssize_t,
    columns: cython.Py_ssize_t,
    far: cython.int,
) -> cython.void:
    for column in range(columns):
        heights[column] = 0 if walls[column] else far
    for cell in range(columns, rows * columns):
        heights[cell] = min(heights[cell - columns] + 1, 0 if walls[cell] else far)
    for row in range(rows - 2, -1, -1):
        line = heights + row * columns
        for column in range(columns):
            line[column] = min(line[column], line[column + columns] + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _envelope(
    heights: cython.p_int,
    columns: cython.int,
    far: cython.int,
    apexes: cython.p_int,
    starts: cython.p_int,
) -> cython.int:
    """List the parabolas that are lowest somewhere in a row, and from where. Return how many."""
    count: cython.int = 0
    column: int64_t
    for column in range(columns):
        height: int64_t = heights[column]
        if height >= far:
            continue
        start: int64_t = 0
        while count:
            last: int64_t = apexes[count - 1]
            rise: int64_t = heights[last]
            # From cell x on, this one is lower: x·run > lead.
            lead = column * column + height * height - last * last - rise * rise
            run = 2 * (column - last)
            if lead >= starts[count - 1] * run:
                start = lead // run + 1
                break
            count -= 1
        if start < columns:
            apexes[count], starts[count] = column, start
            count += 1
    starts[count] = columns
    return count
