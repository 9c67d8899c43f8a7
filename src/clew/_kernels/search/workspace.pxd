from clew._kernels.grid.grid cimport Grid
from clew._kernels.search.state cimport Search


cdef class Workspace:
    cdef Search search
    cdef object _marks, _dist, _headed
    cdef unsigned char* marks
    cdef double* dist
    cdef double* headed     # the distances when turns cost; too many to fill, so marks vouch for them
    cdef Py_ssize_t mark_room, dist_room, headed_room


cdef Workspace borrow(Grid grid, int shift, bint weighs)
cdef int give_back(Workspace workspace, Grid grid) except -1
cdef int set_out(Search* search) except -1 nogil
cdef int clean(Search* search) except -1 nogil
cdef int fill(Search* search, double* dist, Py_ssize_t count) except -1 nogil
