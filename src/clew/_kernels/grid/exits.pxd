from clew._kernels.grid.map cimport Box, Map


cdef struct Layers:
    # What says where the agent may go, a byte a cell. Either may be NULL.
    const unsigned char* walls
    const unsigned char* sides


cdef int lay_exits(Map* map, Layers layers, Box box, int moves) except -1
cdef int lay_entries(Map* map, Box box) except -1
cdef int lay_footprints(Map* map, Layers layers, Box box, int size, unsigned char* out) except -1
