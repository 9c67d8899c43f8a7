# Turning the moves that a kernel leaves, last first, into what Python is given.

from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.math cimport M_SQRT2

from clew._kernels.grid.grid cimport Map
from clew._kernels.grid.steps cimport length_of


cdef inline bytes forwards(const unsigned char* back, Py_ssize_t count):
    cdef bytes moves = PyBytes_FromStringAndSize(NULL, count)
    cdef char* out = PyBytes_AsString(moves)
    cdef Py_ssize_t i
    for i in range(count):
        out[i] = back[count - 1 - i]
    return moves


cdef inline double cost_of(
    const Map* map, int cell, const unsigned char* back, Py_ssize_t count
) noexcept nogil:
    # What the moves pay, setting out from `cell`.
    cdef double total = 0
    cdef Py_ssize_t i
    cdef int diagonals = 0
    if map.cost:
        for i in range(count - 1, -1, -1):
            cell += map.offsets[back[i]]
            total += map.cost[cell] * length_of(back[i])
        return total
    for i in range(count if map.moves == 8 else 0):
        diagonals += back[i] >> 2
    return (count - diagonals + diagonals * M_SQRT2) * map.cheapest
