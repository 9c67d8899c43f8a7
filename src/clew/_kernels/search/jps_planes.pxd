from clew._kernels.grid.map cimport Box, Map


cdef struct Planes:
    # Planes of bits. The first of each pair runs along columns and the second along rows.
    const unsigned char* floor[2]
    Py_ssize_t line[2]                # bits from one column, or row, to the next
    const unsigned char* halt[4]      # for each straight direction: the walls and the jump points


cdef object lay_planes(const Map* map)
cdef void repair_planes(const Map* map, Planes* planes, Box box) noexcept
