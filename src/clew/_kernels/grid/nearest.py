"""The cells of a set that lie nearest to some goals in a straight line."""

import cython
import numpy as np
from cython.cimports.clew._kernels.support.runtime import check_signals
from cython.cimports.libc.stdint import INT64_MAX, int64_t


def nearest(among: np.ndarray, goals: np.ndarray) -> list[tuple[int, int]]:
    """Return every cell, of those that are true, at the least distance from any of the goals.

    One sweep down and one up remember the last true cell of each column. A goal then has to look
    only along its own row, and no further than the best distance so far.
    """
    allowed: cython.const[cython.uchar][:, ::1] = among.view(np.uint8)
    targets: cython.int[:, ::1] = goals[np.argsort(goals[:, 0])]
    rows, columns, count = allowed.shape[0], allowed.shape[1], targets.shape[0]
    last: cython.int[::1] = np.empty(columns, np.int32)
    best: int64_t = INT64_MAX
    found = set()
    for upward in range(2):
        last[:] = -1
        row: cython.int = rows - 1 if upward else 0
        step: cython.int = -1 if upward else 1
        for i in range(count):
            goal: cython.Py_ssize_t = count - 1 - i if upward else i
            goal_row, goal_column = targets[goal, 0], targets[goal, 1]
            while row != goal_row + step:
                for column in range(columns):
                    last[column] = row if allowed[row, column] else last[column]
                row += step
            across: int64_t = 0
            while across * across <= best and across < columns:
                for side in range(-1, 2, 2):
                    column = goal_column + side * across
                    if not 0 <= column < columns or last[column] < 0:
                        continue
                    down: int64_t = last[column] - goal_row
                    if down * down + across * across < best:
                        best = down * down + across * across
                        found.clear()
                    if down * down + across * across == best:
                        found.add((last[column], column))
                across += 1
            check_signals()
    return sorted(found)
