from clew._kernels.grid.map cimport Map


cdef void sample(Map* map) noexcept nogil
