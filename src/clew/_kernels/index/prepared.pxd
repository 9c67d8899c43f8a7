from clew._kernels.index.hierarchy cimport Hierarchy
from clew._kernels.index.landmarks cimport Landmarks
from clew._kernels.search.state cimport Plan


cdef class Prepared:
    cdef Plan plan
    cdef Hierarchy hierarchy
    cdef Landmarks landmarks
    cdef object _kept, _potentials
