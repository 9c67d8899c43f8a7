from clew._kernels.search.state cimport Search


cdef int stacks(Search* search, Py_ssize_t detours) except -1 nogil
