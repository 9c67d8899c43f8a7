"""Recording a search."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.search.answer import cost_of, forwards
from cython.cimports.clew._kernels.search.plan import JUMPS, plan_for, run
from cython.cimports.clew._kernels.search.state import Search, pose
from cython.cimports.clew._kernels.search.workspace import borrow
from cython.cimports.clew._kernels.support.lists import Ints, append
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.string import memcpy


def record(
    grid: Grid, start: np.ndarray, goals: np.ndarray, method: int, order: bytes
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray | None, tuple[bytes, float] | None]:
    """Return the trail, the cells added, their offsets and keys, and the route's moves and cost."""
    plan = plan_for(grid, method, len(goals), True)
    plan.order = order
    # This workspace is not given back, as it has grown by the size of the trace.
    workspace = borrow(grid, 0, plan.weighs)
    search: cython.pointer[Search] = cython.address(workspace.search)
    pose(search, start, goals, goals[:0])
    best: cython.int
    with cython.nogil:
        if plan.kernel == JUMPS and search.goal_count > 1:
            # Jumps look out for one goal, so find the best one first.
            best = run(search, cython.address(plan))
            search.goals = cython.address(best) if best >= 0 else search.goals
            search.goal_count = 1
        search.recording = True
        found = run(search, cython.address(plan))
        append(cython.address(search.offsets), search.added.count)
    offsets = np.empty(search.offsets.count, np.int32)
    memcpy(address(offsets), search.offsets.items, offsets.nbytes)
    keys = np.empty(search.keys.count) if plan.weighs else None
    if search.keys.count:
        memcpy(address(keys), search.keys.items, keys.nbytes)
    answer = None
    if found >= 0:
        back, count = search.back.items, search.back.count
        answer = forwards(back, count), cost_of(search.map, search.sources[0], back, count)
    columns = grid.map.columns
    return _cells(search.trail, columns), _cells(search.added, columns), offsets, keys, answer


@cython.cfunc
def _cells(numbers: Ints, columns: cython.int) -> object:
    cells = np.empty((numbers.count, 2), np.int32)
    out = cython.cast(cython.p_int, address(cells))
    for i in range(numbers.count):
        out[2 * i] = numbers.items[i] // columns
        out[2 * i + 1] = numbers.items[i] % columns
    return cells
