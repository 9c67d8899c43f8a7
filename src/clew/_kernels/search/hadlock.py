"""A* for four moves at one cost on a plain map (Hadlock, 1977).

A step towards the goal leaves cost plus heuristic unchanged, and any other step raises it by 2. So
no priority queue is needed: go towards the goal from everything on a stack, and when that runs out,
refill it with one step away from each cell expanded.
"""

import cython
from cython.cimports.clew._kernels.grid.directions import DOWN, LEFT, RIGHT, UP
from cython.cimports.clew._kernels.search.flood_fill import CELLS_A_DOUBT, is_cut_off
from cython.cimports.clew._kernels.search.labels import reach, touch
from cython.cimports.clew._kernels.search.paths import follow_marks, is_clear
from cython.cimports.clew._kernels.search.state import (
    GAVE_UP,
    NO_ROUTE,
    Plan,
    Search,
    count_work,
    steps_apart,
)
from cython.cimports.clew._kernels.search.workspace import begin
from cython.cimports.clew._kernels.support.lists import Ints, append, reserve

# The cells expanded between two looks at the lists' memory.
_STINT = cython.declare(cython.const[cython.Py_ssize_t], 1024)
# Even the shortest search may go round a small obstacle.
_FREE_DETOURS = cython.declare(cython.const[cython.int], 4)


def hadlock(search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]) -> cython.int:
    """Search from one source to one goal, as if every cell were the cheapest.

    It gives up if the route then meets a dearer cell and, if it may, past twice the straight way,
    where breadth-first search expands more cells but takes less time.
    """
    begin(search)
    map, labels = search.map, cython.address(search.labels)
    frontier, expanded = (
        cython.address(search.scratch.ints[0]),
        cython.address(search.scratch.ints[1]),
    )
    frontier.count = expanded.count = 0
    start, goal = search.query.sources.items[0], search.query.goals.items[0]
    append(frontier, start)
    steps = apart = steps_apart(search)
    while frontier.count and steps * map.cheapest <= search.query.limit:
        if plan.flexible and steps > 2 * (apart + _FREE_DETOURS):
            touch(labels, frontier.items, frontier.count)
            return GAVE_UP
        while frontier.count and frontier.items[frontier.count - 1] != goal:
            _approach(search, frontier, expanded)
            if is_cut_off(search, CELLS_A_DOUBT):
                touch(labels, expanded.items, expanded.count)
                touch(labels, frontier.items, frontier.count)
                return NO_ROUTE
        touch(labels, expanded.items, expanded.count)
        if frontier.count:
            touch(labels, frontier.items, frontier.count)
            follow_marks(map, labels, goal, cython.address(search.path))
            clear: cython.bint = not map.cost or is_clear(
                map, cython.NULL, start, cython.address(search.path)
            )
            return goal if clear else GAVE_UP
        _detour(search, frontier, expanded)
        expanded.count = 0
        steps += 2
    touch(labels, frontier.items, frontier.count)
    return NO_ROUTE


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _approach(
    search: cython.pointer[Search], frontier: cython.pointer[Ints], expanded: cython.pointer[Ints]
) -> cython.int:
    """Expand some cells from the stack towards the goal, and stop if that comes to the top."""
    reserve(frontier, _STINT + 2)
    reserve(expanded, _STINT)
    marks, exits = search.labels.marks, search.map.exits
    stack, top = frontier.items, frontier.count
    done, count = expanded.items, expanded.count
    columns: cython.uint = search.map.columns
    goal = search.query.goals.items[0]
    goal_row, goal_column = search.heuristic.aims[0].box.top, search.heuristic.aims[0].box.left
    stop = count + _STINT
    while top and count < stop and stack[top - 1] != goal:
        top -= 1
        cell: cython.int = stack[top]
        done[count] = cell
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
    count_work(search, 2 * (count - expanded.count))
    frontier.count, expanded.count = top, count
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _detour(
    search: cython.pointer[Search], frontier: cython.pointer[Ints], expanded: cython.pointer[Ints]
) -> cython.int:
    """Stack the new neighbours of the cells expanded. They all lie away from the goal."""
    marks, exits, columns = search.labels.marks, search.map.exits, search.map.columns
    for i in range(expanded.count):
        reserve(frontier, 4)
        cell = expanded.items[i]
        ways: cython.int = exits[cell]
        top = reach(marks, cell, ways, UP, -columns, frontier.items, frontier.count)
        top = reach(marks, cell, ways, DOWN, columns, frontier.items, top)
        top = reach(marks, cell, ways, LEFT, -1, frontier.items, top)
        frontier.count = reach(marks, cell, ways, RIGHT, 1, frontier.items, top)
    return 0
