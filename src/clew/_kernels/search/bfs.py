"""Breadth-first search. Cells leave the queue in order of their number of steps."""

import cython
from cython.cimports.clew._kernels.grid.steps import GOAL, HEADING, REACHED, SOURCE
from cython.cimports.clew._kernels.search.state import (
    GAVE_UP,
    NO_ROUTE,
    Search,
    reach,
    spend,
    touch,
)
from cython.cimports.clew._kernels.support.lists import Ints, append, reserve
from cython.cimports.clew._kernels.support.machine import lowest_bit, prefetch
from cython.cimports.libc.string import memmove


def flood(
    search: cython.pointer[Search],
    roomy: cython.bint,
    budget: cython.Py_ssize_t,
    values: cython.p_double,
) -> cython.int:
    """Spread from the sources, taking at most `budget` cells, and write any `values` on the way."""
    queue = cython.address(search.first)
    queue.count = 0
    for i in range(search.source_count):
        append(queue, search.sources[i])
    head: cython.Py_ssize_t = 0
    level_end = queue.count
    value: cython.double = 0
    found: cython.int = NO_ROUTE
    while found == NO_ROUTE and head < queue.count:
        if not budget:
            found = GAVE_UP
            break
        stint = min(budget, 2048)
        if values:
            if head == level_end:
                level_end = queue.count
                value += search.map.cheapest
            stint = min(stint, level_end - head)
            for i in range(head, head + stint):
                values[queue.items[i]] = value
            if value + search.map.cheapest > search.limit:
                head += stint
                continue
        reserve(queue, 8 * stint)
        if roomy:
            found = _rooms(search, queue, head, head + stint)
        else:
            found = _corridors(search, queue, head, head + stint)
        head = min(head + stint, queue.count)
        budget -= stint
        spend(search, stint)
        # Drop the cells that are done with, so that the queue stays in cache.
        if head >= 2048 and 2 * head >= queue.count:
            touch(search, queue.items, head)
            queue.count -= head
            level_end -= head
            memmove(queue.items, queue.items + head, queue.count * cython.sizeof(cython.int))
            head = 0
    touch(search, queue.items, queue.count)
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _corridors(
    search: cython.pointer[Search],
    queue: cython.pointer[Ints],
    head: cython.Py_ssize_t,
    stop: cython.Py_ssize_t,
) -> cython.int:
    """Take cells one exit at a time. In a corridor there is one, and the branch is foreseen."""
    marks, exits, cells, tail = search.marks, search.exits, queue.items, queue.count
    offsets: cython.p_const_int = search.map.offsets
    found: cython.int = NO_ROUTE
    while head < tail and head < stop:
        cell = cells[head]
        head += 1
        mark: cython.int = marks[cell]
        ways: cython.int = exits[cell]
        if not mark & (GOAL | SOURCE):
            ways &= ~(1 << (mark & HEADING ^ 1))
        elif mark & GOAL:
            found = cell
            break
        while ways:
            direction = lowest_bit(ways)
            ways &= ways - 1
            neighbour: cython.int = cell + offsets[direction]
            mark = marks[neighbour]
            if not mark & ~GOAL:
                marks[neighbour] = mark | REACHED | direction
                cells[tail] = neighbour
                tail += 1
    queue.count = tail
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rooms(
    search: cython.pointer[Search],
    queue: cython.pointer[Ints],
    head: cython.Py_ssize_t,
    stop: cython.Py_ssize_t,
) -> cython.int:
    """Take cells four exits at a time. In the open, no branch on them could be foreseen."""
    marks, exits, cells, tail = search.marks, search.exits, queue.items, queue.count
    columns = search.map.columns
    found: cython.int = NO_ROUTE
    while head < tail and head < stop:
        soon: cython.Py_ssize_t = cells[min(head + 12, tail - 1)]
        prefetch(exits + soon)
        prefetch(marks + soon - columns)
        prefetch(marks + soon)
        prefetch(marks + soon + columns)
        cell = cells[head]
        head += 1
        if marks[cell] & GOAL:
            found = cell
            break
        ways: cython.int = exits[cell]
        tail = reach(marks, cell, ways, 0, -columns, cells, tail)
        tail = reach(marks, cell, ways, 1, columns, cells, tail)
        tail = reach(marks, cell, ways, 2, -1, cells, tail)
        tail = reach(marks, cell, ways, 3, 1, cells, tail)
        if ways >> 4:
            for direction in range(4, 8):
                offset = search.map.offsets[direction]
                tail = reach(marks, cell, ways, direction, offset, cells, tail)
    queue.count = tail
    return found
