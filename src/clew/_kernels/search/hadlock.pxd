from clew._kernels.search.state cimport Plan, Search


cdef int hadlock(Search* search, const Plan* plan) except -1 nogil
