# Directions, and the mark that a search leaves in each cell.
#
# Directions are numbered up, down, left, right, up-left, down-right, up-right, down-left. So
# `d ^ 1` is the opposite of `d`, and `1 << d` is its bit in a cell's exits.

from libc.math cimport M_SQRT2

cdef enum:
    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3

cdef enum:
    # A mark's low bits hold the direction in which the search entered the cell.
    HEADING = 7
    REACHED = 8
    SOURCE = 16
    DONE = 32
    BLOCKED = 64
    GOAL = 128


cdef inline int row_step(int direction) noexcept nogil:
    return (0x20201120 >> 4 * direction & 3) - 1


cdef inline int column_step(int direction) noexcept nogil:
    return (0x02202011 >> 4 * direction & 3) - 1


cdef inline int diagonal_of(int vertical, int horizontal) noexcept nogil:
    return 4 + vertical + 2 * (vertical ^ horizontal & 1)


cdef inline double length_of(int direction) noexcept nogil:
    return M_SQRT2 if direction >= 4 else 1.0


cdef inline double span(int rows, int columns, int moves) noexcept nogil:
    # The length of the shortest way across so many rows and columns, if nothing is in it.
    rows = rows if rows >= 0 else -rows
    columns = columns if columns >= 0 else -columns
    if moves == 4:
        return rows + columns
    return max(rows, columns) + (M_SQRT2 - 1) * min(rows, columns)
