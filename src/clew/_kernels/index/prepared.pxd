from clew._kernels.index.hierarchy cimport Hierarchy
from clew._kernels.index.landmarks cimport Landmarks
from clew._kernels.search.choose cimport Planned


cdef class Prepared(Planned):
    cdef Hierarchy hierarchy
    cdef Landmarks landmarks
    cdef object _kept, _potentials
