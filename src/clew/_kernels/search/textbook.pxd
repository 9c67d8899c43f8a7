from clew._kernels.search.state cimport Plan, Search


cdef int depth_first(Search* search, const Plan* plan) except -1 nogil
cdef int breadth_first(Search* search, const Plan* plan) except -1 nogil
