from clew._kernels.grid.map cimport Map


cdef void tabulate_plain(Map* map) noexcept
cdef int tabulate_rules(Map* map, object movement) except -1
cdef int tabulate_least(Map* map, object movement) except -1
