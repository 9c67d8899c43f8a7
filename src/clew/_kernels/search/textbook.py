"""The textbook search: take a cell, add its neighbours, repeat.

With a stack, a cell is added whenever it has not been taken yet, so it can wait there several
times. The first cell to add it is its earliest neighbour in the trail, and following those back
from the goal is the route without its detours.
"""

import cython
from cython.cimports.clew._kernels.grid.steps import BLOCKED, DONE, GOAL, REACHED
from cython.cimports.clew._kernels.search.state import NO_ROUTE, Search, note_taken, spend, touch
from cython.cimports.clew._kernels.support.lists import append, pop


def textbook(
    search: cython.pointer[Search], queue: cython.bint, order: cython.p_const_uchar
) -> cython.int:
    """Search depth first, or breadth first with a queue, adding neighbours in the given order."""
    marks = search.marks
    waiting = cython.address(search.first)
    waiting.count = 0
    head: cython.Py_ssize_t = 0
    closed: cython.int = BLOCKED | (REACHED if queue else DONE)
    cell: cython.int = search.sources[0]
    neighbour: cython.int
    while True:
        if search.recording:
            note_taken(search, cell)
        if marks[cell] & GOAL:
            return cell
        marks[cell] |= DONE
        for i in range(search.map.moves):
            direction = order[i]
            neighbour = cell + search.map.offsets[direction]
            if not search.exits[cell] >> direction & 1 or marks[neighbour] & closed:
                continue
            if not marks[neighbour] & REACHED:
                marks[neighbour] |= REACHED | direction
                touch(search, cython.address(neighbour), 1)
            append(waiting, neighbour)
            if search.recording:
                append(cython.address(search.added), neighbour)
        if head == waiting.count:
            return NO_ROUTE
        cell = waiting.items[head] if queue else pop(waiting)
        head += queue
        spend(search, 4)
