from clew._kernels.search.state cimport Plan, Search


cdef int wide_delta_stepping(Search* search, const Plan* plan) except -1 nogil
cdef int delta_stepping(Search* search, const Plan* plan) except -1 nogil
