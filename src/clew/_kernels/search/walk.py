"""Routes and fields are kept as directions, a byte each. These turn them into cells and steps."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.steps import HEADING, REACHED, SOURCE, column_step, row_step
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.cpython.bytes import PyBytes_AsString, PyBytes_FromStringAndSize
from cython.cimports.libc.stdint import int64_t

_frombuffer = cython.declare(object, np.frombuffer)
_CELL = cython.declare(object, np.dtype((np.int32, 2)))

# A row and a column side by side, so that one addition moves both. Neither is ever negative.
_PAIRS = cython.declare(int64_t[8])
for _direction in range(8):
    _PAIRS[_direction] = row_step(_direction) + column_step(_direction) * 2**32


def walk(start: tuple[int, int], moves: bytes) -> np.ndarray:
    """Return the cells that the moves pass through, as a read-only n×2 array."""
    count = len(moves)
    memory = PyBytes_FromStringAndSize(cython.NULL, 8 * (count + 1))
    out = cython.cast(cython.pointer[int64_t], PyBytes_AsString(memory))
    directions: cython.p_const_uchar = moves
    row: int64_t = start[0]
    column: int64_t = start[1]
    out[0] = pair = row + (column << 32)
    for i in range(count):
        pair += _PAIRS[directions[i]]
        out[i + 1] = pair
    return _frombuffer(memory, _CELL)


def follow(marks: np.ndarray, cell: tuple[int, int], inward: bool) -> tuple[tuple[int, int], bytes]:
    """Return the start and moves of a field's route: from the cell if `inward`, else to it."""
    headings: cython.const[cython.uchar][:, ::1] = marks
    row: cython.int = cell[0]
    column: cython.int = cell[1]
    turn: cython.int = inward
    moves = bytearray()
    while not headings[row, column] & SOURCE:
        direction: cython.int = headings[row, column] & HEADING
        moves.append(direction ^ turn)
        row -= row_step(direction)
        column -= column_step(direction)
    return (cell, bytes(moves)) if inward else ((row, column), bytes(moves[::-1]))


def pointers(marks: np.ndarray) -> np.ndarray:
    """Return the step from each cell back towards a field's sources, rows×columns×2."""
    steps = np.empty((*marks.shape, 2), np.int8)
    out = cython.cast(cython.p_schar, address(steps))
    headings = cython.cast(cython.p_uchar, address(marks))
    for cell in range(cython.cast(cython.Py_ssize_t, marks.size)):
        mark = headings[cell]
        back: cython.int = -((mark & (REACHED | SOURCE)) == REACHED)
        out[2 * cell] = back * row_step(mark & HEADING)
        out[2 * cell + 1] = back * column_step(mark & HEADING)
    return steps
