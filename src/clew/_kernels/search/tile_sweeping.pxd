from clew._kernels.search.state cimport Plan, Search


cdef int tile_sweeping(Search* search, const Plan* plan) except -1 nogil
