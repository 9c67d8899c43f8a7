"""The cells that every route between two others must pass: the goal's dominators.

They all lie on any one route. Going along it, explore from each cell all that lies off it, and note
the furthest cell of the route that is met. A cell that nothing has got past is a dominator. Each
cell is explored once, so this takes linear time, and holds for one-way steps.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.map import Map
from cython.cimports.clew._kernels.grid.steps import Arcs, arcs_of, next_arc
from cython.cimports.clew._kernels.support.runtime import poll

_UNSEEN = cython.declare(cython.const[cython.int], -1)
_EXPLORED = cython.declare(cython.const[cython.int], -2)


def dominators(grid: Grid, cells: np.ndarray, directions: cython.int) -> np.ndarray:
    """Return those on a route, in order, without its ends. Only links and `directions` count."""
    map: cython.pointer[Map] = cython.address(grid.map)
    count: cython.int = len(cells)
    places = np.full(map.cells, _UNSEEN, np.int32)
    places[cells] = np.arange(count)
    place: cython.int[::1] = places
    frontier: cython.int[::1] = np.empty(map.cells, np.int32)
    route: cython.int[::1] = cells
    found = np.zeros(count, np.uint8)
    dominates: cython.uchar[::1] = found
    furthest: cython.int = 0
    explored: cython.Py_ssize_t = 0
    with cython.nogil:
        for i in range(count - 1):
            dominates[i] = 0 < i == furthest
            frontier[0] = route[i]
            waiting: cython.int = 1
            while waiting:
                waiting -= 1
                explored += 1
                poll(4 * explored, 4)
                arcs: Arcs = arcs_of(map, frontier[waiting], False)
                arcs.ways &= directions
                while next_arc(cython.address(arcs)):
                    furthest = max(furthest, place[arcs.cell])
                    if place[arcs.cell] == _UNSEEN:
                        place[arcs.cell], frontier[waiting] = _EXPLORED, arcs.cell
                        waiting += 1
    return cells[found > 0]


def fewest_steps(
    grid: Grid, start: cython.int, goal: cython.int, directions: cython.int
) -> np.ndarray | None:
    """Return the cells of a route that takes only links and those directions, or None."""
    map: cython.pointer[Map] = cython.address(grid.map)
    parents: cython.int[::1] = np.full(map.cells, _UNSEEN, np.int32)
    frontier: cython.int[::1] = np.empty(map.cells, np.int32)
    with cython.nogil:
        _find_parents(
            map, start, goal, directions, cython.address(parents[0]), cython.address(frontier[0])
        )
    if parents[goal] == _UNSEEN:
        return None
    count: cython.int = 1
    frontier[0] = goal
    while frontier[count - 1] != start:
        frontier[count] = parents[frontier[count - 1]]
        count += 1
    return np.array(frontier[:count])[::-1].copy()


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _find_parents(
    map: cython.pointer[Map],
    start: cython.int,
    goal: cython.int,
    directions: cython.int,
    parents: cython.p_int,
    frontier: cython.p_int,
) -> cython.int:
    parents[start] = frontier[0] = start
    head: cython.Py_ssize_t = 0
    count: cython.Py_ssize_t = 1
    while head < count and parents[goal] == _UNSEEN:
        arcs: Arcs = arcs_of(map, frontier[head], False)
        arcs.ways &= directions
        head += 1
        poll(4 * head, 4)
        while next_arc(cython.address(arcs)):
            if parents[arcs.cell] == _UNSEEN:
                parents[arcs.cell], frontier[count] = arcs.origin, arcs.cell
                count += 1
    return 0
