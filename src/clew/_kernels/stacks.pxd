from clew._kernels.search cimport Search


cdef int stacks(Search* search, Py_ssize_t detours) except -1 nogil
