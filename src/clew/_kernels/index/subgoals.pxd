from clew._kernels.index.hierarchy cimport Hierarchy
from clew._kernels.support.heap cimport Heap


cdef int in_sight(const Hierarchy* graph, int cell, Heap* found) except -1 nogil
