# Directions are numbered up, down, left, right, up-left, down-right, up-right, down-left. So
# `d ^ 1` is the opposite of `d`, and `1 << d` is its bit in a cell's exits.

cdef enum:
    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3
    # Where a direction is recorded, these stand for no move at all, and for a link.
    STAY = 8
    LINK = 9

cdef enum:
    # One more than the rows, and the columns, that each direction moves by, a hexadecimal digit each.
    _ROW_STEPS = 0x20201120
    _COLUMN_STEPS = 0x02202011


cdef inline int row_step(int direction) noexcept nogil:
    return (_ROW_STEPS >> 4 * direction & 3) - 1


cdef inline int column_step(int direction) noexcept nogil:
    return (_COLUMN_STEPS >> 4 * direction & 3) - 1


cdef inline int diagonal_of(int vertical, int horizontal) noexcept nogil:
    return 4 + vertical + 2 * (vertical ^ horizontal & 1)
