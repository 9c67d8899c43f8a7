# The estimate of the rest of the way: a cost that no route on to a goal can beat.

from libc.math cimport INFINITY

from clew._kernels.grid.map cimport Box, Link, Map, row_of
from clew._kernels.grid.steps cimport Vector, in_axial, plain_span, span
from clew._kernels.search.query cimport Cells

cdef enum:
    # Up to this many goals and links are each aimed at. More goals are aimed at as one box.
    AIMS = 8
    # With more links than this, choosing some to aim at would take longer than a short search.
    FEW_LINKS = 64


cdef struct Aim:
    Box box
    double beyond   # the least cost from there to a goal

cdef struct Heuristic:
    Aim aims[AIMS]
    int count
    bint simple     # one goal, on a plain map
    double ceiling  # the least cost of a route through any link that is not aimed at


cdef inline int _gap(int position, int low, int high, int size, bint wraps) noexcept nogil:
    cdef int gap = max(low - position, 0) + min(high - position, 0), lap = size - (high - low)
    if wraps and 2 * max(gap, -gap) > lap:
        return gap - lap if gap > 0 else gap + lap
    return gap


cdef inline Vector way_to(const Map* map, int row, int column, const Box* box) noexcept nogil:
    # The rows and columns from a cell to the nearest cell of a box, across a seam if that is nearer.
    return Vector(
        _gap(row, box.top, box.bottom, map.rows, map.wraps_rows),
        _gap(column, box.left, box.right, map.columns, map.wraps_columns),
    )


cdef inline double least_cost(const Map* map, int row, int column, const Aim* aim) noexcept nogil:
    cdef Vector way = way_to(map, row, column, &aim.box)
    if not map.symmetric:
        way = in_axial(map, row, column, way)
    return span(map, way) * map.cheapest + aim.beyond


cdef inline double estimate(const Heuristic* heuristic, const Map* map, int cell) noexcept nogil:
    cdef int i, row = row_of(map, cell), column = cell - row * map.columns
    cdef double least = heuristic.ceiling
    cdef const Box* goal = &heuristic.aims[0].box
    if heuristic.simple:
        return plain_span(goal.top - row, goal.left - column, map.moves) * map.cheapest
    for i in range(heuristic.count):
        least = min(least, least_cost(map, row, column, &heuristic.aims[i]))
    return least


cdef inline Aim aim_at(const Map* map, int cell, double beyond) noexcept nogil:
    cdef int row = row_of(map, cell), column = cell - row * map.columns
    return Aim(Box(row, row, column, column), beyond)


cdef inline void take_aim(Heuristic* heuristic, const Map* map, Cells goals) noexcept nogil:
    cdef Py_ssize_t i
    cdef Box* box = &heuristic.aims[0].box
    cdef Box other
    heuristic.count, heuristic.ceiling = 0, INFINITY
    heuristic.simple = map.plain and goals.count == 1
    # Only where the table is symmetric is a box's nearest cell also its cheapest.
    if not goals.count or (goals.count > AIMS and not map.symmetric):
        heuristic.ceiling = 0
        return
    for i in range(goals.count):
        if goals.count <= AIMS or not i:
            heuristic.aims[i] = aim_at(map, goals.items[i], 0)
            heuristic.count += 1
        else:
            other = aim_at(map, goals.items[i], 0).box
            box.top, box.bottom = min(box.top, other.top), max(box.bottom, other.bottom)
            box.left, box.right = min(box.left, other.left), max(box.right, other.right)
    if map.link_count:
        _aim_at_links(heuristic, map)


cdef inline void _aim_at_links(Heuristic* heuristic, const Map* map) noexcept nogil:
    # Add each link that beats the estimate so far, cheapest first, as Dijkstra's method would.
    cdef const Link* link
    cdef double through, least
    cdef int i, best
    while True:
        least, best = INFINITY, -1
        for i in range(map.link_count):
            link = map.links[0] + i
            through = link.price + estimate(heuristic, map, link.far)
            if through < least and through < estimate(heuristic, map, link.near):
                least, best = through, link.near
        if best < 0 or heuristic.count == AIMS or map.link_count > FEW_LINKS:
            heuristic.ceiling = least
            return
        heuristic.aims[heuristic.count] = aim_at(map, best, least)
        heuristic.count += 1
