"""Jump point search (Harabor and Grastien, 2011 and 2014), for eight moves and no cut corners.

Among routes of one length it follows only the one that takes its diagonals first. That route turns
away from its heading only where a wall beside it has just ended, so only such cells are queued.
"""

import cython
from cython.cimports.clew._kernels.grid.steps import column_step, diagonal_of, row_step, span
from cython.cimports.clew._kernels.search.jps_planes import Stops
from cython.cimports.clew._kernels.search.state import (
    NO_ROUTE,
    Jump,
    Search,
    note_added,
    note_taken,
    retrace,
    spend,
    touch,
)
from cython.cimports.clew._kernels.support.buckets import (
    advance,
    current_bucket,
    enqueue,
    least_key,
    open_buckets,
)
from cython.cimports.clew._kernels.support.lists import grow, pop
from cython.cimports.clew._kernels.support.machine import highest_bit, lowest_bit
from cython.cimports.libc.math import INFINITY, M_SQRT2
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy

# The directions worth going on in, by heading (8 at a source) and exits.
_ONWARD = cython.declare(cython.uchar[9 * 256])


@cython.cfunc
@cython.exceptval(check=False)
def _onward(heading: cython.int, exits: cython.int) -> cython.int:
    if heading >= 4:
        return exits if heading == 8 else exits & 1 << heading
    ways: cython.int = 1 << heading
    for side in range(~heading & 2, (~heading & 2) + 2):
        ahead = diagonal_of(min(heading, side), max(heading, side))
        behind = diagonal_of(min(heading ^ 1, side), max(heading ^ 1, side))
        if exits >> side & 1 and not exits >> behind & 1:
            ways |= 1 << side | 1 << ahead
    return ways & exits


for _index in range(9 * 256):
    _ONWARD[_index] = _onward(_index >> 8, _index & 255)


def jump(search: cython.pointer[Search], stops: cython.pointer[cython.const[Stops]]) -> cython.int:
    """Search from the sources to the one goal. Retrace the route, and return its source."""
    queue = cython.address(search.buckets)
    # Keys in a bucket are taken in any order, and a cell that is then improved is taken again.
    open_buckets(queue, 1 / 8.0, INFINITY)
    columns, dist, goal = search.map.columns, search.dist, search.goals[0]
    search.jumps.count = 0
    for i in range(search.source_count):
        _push(search, search.sources[i] // columns, search.sources[i] % columns, 8, 0, -1)
    search.added.count = search.keys.count = 0
    found: cython.int = -1
    best: cython.double = INFINITY
    while advance(queue) and least_key(queue) < best:
        index = pop(current_bucket(queue))
        point: Jump = search.jumps.items[index]
        cell: cython.int = point.row * columns + point.column
        key = point.dist + _remaining(search, point.row, point.column)
        if point.dist > dist[cell] or key >= best * (1 - 1e-15):
            continue
        if cell == goal:
            found, best = index, point.dist
            continue
        if search.recording:
            note_taken(search, cell)
        spend(search, 12)
        ways: cython.int = _ONWARD[point.heading << 8 | search.exits[cell]]
        while ways:
            direction = lowest_bit(ways)
            ways &= ways - 1
            if direction < 4:
                _straight(search, stops, point.row, point.column, direction, point.dist, index)
            else:
                _diagonal(search, stops, point, direction, key, index)
    if found < 0:
        return NO_ROUTE
    if search.recording:
        note_taken(search, goal)
    point = search.jumps.items[found]
    while point.parent >= 0:
        before: Jump = search.jumps.items[point.parent]
        retrace(
            cython.address(search.back), point.row - before.row, point.column - before.column, 8
        )
        point = before
    return point.row * columns + point.column


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _diagonal(
    search: cython.pointer[Search],
    stops: cython.pointer[cython.const[Stops]],
    point: Jump,
    direction: cython.int,
    key: cython.double,
    parent: cython.int,
) -> cython.int:
    """Go diagonally, and from each cell on the way go straight in both its directions."""
    down, across = row_step(direction), column_step(direction)
    row, column, dist = point.row, point.column, point.dist
    cell: cython.int = row * search.map.columns + column
    while True:
        row += down
        column += across
        cell += search.map.offsets[direction]
        dist += M_SQRT2
        _straight(search, stops, row, column, down > 0, dist, parent)
        _straight(search, stops, row, column, 2 + (across > 0), dist, parent)
        if cell == search.goals[0]:
            return _push(search, row, column, direction, dist, parent)
        if not search.exits[cell] >> direction & 1:
            return 0
        spend(search, 3)
        # A run that leads away from the goal waits its turn, or open ground would all be scanned.
        if dist + _remaining(search, row, column) > key + 16:
            return _push(search, row, column, direction, dist, parent)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _straight(
    search: cython.pointer[Search],
    stops: cython.pointer[cython.const[Stops]],
    row: cython.int,
    column: cython.int,
    direction: cython.int,
    dist: cython.double,
    parent: cython.int,
) -> cython.int:
    """Go straight, and queue the goal or the jump point that comes before the next wall."""
    axis: cython.int = direction >> 1
    line, along = (row, column) if axis else (column, row)
    begin: cython.Py_ssize_t = line * stops.line[axis] + along
    sign: cython.int = 2 * (direction & 1) - 1
    end = _scan(stops.halt[direction], begin, sign)
    steps: cython.int = (end - begin) * sign
    goal = search.aims
    to_goal: cython.int = ((goal.left if axis else goal.top) - along) * sign
    if line == (goal.top if axis else goal.left) and 0 < to_goal <= steps:
        steps = to_goal
    elif not stops.floor[axis][end >> 3] >> (end & 7) & 1:
        return 0
    row += 0 if axis else sign * steps
    column += sign * steps if axis else 0
    cell: cython.int = row * search.map.columns + column
    dist += steps
    if dist >= search.dist[cell] * (1 - 1e-15):
        return 0
    search.dist[cell] = dist
    touch(search, cython.address(cell), 1)
    return _push(search, row, column, direction, dist, parent)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _scan(
    halt: cython.p_const_uchar, bit: cython.Py_ssize_t, sign: cython.int
) -> cython.Py_ssize_t:
    """Return the first set bit after this one, or before it."""
    word: uint64_t = 0
    bit += sign
    while sign > 0:
        memcpy(cython.address(word), halt + (bit >> 3), 8)
        word >>= bit & 7
        if word:
            return bit + lowest_bit(word)
        bit = (bit | 7) + 57
    while True:
        memcpy(cython.address(word), halt + (bit >> 3) - 7, 8)
        word <<= ~bit & 7
        if word:
            return bit - 63 + highest_bit(word)
        bit = (bit | 7) - 64


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _remaining(
    search: cython.pointer[Search], row: cython.int, column: cython.int
) -> cython.double:
    return span(search.aims[0].top - row, search.aims[0].left - column, 8)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _push(
    search: cython.pointer[Search],
    row: cython.int,
    column: cython.int,
    heading: cython.int,
    dist: cython.double,
    parent: cython.int,
) -> cython.int:
    jumps = cython.address(search.jumps)
    if jumps.count == jumps.room:
        grow(cython.address(jumps.items), cython.address(jumps.room), 256, cython.sizeof(Jump))
    jumps.items[jumps.count] = Jump(dist, row, column, heading, parent)
    jumps.count += 1
    key = dist + _remaining(search, row, column)
    if search.recording:
        note_added(search, row * search.map.columns + column, key)
    return enqueue(cython.address(search.buckets), key, jumps.count - 1)
