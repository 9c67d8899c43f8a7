from clew._kernels.search.state cimport Search


cdef int step_off(Search* search) except -1 nogil
