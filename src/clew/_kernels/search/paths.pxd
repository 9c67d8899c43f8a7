from clew._kernels.grid.map cimport Map
from clew._kernels.search.labels cimport Labels
from clew._kernels.search.path cimport Path


cdef int follow_marks(const Map* map, const Labels* labels, int cell, Path* path) except -1 nogil
cdef double cost_of(const Map* map, int start, const Path* path) noexcept nogil
cdef bint is_clear(const Map* map, const unsigned char* marks, int start, const Path* path) noexcept nogil
cdef tuple as_answer(const Map* map, int start, const Path* path, double cost)
