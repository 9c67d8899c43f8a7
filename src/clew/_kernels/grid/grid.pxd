from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.number cimport PyIndex_Check
from cpython.sequence cimport PySequence_Check

from clew._kernels.grid.map cimport Map, is_floor


cdef class Grid:
    cdef Map map
    cdef readonly tuple shape
    cdef readonly object movement
    cdef readonly bint one_way
    cdef object _exits, _entries, _footprints, _links, _cost
    # What searches work out or set aside on first use.
    cdef object planes
    cdef list spare
    cdef readonly Py_ssize_t readers    # how many searches are using it

    cdef int _lay(self, unsigned char* walls, object passages, object movement) except -1


cdef inline long _whole(object number) except -2:
    # A Python or NumPy integer that is not negative, or -1 for anything else.
    cdef int overflow
    if type(number) is not int:
        if type(number) is bool or not PyIndex_Check(number) or PySequence_Check(number):
            return -1
    return max(-1, PyLong_AsLongAndOverflow(number, &overflow))


cdef inline int locate(const Map* map, object cell, bint on_floor) except -2:
    # The number of a cell given as a pair of integers, or -1 for anything else.
    if type(cell) is not tuple and type(cell) is not list and getattr(cell, "shape", 0) != (2,):
        return -1
    if len(cell) != 2:
        return -1
    first, second = cell
    cdef long row = _whole(first), column = _whole(second)
    if not (0 <= row < map.rows and 0 <= column < map.columns):
        return -1
    return row * map.columns + column if not on_floor or is_floor(map, row, column) else -1
