"""Running a plan: its kernels in turn, until one does not give up."""

import cython
from cython.cimports.clew._kernels.search.path import clear_path
from cython.cimports.clew._kernels.search.query import Cells
from cython.cimports.clew._kernels.search.state import GAVE_UP, NO_ROUTE, Plan, Search
from cython.cimports.clew._kernels.search.workspace import clean
from cython.cimports.clew._kernels.support.lists import append
from cython.cimports.cpython.pyport import PY_SSIZE_T_MAX
from cython.cimports.libc.math import INFINITY


def run(search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]) -> cython.int:
    """Return the goal reached, with the route to it in `search.path`, or another outcome."""
    query, labels = cython.address(search.query), cython.address(search.labels)
    if plan.components and (
        plan.components[query.sources.items[0]] != plan.components[query.goals.items[0]]
    ):
        return NO_ROUTE
    for i in range(query.avoid.count if query.goals.count == 1 else 0):
        if query.avoid.items[i] == query.goals.items[0]:
            return NO_ROUTE
    doubtful: cython.bint = plan.flexible and not plan.components and not search.recording
    found: cython.int = GAVE_UP
    resumed: cython.bint = False
    for i in range(plan.count):
        clear_path(cython.address(search.path))
        labels.touched.count = labels.worth_listing = 0
        search.doubts_from = search.work if doubtful else PY_SSIZE_T_MAX
        found = plan.kernels[i](search, plan)
        clean(search)
        if found != GAVE_UP or i + 1 == plan.count:
            break
        if labels.kept and (labels.touched.count or labels.worth_listing):
            resumed = _resume(search)
    if resumed:
        labels.worth_listing = -1  # The list no longer has all that was touched.
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _resume(search: cython.pointer[Search]) -> cython.int:
    """A field keeps what it has found, so the next kernel goes on from every cell reached."""
    reached, dist = cython.address(search.scratch.ints[2]), search.labels.dist
    reached.count = 0
    for cell in range(search.map.cells):
        if -INFINITY < dist[cell] < INFINITY:
            append(reached, cell)
            search.query.base = min(search.query.base, dist[cell])
    search.query.sources, search.query.resumed = Cells(reached.items, reached.count), True
    return True
