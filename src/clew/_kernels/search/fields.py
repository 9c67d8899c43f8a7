"""Spreading from some cells to all the others."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.steps import BLOCKED, REACHED, length_of
from cython.cimports.clew._kernels.search.bfs import flood
from cython.cimports.clew._kernels.search.plan import DIJKSTRA, FLOOD, plan_for, spread
from cython.cimports.clew._kernels.search.state import Search, pose, spend
from cython.cimports.clew._kernels.search.workspace import borrow, fill, give_back, set_out
from cython.cimports.clew._kernels.support.lists import append, pop
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.cpython.pyport import PY_SSIZE_T_MAX
from cython.cimports.libc.math import INFINITY


def field(
    grid: Grid, sources: np.ndarray, avoid: np.ndarray, backwards: bool, limit: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return the cost between each cell and the sources, and the marks that lead back to them."""
    plan = plan_for(grid, DIJKSTRA, 0, False)
    values, marks = np.empty(grid.shape), np.zeros(grid.shape, np.uint8)
    workspace = borrow(grid, -1, False)
    search: cython.pointer[Search] = cython.address(workspace.search)
    pose(search, sources, sources[:0], avoid)
    search.marks = cython.cast(cython.p_uchar, address(marks))
    search.dist = dist = cython.cast(cython.p_double, address(values))
    search.backwards, search.limit = backwards, limit
    search.exits = grid.map.entries if backwards else grid.map.exits
    # A flood is quicker for each cell, until its front is too wide for the cache.
    wide: cython.bint = plan.roomy and grid.map.cells > 3e6 and limit > 1e3
    with cython.nogil:
        fill(search, dist, grid.map.cells)
        set_out(search)
        if plan.kernel == FLOOD and not wide:
            flood(search, plan.roomy, PY_SSIZE_T_MAX, dist)
        else:
            spread(search, cython.address(plan))
        _step_off(search)
    give_back(workspace, grid)
    return values, marks


def reachable(grid: Grid, start: np.ndarray, avoid: np.ndarray) -> np.ndarray:
    """Return whether each cell can be reached from the start."""
    plan = plan_for(grid, DIJKSTRA, 0, False)
    marks = np.zeros(grid.shape, np.uint8)
    workspace = borrow(grid, -1, False)
    search: cython.pointer[Search] = cython.address(workspace.search)
    pose(search, start, start[:0], avoid)
    search.marks = cython.cast(cython.p_uchar, address(marks))
    with cython.nogil:
        set_out(search)
        flood(search, plan.roomy, PY_SSIZE_T_MAX, cython.NULL)
    give_back(workspace, grid)
    return (marks & cython.cast(cython.int, REACHED)).astype(bool)


def parts(grid: Grid) -> np.ndarray:
    """Return for each cell a number that all the cells joined to it share. No way is one-way."""
    numbers = np.full(grid.shape, -1, np.int32)
    part = cython.cast(cython.p_int, address(numbers))
    workspace = borrow(grid, -1, False)
    search: cython.pointer[Search] = cython.address(workspace.search)
    stack = cython.address(search.first)
    stack.count = 0
    with cython.nogil:
        for seed in range(search.map.cells):
            if part[seed] < 0:
                part[seed] = seed
                append(stack, seed)
            while stack.count:
                cell = pop(stack)
                for direction in range(search.map.moves):
                    neighbour: cython.int = cell + search.map.offsets[direction]
                    if search.exits[cell] >> direction & 1 and part[neighbour] < 0:
                        part[neighbour] = seed
                        append(stack, neighbour)
                spend(search, 4)
    give_back(workspace, grid)
    return numbers


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _step_off(search: cython.pointer[Search]) -> cython.void:
    """Give each avoided cell the value and direction of its best neighbour that is not avoided."""
    map, marks, dist = search.map, search.marks, search.dist
    ways = map.exits if search.backwards else map.entries
    for i in range(search.avoid_count):
        cell = search.avoid[i]
        if marks[cell] != BLOCKED:
            continue
        dist[cell] = INFINITY
        for direction in range(map.moves):
            neighbour: cython.int = cell + map.offsets[direction]
            if not ways[cell] >> direction & 1 or marks[neighbour] & BLOCKED:
                continue
            price = map.cost[neighbour if search.backwards else cell] if map.cost else map.cheapest
            value = dist[neighbour] + price * length_of(direction)
            if value < dist[cell] and value <= search.limit:
                dist[cell] = value
                marks[cell] = BLOCKED | REACHED | direction ^ 1
