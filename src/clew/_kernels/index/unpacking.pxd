from clew._kernels.index.hierarchy cimport Hierarchy
from clew._kernels.search.path cimport Path
from clew._kernels.support.lists cimport Ints, append


cdef int unpack(const Hierarchy* graph, Ints* pending, int at, Path* path) except -1 nogil


cdef inline int expect(Ints* pending, int to, int arc) except -1 nogil:
    # Stack an arc to be followed, in whichever direction leads to that node.
    append(pending, to)
    return append(pending, arc)
