"""Recording a search."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.search.choose import JPS, plan_trace
from cython.cimports.clew._kernels.search.paths import as_answer, cost_of
from cython.cimports.clew._kernels.search.query import Cells, cells_of
from cython.cimports.clew._kernels.search.recording import Recording
from cython.cimports.clew._kernels.search.run import run
from cython.cimports.clew._kernels.search.state import Search
from cython.cimports.clew._kernels.search.workspace import borrow, give_back
from cython.cimports.clew._kernels.support.lists import Ints, append
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy, memset


def record(grid: Grid, start: np.ndarray, goals: np.ndarray, method: int, order: bytes) -> tuple:
    """Return the trail, the cells added, their offsets, keys and costs, and the route or None."""
    plan = plan_trace(grid, method)
    plan.order = order
    workspace = borrow(grid, plan.marks, plan.distances)
    search: cython.pointer[Search] = cython.address(workspace.search)
    search.query.sources, search.query.goals = cells_of(start), cells_of(goals)
    notes = cython.declare(Recording)
    memset(cython.address(notes), 0, cython.sizeof(Recording))
    best: cython.int
    if method == JPS and len(goals) > 1:
        # Jumps look out for one goal, so find the best one first.
        with cython.nogil:
            best = run(search, cython.address(plan))
        best = best if best >= 0 else search.query.goals.items[0]
        search.query.goals = Cells(cython.address(best), 1)
    search.recording = cython.address(notes)
    try:
        with cython.nogil:
            found = run(search, cython.address(plan))
            append(cython.address(notes.offsets), notes.added.count)
        offsets = _copy(notes.offsets.items, notes.offsets.count, np.int32)
        keys = costs = answer = None
        if plan.distances:
            keys = _copy(notes.keys.items, notes.keys.count, np.float64)
            costs = _copy(notes.costs.items, notes.costs.count, np.float64)
        if found >= 0:
            cost = cost_of(search.map, start[0], cython.address(search.path))
            answer = as_answer(search.map, start[0], cython.address(search.path), cost)
        trail, added = _cells(notes.trail, grid.map.columns), _cells(notes.added, grid.map.columns)
    finally:
        free(notes.trail.items)
        free(notes.offsets.items)
        free(notes.added.items)
        free(notes.keys.items)
        free(notes.costs.items)
    give_back(workspace, grid)
    return trail, added, offsets, keys, costs, answer


@cython.cfunc
def _copy(items: cython.p_void, count: cython.Py_ssize_t, dtype: object) -> object:
    array = np.empty(count, dtype)
    if count:
        memcpy(address(array), items, array.nbytes)
    return array


@cython.cfunc
def _cells(numbers: Ints, columns: cython.int) -> object:
    cells = np.empty((numbers.count, 2), np.int32)
    out = cython.cast(cython.p_int, address(cells))
    for i in range(numbers.count):
        out[2 * i] = numbers.items[i] // columns
        out[2 * i + 1] = numbers.items[i] % columns
    return cells
