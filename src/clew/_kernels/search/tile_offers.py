"""What a settled tile offers to the cells outside it: a list of cells, each with a new value."""

import cython
from cython.cimports.clew._kernels.grid.map import Box
from cython.cimports.clew._kernels.grid.steps import (
    Arcs,
    arcs_of,
    neighbour,
    next_arc,
    price_towards,
    step_price,
    ways_out,
    wrapped,
)
from cython.cimports.clew._kernels.search.labels import any_marked
from cython.cimports.clew._kernels.search.state import (
    Search,
)
from cython.cimports.clew._kernels.search.tile import (
    ORIGIN,
    PITCH,
    Tile,
)
from cython.cimports.clew._kernels.support.heap import Heap, list_entry
from cython.cimports.clew._kernels.support.machine import lesser
from cython.cimports.libc.math import INFINITY

# A little under the cheapest step, however its length and factor round.
_SAFELY = cython.declare(cython.const[cython.double], 0.999)
# For the cells above, below, left and right of a tile: the directions in which it lies.
_INWARD = cython.declare(cython.int[12], [1, 5, 7, 0, 4, 6, 3, 5, 6, 2, 4, 7])


def offer_round(
    search: cython.pointer[Search],
    tile: cython.pointer[Tile],
    box: Box,
    offers: cython.pointer[Heap],
) -> cython.int:
    """List each cell just outside the box that a step from it would improve."""
    map, dist = search.map, search.labels.dist
    cheapest = step_price(0, map.cheapest, False, map.shortest, 1) * _SAFELY
    left: cython.int = box.left - (box.left > 0 or map.wraps_columns)
    right: cython.int = box.right + (box.right < map.columns - 1 or map.wraps_columns)
    corner = cython.address(tile.dist[ORIGIN])
    for side in range(2):
        row = box.bottom + 1 if side else box.top - 1
        if 0 <= row < map.rows or map.wraps_rows:
            first = wrapped(row, map.rows) * map.columns
            edge = corner + side * (box.bottom - box.top) * PITCH
            for column in range(left, right + 1):
                cell: cython.int = first + wrapped(column, map.columns)
                if _least_of_three(edge + (column - box.left), 1) + cheapest < dist[cell]:
                    _offer(search, cell, side, offers)
        column = right if side else left
        if not box.left <= column <= box.right:
            edge = corner + side * (box.right - box.left)
            for row in range(box.top, box.bottom + 1):
                cell = row * map.columns + wrapped(column, map.columns)
                if _least_of_three(edge + (row - box.top) * PITCH, PITCH) + cheapest < dist[cell]:
                    _offer(search, cell, 2 + side, offers)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _least_of_three(middle: cython.p_double, stride: cython.Py_ssize_t) -> cython.double:
    return lesser(middle[0], lesser((middle - stride)[0], middle[stride]))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _offer(
    search: cython.pointer[Search], cell: cython.int, side: cython.int, offers: cython.pointer[Heap]
) -> cython.int:
    map, dist, against = search.map, search.labels.dist, not search.query.backwards
    ways: cython.int = ways_out(map, against)[cell]
    least = dist[cell]
    for i in range(3):
        direction = _INWARD[3 * side + i]
        if ways >> direction & 1:
            other = neighbour(map, cell, direction)
            value = dist[other]
            through = value + price_towards(map, cell, other, direction, against)
            least = lesser(least, through if value > -INFINITY else INFINITY)
    if least < dist[cell] and least <= search.query.limit:
        list_entry(offers, least, cell)
    return 0


def offer_by_links(
    search: cython.pointer[Search], box: Box, offers: cython.pointer[Heap]
) -> cython.int:
    """List each cell that a link from the box would improve."""
    map, dist = search.map, search.labels.dist
    for row in range(box.top, box.bottom + 1):
        first: cython.int = row * map.columns + box.left
        count: cython.int = box.right - box.left + 1
        for cell in range(first, first + count * any_marked(map.linked + first, count, 1)):
            arcs: Arcs = arcs_of(map, cell, search.query.backwards)
            arcs.ways = 0
            while next_arc(cython.address(arcs)):
                through = dist[cell] + arcs.price
                if -INFINITY < through < dist[arcs.cell] and through <= search.query.limit:
                    list_entry(offers, through, arcs.cell)
    return 0
