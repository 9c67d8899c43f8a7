"""The exact distance to the nearest marked cell (Felzenszwalb and Huttenlocher, 2012).

First comes the distance up or down each column. Along a row, each of those gives a parabola of
squared distances, and the lowest parabola at each cell is the answer. Both take linear time.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.support.runtime import address, poll
from cython.cimports.libc.math import INFINITY


def squared_distances(
    marked: np.ndarray, to_edge: cython.bint, aspect: cython.double = 1.0
) -> np.ndarray:
    """Return the squared distance from each cell's centre to the nearest marked cell.

    That is to its centre or else `to_edge`. A cell is 1 wide, and the square root of `aspect` high.
    """
    rows: cython.Py_ssize_t = marked.shape[0]
    columns: cython.Py_ssize_t = marked.shape[1]
    result = np.empty((rows, columns))
    scratch = np.empty((3, columns + 2))
    marks = cython.cast(cython.p_uchar, address(marked))
    out = cython.cast(cython.p_double, address(result))
    apexes = cython.cast(cython.p_double, address(scratch))
    heights = apexes + columns + 2
    starts = heights + columns + 2
    # A cell's edge lies half a cell nearer than its centre.
    inset: cython.double = 0.5 * to_edge
    with cython.nogil:
        _down_and_up(out, marks, rows, columns)
        for row in range(rows):
            line = out + row * columns
            poll(row * columns, columns)
            for column in range(columns):
                rise = max(line[column] - inset, 0.0)
                line[column] = rise * rise * aspect
            count = _envelope(line, columns, to_edge, apexes, heights, starts)
            i: cython.Py_ssize_t = 0
            for column in range(columns if count else 0):
                while starts[i + 1] < column:
                    i += 1
                run = column - apexes[i]
                line[column] = min(line[column], run * run + heights[i])
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _down_and_up(
    steps: cython.p_double,
    marks: cython.p_uchar,
    rows: cython.Py_ssize_t,
    columns: cython.Py_ssize_t,
) -> cython.int:
    for column in range(columns):
        steps[column] = 0 if marks[column] else INFINITY
    for row in range(1, rows):
        for cell in range(row * columns, (row + 1) * columns):
            steps[cell] = 0 if marks[cell] else steps[cell - columns] + 1
        poll(row * columns, columns)
    for row in range(rows - 2, -1, -1):
        for cell in range(row * columns, (row + 1) * columns):
            steps[cell] = min(steps[cell], steps[cell + columns] + 1)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _envelope(
    line: cython.p_double,
    columns: cython.Py_ssize_t,
    between: cython.bint,
    apexes: cython.p_double,
    heights: cython.p_double,
    starts: cython.p_double,
) -> cython.Py_ssize_t:
    """List the parabolas that are lowest somewhere in a row, and from where. Return how many.

    Their apexes are on the columns or else `between` them, as low as the lower of the two.
    """
    count: cython.Py_ssize_t = 0
    for column in range(1 if between else 0, columns):
        apex: cython.double = column - 0.5 * between
        height: cython.double = min(line[column], line[column - between])
        if height == INFINITY:
            continue
        start: cython.double = -INFINITY
        while count:
            last = apexes[count - 1]
            start = (apex + last + (height - heights[count - 1]) / (apex - last)) / 2
            if start > starts[count - 1]:
                break
            count -= 1
        apexes[count], heights[count], starts[count] = apex, height, start
        count += 1
    starts[count] = INFINITY
    return count
