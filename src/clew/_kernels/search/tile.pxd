from clew._kernels.grid.map cimport Box, Map

cdef enum:
    # A tile's side. Its distances and costs then fit the first-level cache.
    TILE_SHIFT = 5
    TILE = 32
    # A plane has a rim of infinities, two wide at the sides so that rows stay aligned.
    PITCH = 36
    PLANE = 34 * 36
    ORIGIN = 36 + 2


cdef struct Term:
    # The price of being reached from one neighbour is a plane's value times a length.
    const double* plane
    double length

cdef struct Tile:
    double dist[PLANE]
    double cost[PLANE]
    double prices[8 * PLANE]    # for each direction that cannot use the costs as they are
    double gates[PLANE]         # the bits of `ways`, widened
    unsigned char ways[TILE * TILE]
    Term terms[8]               # by the direction in which the neighbour lies


cdef void clear_rims(Tile* tile) noexcept nogil
cdef int settle(
    Tile* tile, const Map* map, Box box, double* dist, bint backwards, bint avoiding, double limit,
    Box upcoming,
) noexcept nogil
