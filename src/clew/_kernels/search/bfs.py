"""Breadth-first search (Moore, 1959). Cells leave the frontier in order of their number of steps.

It needs a flat map.
"""

import cython
from cython.cimports.clew._kernels.grid.directions import STAY
from cython.cimports.clew._kernels.grid.map import cells_apart
from cython.cimports.clew._kernels.grid.steps import step_price, ways_out
from cython.cimports.clew._kernels.search.labels import ENTRY, GOAL, REACHED, reach, touch
from cython.cimports.clew._kernels.search.paths import follow_marks
from cython.cimports.clew._kernels.search.query import reversed_query
from cython.cimports.clew._kernels.search.state import GAVE_UP, NO_ROUTE, Plan, Search, count_work
from cython.cimports.clew._kernels.search.workspace import begin
from cython.cimports.clew._kernels.support.lists import Ints, append, reserve
from cython.cimports.clew._kernels.support.machine import lowest_bit, prefetch
from cython.cimports.cpython.pyport import PY_SSIZE_T_MAX
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memmove

# The cells expanded between two looks at the frontier's memory. They fit the first-level cache.
_STINT = cython.declare(cython.const[cython.Py_ssize_t], 2048)
# A cell this far down the frontier is expanded about when its memory has arrived.
_PREFETCH_AHEAD = cython.declare(cython.const[cython.Py_ssize_t], 12)
# Between nearer ends, a look for a pocket would be a large share of the search itself.
_FAR_APART = cython.declare(cython.const[cython.Py_ssize_t], 64)


def bfs(search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]) -> cython.int:
    """Find the fewest steps. Where all cost the same, it also serves a limit and a field."""
    begin(search)
    found = _expand(search, search.map.terrain.roomy, PY_SSIZE_T_MAX)
    if found < 0:
        return found
    return follow_marks(
        search.map, cython.address(search.labels), found, cython.address(search.path)
    )


def pocket_glance(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    """See whether the goal lies in a pocket, for a small share of the time of a straight run."""
    apart = _apart(search)
    return _pocket(search, plan, False, 16 + apart // 16) if apart >= _FAR_APART else GAVE_UP


def pocket_search(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    """Do the same for a small share of the time of searching the area between the ends."""
    apart = _apart(search)
    return _pocket(search, plan, True, apart * apart // 128) if apart >= _FAR_APART else GAVE_UP


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _apart(search: cython.pointer[Search]) -> cython.Py_ssize_t:
    return cells_apart(search.map, search.query.sources.items[0], search.query.goals.items[0])


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _pocket(
    search: cython.pointer[Search],
    plan: cython.pointer[cython.const[Plan]],
    roomy: cython.bint,
    budget: cython.Py_ssize_t,
) -> cython.int:
    """Search back from the goal. From the start, finding a pocket would take a whole search."""
    query = search.query
    # A limit may end the search sooner than this would, and an index knows its pockets.
    if query.limit < INFINITY or plan.components:
        return GAVE_UP
    search.query = reversed_query(query)
    begin(search)
    found = _expand(search, roomy, budget)
    search.query = query
    return NO_ROUTE if found == NO_ROUTE else GAVE_UP


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _expand(
    search: cython.pointer[Search], roomy: cython.bint, budget: cython.Py_ssize_t
) -> cython.int:
    """Expand at most `budget` cells. For a field or a limit, keep count of the levels."""
    labels, frontier = cython.address(search.labels), cython.address(search.scratch.ints[0])
    frontier.count = 0
    for i in range(search.query.sources.count):
        append(frontier, search.query.sources.items[i])
    head: cython.Py_ssize_t = 0
    level_end = frontier.count
    step = step_price(0, search.map.cheapest, False, search.map.shortest, 1)
    value: cython.double = 0
    found: cython.int = NO_ROUTE
    while found == NO_ROUTE and head < frontier.count:
        if not budget:
            found = GAVE_UP
            break
        stint = min(budget, _STINT)
        if labels.kept or search.query.limit < INFINITY:
            if head == level_end:
                level_end = frontier.count
                value += step
            if value > search.query.limit:
                break
            stint = min(stint, level_end - head)
            for i in range(head, head + stint if labels.kept else head):
                labels.dist[frontier.items[i]] = value
        reserve(frontier, 8 * stint)
        if roomy:
            found = _rooms(search, frontier, head, head + stint)
        else:
            found = _corridors(search, frontier, head, head + stint)
        head = min(head + stint, frontier.count)
        budget -= stint
        count_work(search, stint)
        # Drop the cells that are done with, so that the frontier stays in cache.
        if head >= _STINT and 2 * head >= frontier.count:
            touch(labels, frontier.items, head)
            frontier.count -= head
            level_end -= head
            memmove(
                frontier.items, frontier.items + head, frontier.count * cython.sizeof(cython.int)
            )
            head = 0
    touch(labels, frontier.items, frontier.count)
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _corridors(
    search: cython.pointer[Search],
    frontier: cython.pointer[Ints],
    head: cython.Py_ssize_t,
    stop: cython.Py_ssize_t,
) -> cython.int:
    """Expand cells one exit at a time. In a corridor there is one, and the branch is foreseen."""
    marks, exits, cells, tail = (
        search.labels.marks,
        ways_out(search.map, search.query.backwards),
        frontier.items,
        frontier.count,
    )
    offsets: cython.p_const_int = cython.address(search.map.offsets[0])
    found: cython.int = NO_ROUTE
    while head < tail and head < stop:
        cell = cells[head]
        head += 1
        mark: cython.int = marks[cell]
        ways: cython.int = exits[cell]
        if not mark & (GOAL | STAY):
            ways &= ~(1 << (mark & ENTRY ^ 1))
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
    frontier.count = tail
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rooms(
    search: cython.pointer[Search],
    frontier: cython.pointer[Ints],
    head: cython.Py_ssize_t,
    stop: cython.Py_ssize_t,
) -> cython.int:
    """Expand cells four exits at a time. In the open, no branch on them could be foreseen."""
    marks, exits, cells, tail = (
        search.labels.marks,
        ways_out(search.map, search.query.backwards),
        frontier.items,
        frontier.count,
    )
    columns = search.map.columns
    found: cython.int = NO_ROUTE
    while head < tail and head < stop:
        soon: cython.Py_ssize_t = cells[min(head + _PREFETCH_AHEAD, tail - 1)]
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
    frontier.count = tail
    return found
