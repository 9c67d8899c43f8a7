"""Many queries in one call, so that threads rarely need the GIL."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.search.choose import AUTO, Planned, plan_route
from cython.cimports.clew._kernels.search.path import Path
from cython.cimports.clew._kernels.search.paths import as_answer, cost_of
from cython.cimports.clew._kernels.search.query import Cells
from cython.cimports.clew._kernels.search.run import run
from cython.cimports.clew._kernels.search.state import Plan, Search, count_work
from cython.cimports.clew._kernels.search.workspace import borrow, give_back
from cython.cimports.clew._kernels.support.lists import Bytes, Ints, append, reserve_bytes
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy


def routes(
    grid: Grid,
    prepared: Planned | None,
    starts: np.ndarray,
    goals: np.ndarray,
    cancelled: bytearray,
) -> list[tuple | None]:
    """Return the first arguments of each `Route`. Setting `cancelled[0]` stops the work."""
    sources: cython.int[::1] = starts
    targets: cython.int[::1] = goals
    sizes: cython.int[:, ::1] = np.full((len(starts), 2), -1, np.int32)
    costs: cython.double[::1] = np.empty(len(starts))
    plan = plan_route(grid, AUTO, 1) if prepared is None else prepared.plan
    workspace = borrow(grid, plan.marks, plan.distances)
    search: cython.pointer[Search] = cython.address(workspace.search)
    search.cancelled = cython.cast(cython.p_uchar, address(cancelled))
    path, kept = (
        cython.address(search.path),
        Path(Bytes(cython.NULL, 0, 0), Ints(cython.NULL, 0, 0)),
    )
    answers = [None] * len(starts)
    try:
        with cython.nogil:
            for i in range(sources.shape[0]):
                if _ask(
                    search,
                    cython.address(plan),
                    cython.address(sources[i]),
                    cython.address(targets[i]),
                ):
                    _keep(cython.address(kept), path)
                    sizes[i, 0], sizes[i, 1] = path.moves.count, path.landings.count
                    costs[i] = cost_of(search.map, sources[i], path)
        each = kept
        for i in range(sources.shape[0]):
            if sizes[i, 0] >= 0:
                each.moves.count, each.landings.count = sizes[i, 0], sizes[i, 1]
                answers[i] = as_answer(search.map, sources[i], cython.address(each), costs[i])
                each.moves.items += sizes[i, 0]
                if sizes[i, 1]:
                    each.landings.items += sizes[i, 1]
    finally:
        free(kept.moves.items)
        free(kept.landings.items)
    give_back(workspace, grid)
    return answers


def lengths(
    grid: Grid,
    prepared: Planned | None,
    starts: np.ndarray,
    goals: np.ndarray,
    cancelled: bytearray | None = None,
) -> tuple[np.ndarray, int]:
    """Return the cost of each route, or infinity, and the work that it all took."""
    sources: cython.int[::1] = starts
    targets: cython.int[::1] = goals
    found = np.full(len(starts), np.inf)
    out: cython.double[::1] = found
    plan = plan_route(grid, AUTO, 1) if prepared is None else prepared.plan
    workspace = borrow(grid, plan.marks, plan.distances)
    search: cython.pointer[Search] = cython.address(workspace.search)
    if cancelled is not None:
        search.cancelled = cython.cast(cython.p_uchar, address(cancelled))
    with cython.nogil:
        for i in range(sources.shape[0]):
            plan.length = cython.address(out[i])
            if (
                _ask(
                    search,
                    cython.address(plan),
                    cython.address(sources[i]),
                    cython.address(targets[i]),
                )
                and not plan.hierarchy
            ):
                out[i] = cost_of(search.map, sources[i], cython.address(search.path))
    work = search.work
    give_back(workspace, grid)
    return found, work


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _ask(
    search: cython.pointer[Search],
    plan: cython.pointer[Plan],
    start: cython.p_int,
    goal: cython.p_int,
) -> cython.int:
    search.query.sources, search.query.goals = Cells(start, 1), Cells(goal, 1)
    count_work(search, 16)
    return run(search, plan) >= 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _keep(kept: cython.pointer[Path], path: cython.pointer[Path]) -> cython.int:
    reserve_bytes(cython.address(kept.moves), path.moves.count + 1)
    if path.moves.count:
        memcpy(kept.moves.items + kept.moves.count, path.moves.items, path.moves.count)
    kept.moves.count += path.moves.count
    for i in range(path.landings.count):
        append(cython.address(kept.landings), path.landings.items[i])
    return 0
