"""The textbook search: expand a cell, add its neighbours to the frontier, repeat.

With a stack, a cell is added whenever it has not been expanded yet, so it can wait there several
times. The first cell to add it is its earliest neighbour in the trail, and following those back
from the goal is the route without its detours.
"""

import cython
from cython.cimports.clew._kernels.grid.directions import LINK
from cython.cimports.clew._kernels.grid.steps import Arcs, arcs_of, neighbour, next_arc
from cython.cimports.clew._kernels.search.labels import (
    AVOIDED,
    EXPANDED,
    GOAL,
    REACHED,
    entry_by,
    touch,
)
from cython.cimports.clew._kernels.search.paths import follow_marks
from cython.cimports.clew._kernels.search.recording import note_added, note_expanded
from cython.cimports.clew._kernels.search.state import NO_ROUTE, Plan, Search, count_work
from cython.cimports.clew._kernels.search.workspace import begin
from cython.cimports.clew._kernels.support.lists import append, pop


def depth_first(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    return _search(search, False, plan.order)


def breadth_first(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    return _search(search, True, plan.order)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _search(
    search: cython.pointer[Search], queue: cython.bint, order: cython.p_const_uchar
) -> cython.int:
    """Search with a stack or a queue, adding neighbours in the given order and then links."""
    begin(search)
    marks, frontier = search.labels.marks, cython.address(search.scratch.ints[0])
    frontier.count = 0
    head: cython.Py_ssize_t = 0
    closed: cython.int = AVOIDED | (REACHED if queue else EXPANDED)
    cell: cython.int = search.query.sources.items[0]
    while True:
        note_expanded(search.recording, cell)
        if marks[cell] & GOAL:
            return follow_marks(
                search.map, cython.address(search.labels), cell, cython.address(search.path)
            )
        marks[cell] |= EXPANDED
        arcs: Arcs = arcs_of(search.map, cell, False)
        for i in range(search.map.moves):
            if arcs.ways >> order[i] & 1:
                onward = neighbour(search.map, cell, order[i])
                if not marks[onward] & closed:
                    _add(search, onward, order[i])
        arcs.ways = 0
        while next_arc(cython.address(arcs)):
            if not marks[arcs.cell] & closed:
                new: cython.bint = not marks[arcs.cell] & REACHED
                _add(
                    search,
                    arcs.cell,
                    entry_by(cython.address(search.labels), cython.address(arcs)) if new else LINK,
                )
        if head == frontier.count:
            return NO_ROUTE
        cell = frontier.items[head] if queue else pop(frontier)
        head += queue
        count_work(search, 4)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _add(search: cython.pointer[Search], cell: cython.int, entry: cython.int) -> cython.int:
    labels = cython.address(search.labels)
    if not labels.marks[cell] & REACHED:
        labels.marks[cell] |= REACHED | entry
        touch(labels, cython.address(cell), 1)
    append(cython.address(search.scratch.ints[0]), cell)
    return note_added(search.recording, cell)
