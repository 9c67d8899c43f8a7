from clew._kernels.search.state cimport Search


cdef int flood(Search* search, bint roomy, Py_ssize_t budget, double* values) except -1 nogil
