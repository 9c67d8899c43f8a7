from clew._kernels.hierarchy cimport Hierarchy
from clew._kernels.heap cimport Heap


cdef int in_sight(const Hierarchy* graph, int cell, Heap* found) except -1 nogil
