from cpython.long cimport PyLong_AsLongAndOverflow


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


cdef class Grid:
    cdef Map map
    cdef readonly tuple shape
    cdef readonly int moves, corners
    cdef readonly bint thin, one_way
    cdef object _exits, _entries, _cost, _walls
    # What searches work out or set aside on first use.
    cdef object stops
    cdef list spare
    cdef int roomy
    cdef double typical


cdef inline bint is_floor(const Map* map, int row, int column) noexcept nogil:
    return map.floor[row * map.stride + (column >> 3)] >> (column & 7) & 1


cdef inline int locate(const Map* map, object cell) except -2:
    # The number of a floor cell given as a pair of integers, or -1 for anything else.
    if type(cell) is not tuple or len(<tuple>cell) != 2:
        return -1
    row, column = <tuple>cell
    if type(row) is not int or type(column) is not int:
        return -1
    cdef int overflow
    cdef long r = PyLong_AsLongAndOverflow(row, &overflow)
    cdef long c = PyLong_AsLongAndOverflow(column, &overflow)
    if 0 <= r < map.rows and 0 <= c < map.columns and is_floor(map, r, c):
        return r * map.columns + c
    return -1
