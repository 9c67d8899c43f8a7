"""Breadth-first search from both ends (Pohl, 1971), for corridors with four two-way moves.

Such a maze is a chequerboard, so the search goes two steps at a time: from a black cell across a
white one to the next black, which alone is marked. The two sides share a queue, and so take a level
each in turn, and their first meeting gives the fewest steps. If the search can go on to the end
without closing a loop, that route is the only one, and so the cheapest at any prices.
"""

import cython
from cython.cimports.clew._kernels.grid.map import Map, row_of, steps_are_equal
from cython.cimports.clew._kernels.search.labels import touch
from cython.cimports.clew._kernels.search.state import GAVE_UP, NO_ROUTE, Plan, Search, count_work
from cython.cimports.clew._kernels.support.lists import Ints, reserve, reserve_bytes
from cython.cimports.clew._kernels.support.machine import lowest_bit, prefetch
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy, memmove, memset

# The steps taken between two looks at the queue's memory. They fit the first-level cache.
_STINT = cython.declare(cython.const[cython.Py_ssize_t], 1024)
# The queue is too short to hide a wait for memory, so cells this far straight on are sent for.
_PREFETCH_AHEAD = cython.declare(cython.const[cython.Py_ssize_t], 4)
# A search by price is some five times slower, and a maze of wall cells has a black cell to visit in
# every four. So it pays to look for loops everywhere if the sides took this share to meet.
_CELLS_A_VISIT = cython.declare(cython.const[cython.Py_ssize_t], 32)
# Cleaning one listed mark takes as long as wiping the marks of this many cells.
_CELLS_A_MARK = cython.declare(cython.const[cython.Py_ssize_t], 128)

# A step in the queue is 8 × the white cell that it enters + its side + its direction. The mark of a
# black cell, at half its number, is _MARKED + 4 × the low bits of that step + the next direction.
_FROM_GOAL = cython.declare(cython.const[cython.int], 4)
_MARKED = cython.declare(cython.const[cython.int], 32)
_ROOT = cython.declare(cython.const[cython.int], 64)  # in place of _MARKED, where a side sets out

Frontier = cython.struct(
    steps=cython.pointer[Ints],
    head=cython.Py_ssize_t,
    marked=cython.pointer[Ints],
    visits=cython.Py_ssize_t,  # how many cells have been marked in all
    onward=cython.int[64],  # for each set of exits, up to four steps out of cell 0
    counts=cython.int[16],  # and how many
    meeting=cython.int,  # the step on which the sides met, or -1
    last=cython.int,  # and the direction that followed it
    looped=cython.bint,
)
# What the inner loop keeps in registers: the ends of the two lists, and the step at which to stop.
Stint = cython.struct(
    marks=cython.p_uchar,
    exits=cython.p_const_uchar,
    offsets=cython.p_const_int,
    back=cython.p_int,
    marked=cython.p_int,
    stop=cython.p_int,
)
# Half a route as it is retraced: the cell, the last move written, and how the next is to be.
Trail = cython.struct(
    cell=cython.Py_ssize_t, out=cython.p_uchar, stride=cython.int, opposite=cython.int
)


def bidirectional(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    """Search from one source to one goal. Unless steps are equal, give up on meeting a loop."""
    map, labels, query = search.map, cython.address(search.labels), cython.address(search.query)
    start, goal = query.sources.items[0], query.goals.items[0]
    down = row_of(map, goal) - row_of(map, start)
    adjoining: cython.bint = abs(down) + abs(goal - start - down * map.columns) <= 2
    if adjoining or query.avoid.count or query.limit < INFINITY:
        return GAVE_UP
    labels.worth_listing = map.cells // _CELLS_A_MARK
    frontier = cython.declare(Frontier)
    _open(search, cython.address(frontier))
    _set_out(search, cython.address(frontier), start, 0)
    _set_out(search, cython.address(frontier), goal, _FROM_GOAL)
    found = _search(search, cython.address(frontier))
    if found >= 0:
        _retrace(search, cython.address(frontier))
    if labels.worth_listing < 0:
        memset(labels.marks, 0, (map.cells + 1) // 2)  # No distance needs wiping.
        labels.touched.count = labels.worth_listing = 0
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _open(search: cython.pointer[Search], frontier: cython.pointer[Frontier]) -> cython.int:
    frontier.steps = cython.address(search.scratch.ints[0])
    frontier.marked = cython.address(search.scratch.ints[1])
    frontier.steps.count = frontier.marked.count = frontier.head = frontier.visits = 0
    frontier.meeting, frontier.last, frontier.looped = -1, 0, False
    reserve(frontier.steps, 32)
    reserve(frontier.marked, 8)
    memset(frontier.onward, 0, cython.sizeof(frontier.onward))
    for ways in range(16):
        count: cython.int = 0
        for direction in range(4):
            frontier.onward[4 * ways + count] = 8 * search.map.offsets[direction] + direction
            count += ways >> direction & 1
        frontier.counts[ways] = count
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _set_out(
    search: cython.pointer[Search],
    frontier: cython.pointer[Frontier],
    end: cython.int,
    side: cython.int,
) -> cython.void:
    """Mark one end of the route or, if it is white, its neighbours."""
    map, steps, marked = search.map, frontier.steps, frontier.marked
    row = row_of(map, end)
    white: cython.bint = (row + end - row * map.columns) & 1
    for direction in range(4 if white else 1):
        if not white or map.exits[end] >> direction & 1:
            cell: cython.int = end + white * map.offsets[direction]
            search.labels.marks[cell >> 1] = _ROOT | side << 2 | direction
            marked.items[marked.count] = cell >> 1
            marked.count += 1
            ways: cython.int = map.exits[cell] & ~(white << (direction ^ 1))
            steps.count += _enqueue(frontier, steps.items + steps.count, 8 * cell + side, ways)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _enqueue(
    frontier: cython.pointer[Frontier], out: cython.p_int, origin: cython.uint, ways: cython.int
) -> cython.int:
    """Write the steps out of a cell without a branch, and return how many of them count."""
    steps = cython.declare(cython.uint[4])
    memcpy(steps, frontier.onward + 4 * ways, cython.sizeof(steps))
    for i in range(4):
        steps[i] += origin
    memcpy(out, steps, cython.sizeof(steps))
    return frontier.counts[ways]


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _search(search: cython.pointer[Search], frontier: cython.pointer[Frontier]) -> cython.int:
    steps, marked = frontier.steps, frontier.marked
    priced: cython.bint = not steps_are_equal(search.map)
    while True:
        reserve(steps, 9 * _STINT + 4)
        reserve(marked, 3 * _STINT)
        _advance(search, frontier)
        touch(cython.address(search.labels), marked.items, marked.count)
        count_work(search, marked.count)
        frontier.visits += marked.count
        marked.count = 0
        if priced and frontier.looped:
            return GAVE_UP
        met: cython.bint = frontier.meeting >= 0
        if met and (not priced or frontier.head == steps.count):
            return search.query.goals.items[0]
        if met and frontier.visits * _CELLS_A_VISIT < search.map.cells:
            return GAVE_UP
        # Drop the steps that are done with, so that the queue stays in cache.
        if 2 * frontier.head >= steps.count:
            if not met and not _both_sides_live(frontier):
                return NO_ROUTE
            steps.count -= frontier.head
            size = steps.count * cython.sizeof(cython.int)
            memmove(steps.items, steps.items + frontier.head, size)
            frontier.head = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _both_sides_live(frontier: cython.pointer[Frontier]) -> cython.bint:
    steps = frontier.steps.items
    for i in range(frontier.head, frontier.steps.count):
        if (steps[i] ^ steps[frontier.head]) & _FROM_GOAL:
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _advance(search: cython.pointer[Search], frontier: cython.pointer[Frontier]) -> cython.void:
    """Take a stint of steps, or stop where the sides meet."""
    exits, steps, head = search.map.exits, frontier.steps.items, frontier.head
    stint = Stint(
        search.labels.marks,
        exits,
        cython.address(search.map.offsets[0]),
        steps + frontier.steps.count,
        frontier.marked.items + frontier.marked.count,
        steps + head + _STINT,
    )
    front = steps + head
    while front < stint.back and front < stint.stop:
        step: cython.uint = front[0]
        front += 1
        ways: cython.int = exits[step >> 3]
        # Most white cells are doorways. Foreseeing that, the processor need not wait for `ways`.
        if ways == 3 << (step & 2):
            _visit(frontier, cython.address(stint), step, step & 3)
            continue
        ways &= ~(1 << (step & 3 ^ 1))
        while ways:
            _visit(frontier, cython.address(stint), step, lowest_bit(ways))
            ways &= ways - 1
    frontier.head, frontier.steps.count = front - steps, stint.back - steps
    frontier.marked.count = stint.marked - frontier.marked.items


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _visit(
    frontier: cython.pointer[Frontier],
    stint: cython.pointer[Stint],
    step: cython.uint,
    direction: cython.int,
) -> cython.void:
    """Go on from a step to the black cell in one direction."""
    offset: cython.Py_ssize_t = stint.offsets[direction]
    cell: cython.Py_ssize_t = (step >> 3) + offset
    mark: cython.int = stint.marks[cell >> 1]
    if not mark:
        stint.marks[cell >> 1] = _MARKED | (step & 7) << 2 | direction
        stint.marked[0] = cell >> 1
        stint.marked += 1
        ahead = cell + _PREFETCH_AHEAD * offset
        prefetch(stint.exits + ahead - offset)
        prefetch(stint.exits + ahead)
        prefetch(stint.marks + (ahead >> 1))
        ways: cython.int = stint.exits[cell] & ~(1 << (direction ^ 1))
        stint.back += _enqueue(frontier, stint.back, 8 * cell + (step & _FROM_GOAL), ways)
    elif frontier.meeting < 0 and (mark >> 2 ^ step) & _FROM_GOAL:
        frontier.meeting, frontier.last, stint.stop = step, direction, frontier.steps.items
    elif not _is_meeting(frontier, step):
        frontier.looped = True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_meeting(frontier: cython.pointer[Frontier], step: cython.int) -> cython.bint:
    """Say whether the sides met on this step, or on the one that faces it across its white cell."""
    facing: cython.int = (frontier.meeting ^ _FROM_GOAL) & ~3 | frontier.last ^ 1
    return frontier.meeting >= 0 and step in (frontier.meeting, facing)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _retrace(search: cython.pointer[Search], frontier: cython.pointer[Frontier]) -> cython.int:
    """Leave the route. Its halves are followed together, as each step waits for the one before."""
    map, marks, moves = search.map, search.labels.marks, cython.address(search.path.moves)
    white: cython.int = frontier.meeting >> 3
    first, last = frontier.meeting & 3, frontier.last
    if frontier.meeting & _FROM_GOAL:
        first, last = last ^ 1, first ^ 1
    # Neither half has more than half the cells visited, and two moves lead to each.
    reserve_bytes(moves, 2 * frontier.visits + 16)
    middle = moves.items + frontier.visits + 8
    middle[0], middle[1] = last, first
    early = Trail(white - map.offsets[first], middle + 1, 1, 0)
    late = Trail(white + map.offsets[last], middle, -1, 1)
    while _go_back(map, marks, cython.address(early)) | _go_back(map, marks, cython.address(late)):
        pass
    _end(marks, cython.address(early), search.query.sources.items[0])
    _end(marks, cython.address(late), search.query.goals.items[0])
    moves.count = early.out + 1 - late.out
    memmove(moves.items, late.out, moves.count)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _go_back(
    map: cython.pointer[cython.const[Map]], marks: cython.p_uchar, trail: cython.pointer[Trail]
) -> cython.bint:
    """Go back two steps, unless this is where a side set out."""
    mark: cython.int = marks[trail.cell >> 1]
    if mark & _ROOT:
        return False
    trail.cell -= map.offsets[mark & 3] + map.offsets[mark >> 2 & 3]
    _write(trail, mark & 3)
    _write(trail, mark >> 2 & 3)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _end(marks: cython.p_uchar, trail: cython.pointer[Trail], end: cython.int) -> cython.void:
    """Take the single step to an end that is white."""
    if trail.cell != end:
        _write(trail, marks[trail.cell >> 1] & 3)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _write(trail: cython.pointer[Trail], direction: cython.int) -> cython.void:
    trail.out += trail.stride
    trail.out[0] = direction ^ trail.opposite
