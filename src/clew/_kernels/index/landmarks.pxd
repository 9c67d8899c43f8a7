# A heuristic from the costs to and from a few landmarks (Goldberg and Harrelson, 2005).
#
# Each is a potential: it falls along no step by more than the step's price. They are rounded to 16
# bits, so the bound may drop by more than a step pays. Only kernels that expand a cell again can
# use it.

from libc.stdint cimport uint16_t


cdef struct Landmarks:
    const uint16_t* potentials  # `count` for each cell, or NULL
    int count
    double unit


cdef inline double landmark_bound(const Landmarks* landmarks, int cell, int goal) noexcept nogil:
    cdef const uint16_t* here = landmarks.potentials + <Py_ssize_t>cell * landmarks.count
    cdef const uint16_t* there = landmarks.potentials + <Py_ssize_t>goal * landmarks.count
    cdef uint16_t fall, most = 0
    cdef int i
    for i in range(landmarks.count):
        fall = max(here[i], there[i]) - there[i]
        most = max(most, fall)
    # One unit is lost to rounding the potentials, and a little to the sums behind them.
    return (most - 1.01) * landmarks.unit
