from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.number cimport PyIndex_Check
from cpython.sequence cimport PySequence_Check


cdef struct Map:
    int rows
    int columns
    Py_ssize_t cells
    int moves                   # 4 when no diagonal is open anywhere, whatever the maze allows
    int offsets[8]              # from a cell to its neighbour in each direction
    const unsigned char* exits  # for each cell, the directions in which it can be left
    const unsigned char* entries  # and the directions of the neighbours that can enter it
    const unsigned char* floor  # a bit for each cell, set unless it is a wall
    Py_ssize_t stride           # bytes in a row of `floor`, which ends in at least one clear bit
    const double* cost          # NULL when every cell costs `cheapest`
    double cheapest
    double dearest
    bint inflated               # straight lines must keep a whole cell from the centres of walls


cdef class Grid:
    cdef Map map
    cdef readonly tuple shape
    cdef readonly int moves, corners
    cdef readonly bint thin, one_way
    cdef object _exits, _entries, _cost, _walls
    # What searches work out or set aside on first use.
    cdef object stops
    cdef list spare
    cdef readonly bint roomy
    cdef double typical


cdef inline bint is_floor(const Map* map, int row, int column) noexcept nogil:
    return map.floor[row * map.stride + (column >> 3)] >> (column & 7) & 1


cdef inline long _whole(object number) except -2:
    # A Python or NumPy integer that is not negative, or -1 for anything else.
    cdef int overflow
    if type(number) is not int:
        if type(number) is bool or not PyIndex_Check(number) or PySequence_Check(number):
            return -1
    return max(-1, PyLong_AsLongAndOverflow(number, &overflow))


cdef inline int locate(const Map* map, object cell) except -2:
    # The number of a floor cell given as a pair of integers, or -1 for anything else.
    if type(cell) is not tuple and type(cell) is not list and getattr(cell, "shape", 0) != (2,):
        return -1
    if len(cell) != 2:
        return -1
    first, second = cell
    cdef long row = _whole(first), column = _whole(second)
    if 0 <= row < map.rows and 0 <= column < map.columns and is_floor(map, row, column):
        return row * map.columns + column
    return -1
