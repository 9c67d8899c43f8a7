"""Repairing a field after an edit (Ramalingam and Reps, 1996).

First, each value that no neighbour explains any longer is withdrawn, which may leave others
unexplained. Then each cell that was looked at takes the best that its neighbours offer, and the
search goes on from those that gained.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.map import Box, row_of
from cython.cimports.clew._kernels.grid.steps import Arcs, arcs_of, first_link, next_arc
from cython.cimports.clew._kernels.search.choose import plan_field
from cython.cimports.clew._kernels.search.fields import step_off
from cython.cimports.clew._kernels.search.labels import AVOIDED, ENTRY, EXPANDED, GOAL, touch
from cython.cimports.clew._kernels.search.query import Cells, Query, cells_of
from cython.cimports.clew._kernels.search.run import run
from cython.cimports.clew._kernels.search.state import Search, count_work
from cython.cimports.clew._kernels.search.workspace import begin, borrow, clean, give_back
from cython.cimports.clew._kernels.support.lists import Ints, append, pop
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.math import INFINITY

# Looking at one cell in this many takes a third as long as a new field, so past that it gives up.
_CELLS_A_LOOK = cython.declare(cython.const[cython.int], 24)
# Any field may look at this many.
_FREE_LOOKS = cython.declare(cython.const[cython.int], 256)
# Two marks that a field has no other use for.
_WAITING = cython.declare(cython.int, EXPANDED)
_LISTED = cython.declare(cython.int, GOAL)

Repair = cython.struct(
    search=cython.pointer[Search],
    initial=cython.p_double,
    waiting=cython.pointer[Ints],
    listed=cython.pointer[Ints],
)


def repair(
    grid: Grid,
    values: np.ndarray,
    sources: np.ndarray,
    initial: np.ndarray | None,
    avoid: np.ndarray,
    backwards: bool,
    limit: float,
    edited: np.ndarray,
) -> tuple[int, int, int, int] | None:
    """Repair the values, and return a box round all that changed; or spoil them and return None."""
    plan = plan_field(grid, True, 1)
    workspace = borrow(grid, plan.marks, 0)
    search: cython.pointer[Search] = cython.address(workspace.search)
    labels, nowhere = cython.address(search.labels), Cells(cython.NULL, 0)
    search.query = Query(cells_of(sources), nowhere, cells_of(avoid), backwards, True, 0, limit)
    labels.dist, labels.kept = cython.cast(cython.p_double, address(values)), True
    state = Repair(
        search,
        cython.NULL,
        cython.address(search.scratch.ints[0]),
        cython.address(search.scratch.ints[2]),
    )
    if initial is not None:
        state.initial = cython.cast(cython.p_double, address(initial))
    changed = cells_of(edited)
    size: cython.int = grid.movement.size
    box = Box(grid.map.rows, -1, grid.map.columns, -1)
    with cython.nogil:
        begin(search)
        withdrawn = _withdraw(cython.address(state), changed, size)
        if withdrawn:
            _enclose(search, state.listed, cython.address(box))
            _seed(cython.address(state))
        clean(search)
        if withdrawn:
            run(search, cython.address(plan))
            _enclose(search, cython.address(labels.touched), cython.address(box))
            step_off(search)
    if labels.worth_listing < 0:
        box = Box(0, grid.map.rows - 1, 0, grid.map.columns - 1)
    give_back(workspace, grid)
    return (box.top, box.bottom, box.left, box.right) if withdrawn else None


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _withdraw(state: cython.pointer[Repair], edited: Cells, size: cython.int) -> cython.int:
    """Make each value that has lost its support infinite. Say whether that was done in time."""
    search = state.search
    map, marks, dist = search.map, search.labels.marks, search.labels.dist
    most = _FREE_LOOKS + map.cells // _CELLS_A_LOOK
    state.waiting.count = state.listed.count = 0
    for i in range(edited.count):
        _suspect_round(state, edited.items[i], size)
        if state.listed.count > most:
            return False
    while state.waiting.count and state.listed.count <= most:
        cell = pop(state.waiting)
        marks[cell] &= ~_WAITING
        count_work(search, 8)
        value = dist[cell]
        if value == INFINITY or _best_offer(state, cell, value) <= value:
            continue
        dist[cell] = INFINITY
        arcs: Arcs = arcs_of(map, cell, search.query.backwards)
        while next_arc(cython.address(arcs)):
            if value + arcs.price <= dist[arcs.cell] < INFINITY:
                _suspect(state, arcs.cell)
    return not state.waiting.count


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _suspect_round(state: cython.pointer[Repair], cell: cython.int, size: cython.int) -> cython.int:
    """Look at each cell whose steps an edit of this one may have changed."""
    map, backwards = state.search.map, state.search.query.backwards
    for row in range(row_of(map, cell) - size, row_of(map, cell) + 2):
        for column in range(cell % map.columns - size, cell % map.columns + 2):
            if (map.wraps_rows or 0 <= row < map.rows) and (
                map.wraps_columns or 0 <= column < map.columns
            ):
                near: cython.int = (row + map.rows) % map.rows * map.columns + (
                    column + map.columns
                ) % map.columns
                _suspect(state, near)
                # A wide agent may no longer fit where a link begins.
                for i in range(
                    first_link(map, near, backwards), first_link(map, near + 1, backwards)
                ):
                    _suspect(state, map.links[backwards][i].far)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _suspect(state: cython.pointer[Repair], cell: cython.int) -> cython.int:
    labels = cython.address(state.search.labels)
    mark: cython.int = labels.marks[cell]
    if not mark & _LISTED:
        append(state.listed, cell)
        touch(labels, cython.address(cell), 1)
    if not mark & (_WAITING | AVOIDED):
        append(state.waiting, cell)
    labels.marks[cell] = mark | _LISTED | _WAITING
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _best_offer(
    state: cython.pointer[Repair], cell: cython.int, above: cython.double
) -> cython.double:
    """Return the least that a cell can have, as a source or from a neighbour below some value."""
    search = state.search
    dist = search.labels.dist
    best: cython.double = INFINITY
    if search.labels.marks[cell] & ENTRY:
        best = state.initial[cell] if state.initial else 0
    arcs: Arcs = arcs_of(search.map, cell, not search.query.backwards)
    while next_arc(cython.address(arcs)):
        if -INFINITY < dist[arcs.cell] < above:
            best = min(best, dist[arcs.cell] + arcs.price)
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _seed(state: cython.pointer[Repair]) -> cython.int:
    """Make the listed cells that can be improved the sources of the search."""
    query, dist, listed = cython.address(state.search.query), state.search.labels.dist, state.listed
    count: cython.Py_ssize_t = 0
    query.base = INFINITY
    for i in range(listed.count):
        cell = listed.items[i]
        best = _best_offer(state, cell, INFINITY)
        if best < dist[cell] and best <= query.limit:
            dist[cell], listed.items[count], query.base = best, cell, min(query.base, best)
            count += 1
    query.sources, query.base = Cells(listed.items, count), query.base if count else 0
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _enclose(
    search: cython.pointer[Search], cells: cython.pointer[Ints], box: cython.pointer[Box]
) -> cython.void:
    for i in range(cells.count):
        row = row_of(search.map, cells.items[i])
        column: cython.int = cells.items[i] - row * search.map.columns
        box.top, box.bottom = min(box.top, row), max(box.bottom, row)
        box.left, box.right = min(box.left, column), max(box.right, column)
