"""Spreading from some cells to all the others."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.map import steps_are_equal
from cython.cimports.clew._kernels.grid.steps import Arcs, arcs_of, next_arc
from cython.cimports.clew._kernels.grid.terrain import sample
from cython.cimports.clew._kernels.search.choose import plan_field, plan_near
from cython.cimports.clew._kernels.search.query import Cells, Query, cells_of
from cython.cimports.clew._kernels.search.run import run
from cython.cimports.clew._kernels.search.state import GAVE_UP, Search
from cython.cimports.clew._kernels.search.workspace import borrow, fill, give_back
from cython.cimports.clew._kernels.support.lists import append_double
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.math import INFINITY

# A field that needs more than this much work for each cell of the maze is laid out whole.
_NEAR_WORK = cython.declare(cython.const[cython.double], 0.125)


def field(
    grid: Grid,
    sources: np.ndarray,
    initial: np.ndarray | None,
    avoid: np.ndarray,
    backwards: bool,
    limit: float,
    workers: int = 1,
    cancelled: bytearray | None = None,
) -> np.ndarray:
    """Return the cost between each cell and the sources, which are not among those to avoid."""
    plan = plan_field(grid, initial is not None, workers)
    values = _unreached(grid, workers) if initial is None else initial.copy()
    workspace = borrow(grid, plan.marks, 0)
    search: cython.pointer[Search] = cython.address(workspace.search)
    search.query = _query(sources, initial, avoid, backwards, limit)
    search.labels.dist, search.labels.kept = cython.cast(cython.p_double, address(values)), True
    if cancelled is not None:
        search.cancelled = cython.cast(cython.p_uchar, address(cancelled))
    with cython.nogil:
        run(search, cython.address(plan))
        step_off(search)
    give_back(workspace, grid)
    return values


def field_work(grid: Grid) -> int:
    """Return about the work of a whole field. By delta-stepping it is five times as much."""
    sample(cython.address(grid.map))
    return grid.map.cells * (
        1 if grid.map.terrain.open or steps_are_equal(cython.address(grid.map)) else 5
    )


def _unreached(grid: Grid, workers: int) -> np.ndarray:
    values = np.empty(grid.shape)

    def fill_share(worker: int) -> None:
        first: cython.Py_ssize_t = values.size * worker // workers
        count: cython.Py_ssize_t = values.size * (worker + 1) // workers - first
        dist = cython.cast(cython.p_double, address(values))
        with cython.nogil:
            fill(dist + first, count)

    if workers == 1:
        fill_share(0)
    else:
        from clew._kernels.support.threads import in_threads

        in_threads(fill_share, workers, lambda: None)
    return values


def near_field(
    grid: Grid, sources: np.ndarray, avoid: np.ndarray, backwards: bool, limit: float
) -> tuple[np.ndarray, np.ndarray] | None:
    """Return the cells within the limit, in order, and their values; or None if they are many."""
    plan = plan_near(grid, cython.cast(cython.Py_ssize_t, _NEAR_WORK * grid.map.cells))
    workspace = borrow(grid, plan.marks, plan.distances)
    search: cython.pointer[Search] = cython.address(workspace.search)
    search.query = _query(sources, None, avoid, backwards, limit)
    labels = cython.address(search.labels)
    labels.kept = True
    with cython.nogil:
        found = run(search, cython.address(plan))
        step_off(search)
    if labels.worth_listing < 0:
        with cython.nogil:
            fill(labels.dist, search.map.cells)
        give_back(workspace, grid)
        return None
    cells = np.empty(labels.touched.count, np.int32)
    numbers = cython.cast(cython.p_int, address(cells))
    for i in range(labels.touched.count):
        numbers[i] = labels.touched.items[i]
    cells.sort()
    values = np.empty(labels.touched.count)
    out = cython.cast(cython.p_double, address(values))
    count: cython.Py_ssize_t = 0
    for i in range(labels.touched.count):
        numbers[count], out[count] = numbers[i], labels.dist[numbers[i]]
        labels.dist[numbers[count]] = INFINITY
        count += out[count] < INFINITY
    give_back(workspace, grid)
    return None if found == GAVE_UP else (cells[:count], values[:count])


@cython.cfunc
def _query(
    sources: object, initial: object, avoid: object, backwards: cython.bint, limit: cython.double
) -> Query:
    resumed: cython.bint = initial is not None
    base: cython.double = initial.min() if resumed else 0
    nowhere = Cells(cython.NULL, 0)
    return Query(cells_of(sources), nowhere, cells_of(avoid), backwards, resumed, base, limit)


def step_off(search: cython.pointer[Search]) -> cython.int:
    """Give each avoided cell the value of its best neighbour that is not avoided."""
    query, dist, values = (
        cython.address(search.query),
        search.labels.dist,
        cython.address(search.scratch.doubles),
    )
    values.count = 0
    for i in range(query.avoid.count):
        least: cython.double = INFINITY
        arcs: Arcs = arcs_of(search.map, query.avoid.items[i], not query.backwards)
        while next_arc(cython.address(arcs)):
            if dist[arcs.cell] > -INFINITY:
                least = min(least, dist[arcs.cell] + arcs.price)
        append_double(values, least if least <= query.limit else INFINITY)
    for i in range(query.avoid.count):
        dist[query.avoid.items[i]] = values.items[i]
    return 0
