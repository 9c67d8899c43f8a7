"""The connected components of a maze, whichever way its steps run, by union-find in two passes."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.directions import LEFT
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.map import Map, is_floor
from cython.cimports.clew._kernels.grid.steps import Arcs, arcs_of, next_arc
from cython.cimports.clew._kernels.support.machine import lowest_bit
from cython.cimports.clew._kernels.support.runtime import address, poll

# The directions that lead to the row above: up, up-left and up-right.
_UPWARD = cython.declare(cython.const[cython.int], 0b01010001)


def components(grid: Grid) -> np.ndarray:
    """Return a label for each cell, from 1 in order of first appearance, and 0 off the floor."""
    map: cython.pointer[Map] = cython.address(grid.map)
    labels = np.empty(grid.shape, np.int32)
    # Until the last pass, each cell holds an earlier cell of its component, or itself.
    parents = cython.cast(cython.p_int, address(labels))
    count: cython.int = 0
    with cython.nogil:
        for row in range(map.rows):
            _join_row(map, parents, row)
            poll(row * map.columns, map.columns)
        if not map.flat:
            _join_seams_and_links(map, parents)
        for row in range(map.rows):
            for column in range(map.columns):
                cell: cython.int = row * map.columns + column
                if parents[cell] != cell:
                    parents[cell] = parents[parents[cell]]
                else:
                    count += is_floor(map, row, column)
                    parents[cell] = count * is_floor(map, row, column)
            poll(row * map.columns, map.columns)
    return labels


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _join_row(map: cython.pointer[Map], parents: cython.p_int, row: cython.int) -> cython.void:
    """Join each cell to those before it, leaving out steps across a seam."""
    for column in range(map.columns):
        cell: cython.int = row * map.columns + column
        ways: cython.int = map.exits[cell] | map.entries[cell]
        parents[cell] = parents[cell - 1] if ways >> LEFT & 1 and column else cell
        ways &= _UPWARD if row else 0
        ways &= ~((column == 0) << 4 | (column == map.columns - 1) << 6)
        while ways:
            other: cython.int = cell + map.offsets[lowest_bit(ways)]
            ways &= ways - 1
            if parents[other] != parents[cell]:
                _join(parents, cell, other)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _join_seams_and_links(map: cython.pointer[Map], parents: cython.p_int) -> cython.int:
    for row in range(map.rows):
        for column in range(map.columns):
            cell: cython.int = row * map.columns + column
            inside: cython.bint = 0 < row < map.rows - 1 and 0 < column < map.columns - 1
            if not inside or (map.linked and map.linked[cell]):
                arcs: Arcs = arcs_of(map, cell, False)
                while next_arc(cython.address(arcs)):
                    _join(parents, cell, arcs.cell)
        poll(row * map.columns, map.columns)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _join(parents: cython.p_int, one: cython.int, other: cython.int) -> cython.void:
    first, second = _root(parents, one), _root(parents, other)
    parents[one] = parents[other] = parents[max(first, second)] = min(first, second)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _root(parents: cython.p_int, cell: cython.int) -> cython.int:
    while parents[cell] != cell:
        parents[cell] = parents[parents[cell]]
        cell = parents[cell]
    return cell
