"""A* for four moves at one cost (Hadlock, 1977).

A step towards the goal leaves cost plus estimate unchanged, and any other step raises it by 2. So
no priority queue is needed: go towards the goal from everything on a stack, and when that runs out,
refill it with one step away from each cell taken.
"""

import cython
from cython.cimports.clew._kernels.grid.steps import DOWN, LEFT, RIGHT, UP
from cython.cimports.clew._kernels.search.state import (
    GAVE_UP,
    NO_ROUTE,
    Search,
    reach,
    spend,
    touch,
)
from cython.cimports.clew._kernels.support.lists import append, reserve


def stacks(search: cython.pointer[Search], detours: cython.Py_ssize_t) -> cython.int:
    """Search from the one source to the one goal, or give up after so many steps away from it."""
    stack, taken = cython.address(search.first), cython.address(search.second)
    stack.count = taken.count = 0
    append(stack, search.sources[0])
    while stack.count:
        while stack.count:
            if _approach(search):
                touch(search, taken.items, taken.count)
                touch(search, stack.items, stack.count)
                return search.goals[0]
        touch(search, taken.items, taken.count)
        if not detours:
            return GAVE_UP
        detours -= 1
        _back_off(search)
        taken.count = 0
    return NO_ROUTE


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _approach(search: cython.pointer[Search]) -> cython.int:
    """Take some cells from the stack, and say whether the goal was one of them."""
    stint: cython.Py_ssize_t = 1024
    reserve(cython.address(search.first), stint + 2)
    reserve(cython.address(search.second), stint)
    marks, exits = search.marks, search.exits
    stack, top = search.first.items, search.first.count
    taken, count = search.second.items, search.second.count
    columns: cython.uint = search.map.columns
    goal, goal_row, goal_column = search.goals[0], search.aims[0].top, search.aims[0].left
    stop = count + stint
    while top and count < stop and stack[top - 1] != goal:
        top -= 1
        cell: cython.int = stack[top]
        taken[count] = cell
        count += 1
        row: cython.int = cython.cast(cython.uint, cell) // columns
        down: cython.int = goal_row - row
        across: cython.int = goal_column - (cell - row * columns)
        ways: cython.int = exits[cell] & ((down != 0) * 3 | (across != 0) * 12)
        vertical: cython.int = DOWN if down > 0 else UP
        horizontal: cython.int = RIGHT if across > 0 else LEFT
        # The longer way goes on top. That keeps both ways open for as long as possible.
        tall: cython.bint = max(down, -down) > max(across, -across)
        first = horizontal if tall else vertical
        second = vertical if tall else horizontal
        top = reach(marks, cell, ways, first, search.map.offsets[first], stack, top)
        top = reach(marks, cell, ways, second, search.map.offsets[second], stack, top)
    spend(search, 2 * (count - search.second.count))
    search.first.count, search.second.count = top, count
    return top and stack[top - 1] == goal


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _back_off(search: cython.pointer[Search]) -> cython.int:
    """Stack the new neighbours of the cells taken. They all lie away from the goal."""
    marks, exits, columns = search.marks, search.exits, search.map.columns
    stack = cython.address(search.first)
    for i in range(search.second.count):
        reserve(stack, 4)
        cell = search.second.items[i]
        ways: cython.int = exits[cell]
        top = reach(marks, cell, ways, UP, -columns, stack.items, stack.count)
        top = reach(marks, cell, ways, DOWN, columns, stack.items, top)
        top = reach(marks, cell, ways, LEFT, -1, stack.items, top)
        stack.count = reach(marks, cell, ways, RIGHT, 1, stack.items, top)
    return 0
