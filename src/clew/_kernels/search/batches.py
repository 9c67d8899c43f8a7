"""Many queries in one call, so that threads rarely need the GIL."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.index.hierarchy import Prepared
from cython.cimports.clew._kernels.search.answer import cost_of, forwards
from cython.cimports.clew._kernels.search.plan import LOOK_UP, run, usual_plan
from cython.cimports.clew._kernels.search.state import Search, spend
from cython.cimports.clew._kernels.search.workspace import borrow, give_back
from cython.cimports.clew._kernels.support.lists import Bytes, reserve_bytes
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy


def routes(
    grid: Grid,
    prepared: Prepared | None,
    starts: np.ndarray,
    goals: np.ndarray,
    cancelled: bytearray,
) -> list[tuple[tuple[int, int], bytes, float] | None]:
    """Return the start, moves and cost of each route. Setting `cancelled[0]` stops the work."""
    sources: cython.int[::1] = starts
    targets: cython.int[::1] = goals
    steps: cython.int[::1] = np.full(len(starts), -1, np.int32)
    costs: cython.double[::1] = np.empty(len(starts))
    plan = usual_plan(grid, prepared)
    workspace = borrow(grid, -(plan.kernel == LOOK_UP), plan.weighs)
    search: cython.pointer[Search] = cython.address(workspace.search)
    search.source_count = search.goal_count = 1
    search.cancelled = cython.cast(cython.p_uchar, address(cancelled))
    back, moves = cython.address(search.back), Bytes(cython.NULL, 0, 0)
    answers = [None] * len(starts)
    try:
        with cython.nogil:
            for i in range(sources.shape[0]):
                search.sources = cython.address(sources[i])
                search.goals = cython.address(targets[i])
                spend(search, 16)
                if run(search, cython.address(plan)) >= 0:
                    reserve_bytes(cython.address(moves), back.count + 1)
                    if back.count:
                        memcpy(moves.items + moves.count, back.items, back.count)
                    moves.count += back.count
                    steps[i] = back.count
                    costs[i] = cost_of(search.map, sources[i], back.items, back.count)
        route = moves.items
        for i in range(sources.shape[0]):
            if steps[i] >= 0:
                start = sources[i] // grid.map.columns, sources[i] % grid.map.columns
                answers[i] = start, forwards(route, steps[i]), costs[i]
                route += steps[i]
    finally:
        free(moves.items)
    give_back(workspace, grid)
    return answers


def lengths(
    grid: Grid, prepared: Prepared | None, starts: np.ndarray, goals: np.ndarray
) -> tuple[np.ndarray, int]:
    """Return the length of each route, or infinity, and the steps of work that it all took."""
    sources: cython.int[::1] = starts
    targets: cython.int[::1] = goals
    found = np.full(len(starts), np.inf)
    out: cython.double[::1] = found
    plan = usual_plan(grid, prepared)
    workspace = borrow(grid, -(plan.kernel == LOOK_UP), plan.weighs)
    search: cython.pointer[Search] = cython.address(workspace.search)
    search.source_count = search.goal_count = 1
    with cython.nogil:
        for i in range(sources.shape[0]):
            search.sources, search.goals = cython.address(sources[i]), cython.address(targets[i])
            plan.length = cython.address(out[i])
            if run(search, cython.address(plan)) >= 0 and plan.kernel != LOOK_UP:
                out[i] = cost_of(search.map, sources[i], search.back.items, search.back.count)
            spend(search, 16)
    spent = search.spent
    give_back(workspace, grid)
    return found, spent
