from clew._kernels.search.state cimport Plan, Search


cdef int bidirectional(Search* search, const Plan* plan) except -1 nogil
