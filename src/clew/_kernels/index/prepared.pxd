from clew._kernels.index.hierarchy cimport Hierarchy
from clew._kernels.search.state cimport Plan


cdef class Prepared:
    cdef Plan plan
    cdef Hierarchy hierarchy
    cdef object _kept
