from clew._kernels.grid.grid cimport Grid
from clew._kernels.search.state cimport Search


cdef class Workspace:
    cdef Search search
    cdef object _marks, _dist
    cdef unsigned char* marks
    cdef double* dist
    cdef Py_ssize_t mark_room, dist_room


cdef Workspace borrow(Grid grid, Py_ssize_t marks, Py_ssize_t distances)
cdef int give_back(Workspace workspace, Grid grid) except -1
cdef int begin(Search* search) except -1 nogil
cdef int clean(Search* search) except -1 nogil
cdef int fill(double* dist, Py_ssize_t count) except -1 nogil
