# Where a step leads, what it costs, and the least that the rest of the way can cost.

from libc.math cimport M_SQRT2, fabs

from clew._kernels.grid.directions cimport LINK, column_step, diagonal_of, row_step
from clew._kernels.grid.map cimport Link, Map, is_floor, row_of
from clew._kernels.support.machine cimport lowest_bit


cdef struct Vector:
    int down, across

cdef struct Arcs:
    # The steps and links out of a cell, or into it if `backwards`. `next_arc` fills in the last line.
    const Map* map
    int origin, ways
    bint backwards
    const Link* link
    int cell, direction
    double price


cdef inline double rounding(double cost) noexcept nogil:
    # Sums of the same steps in another order differ by less than this: some 45 in the last place.
    return 1e-14 * fabs(cost)


cdef inline bint cheaper(double cost, double other) noexcept nogil:
    return cost + rounding(cost) < other


cdef inline int wrapped(int position, int size) noexcept nogil:
    return position + size if position < 0 else position - size if position >= size else position


cdef inline int neighbour(const Map* map, int cell, int direction) noexcept nogil:
    # Where a legal step leads.
    if not map.wraps_rows | map.wraps_columns:
        return cell + map.offsets[direction]
    cdef int row = row_of(map, cell)
    cdef int column = wrapped(cell - row * map.columns + column_step(direction), map.columns)
    return wrapped(row + row_step(direction), map.rows) * map.columns + column


cdef inline double step_price(
    double left, double entered, bint mean, double length, double factor
) noexcept nogil:
    # Every kernel prices a step here, so that all of them round alike.
    return ((left + entered) * 0.5 if mean else entered) * length * factor


cdef inline double cost_at(const Map* map, int cell) noexcept nogil:
    return map.cost[cell] if map.cost else map.cheapest


cdef inline double price(const Map* map, int left, int entered, int direction) noexcept nogil:
    cdef const double* factors = map.factors[direction]
    return step_price(
        cost_at(map, left),
        cost_at(map, entered),
        map.mean,
        map.lengths[direction],
        factors[left] if factors else 1.0,
    )


cdef inline double price_towards(
    const Map* map, int origin, int cell, int direction, bint backwards
) noexcept nogil:
    # The price of the step from `origin` to its neighbour or, `backwards`, of the one from there.
    if backwards:
        return price(map, cell, origin, direction ^ 1)
    return price(map, origin, cell, direction)


cdef inline const unsigned char* ways_out(const Map* map, bint backwards) noexcept nogil:
    return map.entries if backwards else map.exits


cdef inline int first_link(const Map* map, int cell, bint backwards) noexcept nogil:
    cdef int low = 0, high = map.link_count, middle
    while low < high:
        middle = (low + high) >> 1
        if map.links[backwards][middle].near < cell:
            low = middle + 1
        else:
            high = middle
    return low


cdef inline Arcs arcs_of(const Map* map, int cell, bint backwards) noexcept nogil:
    cdef Arcs arcs
    arcs.map, arcs.origin, arcs.backwards = map, cell, backwards
    arcs.ways, arcs.link = ways_out(map, backwards)[cell], NULL
    arcs.cell, arcs.direction, arcs.price = cell, 0, 0
    if map.linked and map.linked[cell]:
        arcs.link = map.links[backwards] + first_link(map, cell, backwards)
    return arcs


cdef inline bint next_arc(Arcs* arcs) noexcept nogil:
    cdef const Map* map = arcs.map
    if arcs.ways:
        arcs.direction = lowest_bit(arcs.ways)
        arcs.ways &= arcs.ways - 1
        arcs.cell = neighbour(map, arcs.origin, arcs.direction)
        arcs.price = price_towards(map, arcs.origin, arcs.cell, arcs.direction, arcs.backwards)
        return True
    while arcs.link and arcs.link.near == arcs.origin:
        arcs.cell, arcs.direction, arcs.price = arcs.link.far, LINK, arcs.link.price
        arcs.link += 1
        # A wide agent may not fit at one of its ends.
        if is_floor(map, row_of(map, arcs.cell), arcs.cell % map.columns):
            if is_floor(map, row_of(map, arcs.origin), arcs.origin % map.columns):
                return True
    return False


cdef inline Vector in_axial(const Map* map, int row, int column, Vector way) noexcept nogil:
    # A way from a cell, given in rows and columns, in the coordinates that bearings have.
    cdef int even = map.shifts_even
    if map.shifts_rows:
        way.across -= (row + way.down + even >> 1) - (row + even >> 1)
    elif map.shifts_columns:
        way.down -= (column + way.across + even >> 1) - (column + even >> 1)
    return way


cdef inline double _octile(int rows, int columns, double straight, double diagonal) noexcept nogil:
    return max(rows, columns) * straight + (diagonal - straight) * min(rows, columns)


cdef inline double span(const Map* map, Vector way) noexcept nogil:
    # A length that no steps along that way can beat, even if nothing is in it.
    cdef int vertical = way.down > 0, horizontal = 2 + (way.across > 0)
    cdef int rows = max(way.down, -way.down), columns = max(way.across, -way.across)
    cdef double straight = map.least[vertical if rows > columns else horizontal]
    return _octile(rows, columns, straight, map.least[diagonal_of(vertical, horizontal)])


cdef inline double plain_span(int down, int across, int moves) noexcept nogil:
    # What `span` comes to on a plain map, without the table.
    return _octile(max(down, -down), max(across, -across), 1, 2 if moves == 4 else M_SQRT2)
