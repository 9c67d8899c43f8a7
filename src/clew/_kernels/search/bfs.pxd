from clew._kernels.search.state cimport Plan, Search


cdef int bfs(Search* search, const Plan* plan) except -1 nogil
cdef int pocket_glance(Search* search, const Plan* plan) except -1 nogil
cdef int pocket_search(Search* search, const Plan* plan) except -1 nogil
