from clew._kernels.index.hierarchy cimport Hierarchy
from clew._kernels.search.state cimport Search


cdef int look_up(Search* search, const Hierarchy* graph, double* length) except -1 nogil
