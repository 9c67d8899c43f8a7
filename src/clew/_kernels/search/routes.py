"""Finding one route. Cells are given by number, and the answer is the makings of a `Route`."""

from typing import Literal

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid, locate
from cython.cimports.clew._kernels.search.choose import AUTO, BFS, Planned, plan_route
from cython.cimports.clew._kernels.search.labels import REACHED
from cython.cimports.clew._kernels.search.paths import as_answer, cost_of
from cython.cimports.clew._kernels.search.query import Cells, cells_of
from cython.cimports.clew._kernels.search.run import run
from cython.cimports.clew._kernels.search.state import Plan, Search
from cython.cimports.clew._kernels.search.workspace import Workspace, borrow, give_back
from cython.cimports.clew._kernels.support.runtime import address


def direct(
    grid: Grid, prepared: Planned | None, start: object, goal: object
) -> tuple | Literal[False] | None:
    """Return the cheapest route, or False unless both ends are single floor cells."""
    grid.readers += 1
    try:
        return _direct(grid, prepared, start, goal)
    finally:
        grid.readers -= 1


@cython.cfunc
def _direct(grid: Grid, prepared: Planned | None, start: object, goal: object) -> object:
    source: cython.int = locate(cython.address(grid.map), start, True)
    target: cython.int = locate(cython.address(grid.map), goal, True)
    if source < 0 or target < 0:
        return False
    plan = plan_route(grid, AUTO, 1) if prepared is None else prepared.plan
    workspace = borrow(grid, plan.marks, plan.distances)
    query = cython.address(workspace.search.query)
    query.sources, query.goals = Cells(cython.address(source), 1), Cells(cython.address(target), 1)
    return _answer(grid, workspace, cython.address(plan))


def route(
    grid: Grid, start: np.ndarray, goals: np.ndarray, avoid: np.ndarray, limit: float, method: int
) -> tuple | None:
    """Return the route from the start to the best of the goals."""
    plan = plan_route(grid, method, len(goals))
    workspace = borrow(grid, plan.marks, plan.distances)
    query = cython.address(workspace.search.query)
    query.sources, query.goals = cells_of(start), cells_of(goals)
    query.avoid, query.limit = cells_of(avoid), limit
    return _answer(grid, workspace, cython.address(plan))


@cython.cfunc
def _answer(grid: Grid, workspace: Workspace, plan: cython.pointer[Plan]) -> object:
    search: cython.pointer[Search] = cython.address(workspace.search)
    start = search.query.sources.items[0]
    with cython.nogil:
        found = run(search, plan)
    answer = None
    if found >= 0:
        cost = cost_of(search.map, start, cython.address(search.path))
        if cost <= search.query.limit:
            answer = as_answer(search.map, start, cython.address(search.path), cost)
    give_back(workspace, grid)
    return answer


def reachable(grid: Grid, start: np.ndarray, avoid: np.ndarray) -> np.ndarray:
    """Return whether each cell can be reached from the start."""
    plan = plan_route(grid, BFS, 0)
    marks = np.zeros(grid.shape, np.uint8)
    workspace = borrow(grid, 0, 0)
    search: cython.pointer[Search] = cython.address(workspace.search)
    search.query.sources, search.query.avoid = cells_of(start), cells_of(avoid)
    search.labels.marks = cython.cast(cython.p_uchar, address(marks))
    with cython.nogil:
        plan.kernels[0](search, cython.address(plan))
    give_back(workspace, grid)
    return (marks & cython.cast(cython.int, REACHED)).astype(bool)
