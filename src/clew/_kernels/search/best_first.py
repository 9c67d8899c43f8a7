"""Dijkstra (1959), A* (Hart, Nilsson and Raphael, 1968) and greedy search, one cell at a time.

They differ only in the key: the cost so far, the heuristic, or their sum. Cells whose key ties with
the last one expanded skip the heap for a stack, so the search runs straight across open ground.
"""

import cython
from cython.cimports.clew._kernels.grid.steps import Arcs, arcs_of, cost_at, next_arc, rounding
from cython.cimports.clew._kernels.search.labels import (
    AVOIDED,
    EXPANDED,
    GOAL,
    REACHED,
    entry_by,
    touch,
)
from cython.cimports.clew._kernels.search.paths import follow_marks
from cython.cimports.clew._kernels.search.recording import note_expanded, note_queued
from cython.cimports.clew._kernels.search.state import (
    GAVE_UP,
    NO_ROUTE,
    Plan,
    Search,
    count_work,
    remaining,
)
from cython.cimports.clew._kernels.search.workspace import begin
from cython.cimports.clew._kernels.support.heap import heap_pop, heap_push
from cython.cimports.clew._kernels.support.lists import append, pop

# A brief search may expand this many cells, and two more for each step that it has got nearer.
_BRIEF = cython.declare(cython.const[cython.int], 24)


def best_first(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    begin(search)
    return _search(search, plan.paying, plan.guided, False)


def brief_astar(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    """Try A* briefly. Where most cells cost the least, it may run straight to the goal."""
    if cost_at(search.map, search.query.sources.items[0]) > search.map.cheapest:
        return GAVE_UP
    begin(search)
    return _search(search, True, True, True)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _search(
    search: cython.pointer[Search], paying: cython.bint, guided: cython.bint, brief: cython.bint
) -> cython.int:
    """Expand cells by cost so far (`paying`), by heuristic (`guided`) or both."""
    labels = cython.address(search.labels)
    marks, dist = labels.marks, labels.dist
    frontier, ties = cython.address(search.scratch.heaps[0]), cython.address(search.scratch.ints[0])
    frontier.count = ties.count = 0
    cell: cython.int = search.query.sources.items[0]
    whole = remaining(search, cell) if guided else 0.0
    heap_push(frontier, whole, cell)
    step = search.map.cheapest * search.map.shortest
    expanded: cython.Py_ssize_t = 0
    closed: cython.int = AVOIDED | (EXPANDED if paying else REACHED)
    key: cython.double = 0
    while ties.count or frontier.count:
        if ties.count:
            cell = pop(ties)
        else:
            entry = heap_pop(frontier)
            key, cell = entry.key, entry.item
        if marks[cell] & EXPANDED:
            continue
        if key > search.query.limit:
            break
        before = remaining(search, cell) if guided else 0.0
        expanded += 1
        if brief and (expanded - _BRIEF) * step > 2 * (whole - before):
            return GAVE_UP
        count_work(search, 24)
        marks[cell] |= EXPANDED
        note_expanded(search.recording, cell)
        if marks[cell] & GOAL:
            return follow_marks(search.map, labels, cell, cython.address(search.path))
        arcs: Arcs = arcs_of(search.map, cell, False)
        while next_arc(cython.address(arcs)):
            onward: cython.int = arcs.cell
            new = dist[cell] + arcs.price
            if marks[onward] & closed or new >= dist[onward]:
                continue
            dist[onward] = new
            marks[onward] = marks[onward] & GOAL | REACHED | entry_by(labels, cython.address(arcs))
            touch(labels, cython.address(onward), 1)
            after = remaining(search, onward) if guided else 0.0
            rise = arcs.price + (after - before)
            if paying and rise <= rounding(before):
                rise = 0
                append(ties, onward)
            else:
                heap_push(frontier, key + rise if paying else after, onward)
            note_queued(search.recording, onward, key + rise if paying else after, new)
    return NO_ROUTE
