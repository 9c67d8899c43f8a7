from clew._kernels.hierarchy cimport Hierarchy
from clew._kernels.search cimport Search


cdef int look_up(Search* search, const Hierarchy* graph, double* length) except -1 nogil
