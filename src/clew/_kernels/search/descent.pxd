from libc.math cimport fabs

from clew._kernels.grid.map cimport Map
from clew._kernels.search.heuristic cimport Heuristic
from clew._kernels.search.path cimport Path

cdef enum:
    # Besides a direction, STAY and LINK: no arc explains the cell's value.
    STUCK = 10


cdef struct Descent:
    const Map* map
    const double* values
    const unsigned char* marks  # SOURCE and AVOIDED, as `begin` leaves them
    const double* initial       # each source's own value, if they are not all 0
    bint inward                 # the values are costs to the sources, not from them
    Heuristic sources           # to break ties towards, if there are few of them
    const int* roots            # or else, for each cell, the source that it is nearest to
    const int* parents          # and a way there, for where rounding has left the values level


cdef inline bint is_tight(double lower, double price, double value, double slack) noexcept nogil:
    # Whether a price explains the difference between two values.
    return fabs(lower + price - value) <= slack


cdef int downhill(const Descent* descent, int cell, int* onward) noexcept nogil
cdef int descend(const Descent* descent, int cell, Path* path) except -1 nogil
cdef bint is_source(const Descent* descent, int cell) noexcept nogil
cdef bint direct_row(const Descent* descent, int row, int left, int count, signed char* out) noexcept nogil
