from clew._kernels.grid cimport Grid
from clew._kernels.search cimport Search


cdef class Workspace:
    cdef Search search
    cdef object _marks, _dist
    cdef unsigned char* marks
    cdef double* dist
    cdef Py_ssize_t mark_room, dist_room


cdef Workspace borrow(Grid grid, int shift, bint weighs)
cdef int give_back(Workspace workspace, Grid grid) except -1
cdef int set_out(Search* search) except -1 nogil
cdef void clean(Search* search) noexcept nogil
