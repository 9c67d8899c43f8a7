from clew._kernels.search.state cimport Search


cdef int best_first(
    Search* search, bint paying, bint guided, double slack, Py_ssize_t budget
) except -1 nogil
