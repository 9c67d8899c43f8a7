"""Caves: random rock, smoothed by a cellular automaton, then tunnelled into one piece."""

import cython
import numpy as np
from cython.cimports.clew._kernels.support.random import random_below, scramble
from cython.cimports.clew._kernels.support.runtime import address, poll
from cython.cimports.libc.stdint import uint64_t

FLOOR = cython.declare(cython.const[cython.int], 0)
ROCK = cython.declare(cython.const[cython.int], 1)
JOINED = cython.declare(cython.const[cython.int], 2)
PERCENT_ROCK = cython.declare(cython.const[cython.int], 45)
SMOOTHINGS = cython.declare(cython.const[cython.int], 4)


def caves(rows: cython.int, columns: cython.int, seed: int) -> np.ndarray:
    """Return walls whose floor is all connected, and holds the first cell and the last."""
    # Two copies, each in a ring of rock. An even number of smoothings ends in the first.
    ground = np.full((2, rows + 2, columns + 2), ROCK, np.uint8)
    space = np.empty(rows * columns, np.intc)
    stack = cython.cast(cython.p_int, address(space))
    width = columns + 2
    cells = cython.cast(cython.p_uchar, address(ground)) + width + 1
    spare = cells + (rows + 2) * width
    state: uint64_t = scramble(seed)
    with cython.nogil:
        for row in range(rows):
            for column in range(columns):
                cells[row * width + column] = (
                    random_below(cython.address(state), 100) < PERCENT_ROCK
                )
        for _ in range(SMOOTHINGS):
            for row in range(rows):
                _smooth(spare + row * width, cells + row * width, columns)
            cells, spare = spare, cells
        cells[0] = cells[(rows - 1) * width + columns - 1] = FLOOR
        for cell in range(rows * width - 2):
            if cells[cell] == FLOOR:
                _tunnel(cells, cell // width, cell % width, width, cython.address(state))
                _flood(cells, cell, width, stack)
    return ground[0, 1:-1, 1:-1] == ROCK


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _smooth(out: cython.p_uchar, row: cython.p_uchar, columns: cython.Py_ssize_t) -> cython.void:
    """Make each cell like most of the nine around it."""
    above, below = row - (columns + 2), row + (columns + 2)
    for i in range(columns):
        rock: cython.uchar = 0
        for j in range(i - 1, i + 2):
            rock += above[j] + row[j] + below[j]
        out[i] = rock >= 5


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _tunnel(
    cells: cython.p_uchar,
    row: cython.int,
    column: cython.int,
    width: cython.int,
    state: cython.pointer[uint64_t],
) -> cython.int:
    """Dig towards the first cell as far as any floor, all of which is joined in that direction."""
    while row or column:
        if random_below(state, row + column) < row:
            row -= 1
        else:
            column -= 1
        if cells[row * width + column] != ROCK:
            break
        cells[row * width + column] = FLOOR
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _flood(
    cells: cython.p_uchar, first: cython.int, width: cython.int, stack: cython.p_int
) -> cython.int:
    offsets = cython.declare(cython.int[4], [-width, width, -1, 1])
    cells[first] = JOINED
    stack[0] = first
    waiting: cython.int = 1
    taken: cython.Py_ssize_t = 0
    while waiting:
        taken += 1
        poll(8 * taken, 8)
        waiting -= 1
        cell = stack[waiting]
        for side in range(4):
            beside = cell + offsets[side]
            if cells[beside] == FLOOR:
                cells[beside] = JOINED
                stack[waiting] = beside
                waiting += 1
    return 0
