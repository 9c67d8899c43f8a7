"""Dijkstra, A* and greedy search, one state at a time. They differ only in the key.

A state is a cell or, when turns cost, a cell and the heading that it was entered on. The mark of
such a state holds the heading before that one. States whose key ties with the last one taken skip
the heap for a stack, so the search runs straight across open ground.
"""

import cython
from cython.cimports.clew._kernels.grid.steps import BLOCKED, DONE, GOAL, REACHED, length_of
from cython.cimports.clew._kernels.search.state import (
    GAVE_UP,
    NO_ROUTE,
    Search,
    estimate,
    note_added,
    note_taken,
    spend,
    touch,
)
from cython.cimports.clew._kernels.support.heap import heap_pop, heap_push
from cython.cimports.clew._kernels.support.lists import append, pop
from cython.cimports.clew._kernels.support.machine import lowest_bit
from cython.cimports.libc.math import INFINITY


def best_first(
    search: cython.pointer[Search],
    paying: cython.bint,
    guided: cython.bint,
    slack: cython.double,
    budget: cython.Py_ssize_t,
) -> cython.int:
    """Take at most `budget` states, by cost so far (`paying`), by estimate (`guided`) or by both.

    After the first goal, go on until every state within `slack` of it has been taken.
    """
    map, marks, dist, shift = search.map, search.marks, search.dist, search.shift
    heap, ties = cython.address(search.heap), cython.address(search.first)
    heap.count = ties.count = 0
    state: cython.int
    for heading in range(1 << shift):
        state = search.sources[0] << shift | heading
        rest = estimate(search, search.sources[0], heading) if guided else 0.0
        heap_push(heap, dist[state] + rest, state)
    found: cython.int = NO_ROUTE
    closed: cython.int = BLOCKED | (DONE if paying else REACHED)
    last: cython.double = INFINITY
    key: cython.double = 0
    while ties.count or heap.count:
        if ties.count:
            state = pop(ties)
        else:
            entry = heap_pop(heap)
            key, state = entry.key, entry.item
        if marks[state] & DONE:
            continue
        if key > last:
            break
        if not budget:
            return GAVE_UP
        budget -= 1
        spend(search, 24)
        marks[state] |= DONE
        cell: cython.int = state >> shift
        facing: cython.int = state - (cell << shift)
        if search.recording:
            note_taken(search, cell)
        if marks[state] & GOAL and found == NO_ROUTE:
            if not slack:
                return state
            found, last = state, key + slack
        left = estimate(search, cell, facing) if guided else 0.0
        ways: cython.int = search.exits[cell]
        while ways:
            direction = lowest_bit(ways)
            ways &= ways - 1
            neighbour: cython.int = cell + map.offsets[direction]
            onward: cython.int = neighbour << shift | (direction if shift else 0)
            step = (map.cost[neighbour] if map.cost else map.cheapest) * length_of(direction)
            step += search.turn_cost if direction != facing else 0
            new = dist[state] + step
            if marks[onward] & closed or (marks[onward] & REACHED and new >= dist[onward]):
                continue
            dist[onward] = new
            marks[onward] = marks[onward] & GOAL | REACHED | (facing if shift else direction)
            touch(search, cython.address(onward), 1)
            rest = estimate(search, neighbour, direction) if guided else 0.0
            rise = step + (rest - left)
            if paying and rise <= 1e-15 * left:  # No more than the rounding of the estimates.
                rise = 0
                append(ties, onward)
            else:
                heap_push(heap, key + rise if paying else rest, onward)
            if search.recording:
                note_added(search, neighbour, key + rise if paying else rest)
    return found
