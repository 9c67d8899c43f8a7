from clew._kernels.search.state cimport Plan, Search


cdef int best_first(Search* search, const Plan* plan) except -1 nogil
cdef int brief_astar(Search* search, const Plan* plan) except -1 nogil
