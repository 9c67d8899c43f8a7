"""Finding routes. Cells are given by number. A route is returned as its start, moves and cost."""

from typing import Literal

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid, locate
from cython.cimports.clew._kernels.grid.steps import DONE
from cython.cimports.clew._kernels.index.hierarchy import Prepared
from cython.cimports.clew._kernels.search.answer import cost_of, forwards
from cython.cimports.clew._kernels.search.best_first import best_first
from cython.cimports.clew._kernels.search.plan import (
    LOOK_UP,
    Plan,
    climb,
    plan_for,
    run,
    usual_plan,
)
from cython.cimports.clew._kernels.search.state import Search, pose
from cython.cimports.clew._kernels.search.workspace import (
    Workspace,
    borrow,
    clean,
    give_back,
    set_out,
)
from cython.cimports.cpython.pyport import PY_SSIZE_T_MAX


def direct(
    grid: Grid, prepared: Prepared | None, start: object, goal: object
) -> tuple[tuple[int, int], bytes, float] | Literal[False] | None:
    """Return the start, moves and cost, or False unless both ends are single floor cells."""
    source: cython.int = locate(cython.address(grid.map), start)
    target: cython.int = locate(cython.address(grid.map), goal)
    if source < 0 or target < 0:
        return False
    plan = usual_plan(grid, prepared)
    workspace = borrow(grid, -(plan.kernel == LOOK_UP), plan.weighs)
    search = cython.address(workspace.search)
    search.sources, search.goals = cython.address(source), cython.address(target)
    search.source_count = search.goal_count = 1
    return _answer(grid, workspace, cython.address(plan))


def route(
    grid: Grid, start: np.ndarray, goals: np.ndarray, avoid: np.ndarray, method: int
) -> tuple[tuple[int, int], bytes, float] | None:
    """Return the route from the start to the best of the goals."""
    plan = plan_for(grid, method, len(goals), False)
    workspace = borrow(grid, 0, plan.weighs)
    pose(cython.address(workspace.search), start, goals, avoid)
    return _answer(grid, workspace, cython.address(plan))


@cython.cfunc
def _answer(grid: Grid, workspace: Workspace, plan: cython.pointer[Plan]) -> object:
    search: cython.pointer[Search] = cython.address(workspace.search)
    with cython.nogil:
        found = run(search, plan)
    answer = None
    if found >= 0:
        back, count = search.back.items, search.back.count
        source, columns = search.sources[0], search.map.columns
        cost = cost_of(search.map, source, back, count)
        answer = (source // columns, source % columns), forwards(back, count), cost
    give_back(workspace, grid)
    return answer


def arrivals(
    grid: Grid,
    start: np.ndarray,
    goals: np.ndarray,
    avoid: np.ndarray,
    guided: bool,
    turn_cost: float,
    opening: list[float],
    onward: bool,
) -> list[tuple[bytes, float]]:
    """Return the cheapest route when turns cost, given what it costs to set out on each heading.

    If the route goes `onward`, add those that arrive on other headings for less than a turn more.
    """
    shift: cython.int = 2 if grid.map.moves == 4 else 3
    workspace = borrow(grid, shift, True)
    search: cython.pointer[Search] = cython.address(workspace.search)
    pose(search, start, goals, avoid)
    search.turn_cost = turn_cost
    set_out(search)
    for heading in range(grid.map.moves):
        search.dist[search.sources[0] << shift | heading] = opening[heading]
    aiming: cython.bint = guided
    slack: cython.double = turn_cost if onward else 0.0
    with cython.nogil:
        found = best_first(search, True, aiming, slack, PY_SSIZE_T_MAX)
    routes = []
    for heading in range(grid.map.moves if found >= 0 else 0):
        state: cython.int = found >> shift << shift | heading
        if search.marks[state] & DONE:
            climb(search, state)
            routes.append((forwards(search.back.items, search.back.count), search.dist[state]))
    clean(search)
    give_back(workspace, grid)
    return routes
