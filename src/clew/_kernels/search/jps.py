"""Jump point search (Harabor and Grastien, 2011 and 2014), for eight moves and no cut corners.

Among routes of one length it follows only the one that takes its diagonals first. That route turns
away from its heading only where a wall beside it has just ended, so only such cells are queued.
"""

import cython
from cython.cimports.clew._kernels.grid.directions import STAY, column_step, diagonal_of, row_step
from cython.cimports.clew._kernels.grid.steps import cheaper, plain_span
from cython.cimports.clew._kernels.search.flood_fill import is_cut_off
from cython.cimports.clew._kernels.search.jps_planes import Planes
from cython.cimports.clew._kernels.search.labels import touch
from cython.cimports.clew._kernels.search.path import prepend_stretch, turn_round
from cython.cimports.clew._kernels.search.paths import is_clear
from cython.cimports.clew._kernels.search.query import reversed_query
from cython.cimports.clew._kernels.search.recording import note_expanded, note_queued
from cython.cimports.clew._kernels.search.state import GAVE_UP, NO_ROUTE, Plan, Search, count_work
from cython.cimports.clew._kernels.search.workspace import begin, clean
from cython.cimports.clew._kernels.support.buckets import (
    advance,
    current_bucket,
    enqueue,
    least_key,
    open_buckets,
)
from cython.cimports.clew._kernels.support.lists import pop, reserve_bytes
from cython.cimports.clew._kernels.support.machine import highest_bit, lowest_bit, prefetch
from cython.cimports.libc.math import INFINITY, M_SQRT2
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy

Jump = cython.struct(
    dist=cython.double, row=cython.int, column=cython.int, heading=cython.int, parent=cython.int
)
# A straight scan: its two planes, its first bit in them, and which way it runs.
Ray = cython.struct(
    halt=cython.p_const_uchar, floor=cython.p_const_uchar, bit=cython.Py_ssize_t, sign=cython.int
)

# Keys this close are expanded in any order, and a cell that is then improved is expanded again.
_BUCKET_WIDTH = cython.declare(cython.const[cython.double], 0.25)
# A run that raises its key by more than this waits its turn, or open ground would all be scanned.
_MOST_RISE = cython.declare(cython.const[cython.double], 16)
# That is looked at only once in this many steps, a power of two.
_STRIDE = cython.declare(cython.const[cython.int], 4)
# In rooms this search is as quick as a flood fill, so it is slow to ask for one.
_CELLS_A_DOUBT = cython.declare(cython.const[cython.int], 3)

# The directions worth going on in, by heading (STAY at a source) and exits.
_ONWARD = cython.declare(cython.uchar[9 * 256])


@cython.cfunc
@cython.exceptval(check=False)
def _onward(heading: cython.int, exits: cython.int) -> cython.int:
    if heading >= 4:
        return exits if heading == STAY else exits & 1 << heading
    ways: cython.int = 1 << heading
    for side in range(~heading & 2, (~heading & 2) + 2):
        ahead = diagonal_of(min(heading, side), max(heading, side))
        behind = diagonal_of(min(heading ^ 1, side), max(heading ^ 1, side))
        if exits >> side & 1 and not exits >> behind & 1:
            ways |= 1 << side | 1 << ahead
    return ways & exits


_index = cython.declare(cython.int)
for _index in range(9 * 256):
    _ONWARD[_index] = _onward(_index >> 8, _index & 255)


def jps(search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]) -> cython.int:
    """Search as if no cell were avoided or dear, and give up if the route then meets one."""
    query, path = search.query, cython.address(search.path)
    # A scan looks out for one cell only, so from several goals the search runs to the start.
    reverse: cython.bint = query.goals.count > 1
    search.query = reversed_query(query) if reverse else query
    search.query.avoid.count = 0
    begin(search)
    source = _search(search, plan.planes)
    search.query = query
    if source < 0:
        return NO_ROUTE
    if reverse:
        turn_round(path, 1)
    if query.avoid.count or search.map.cost:
        clean(search)
        begin(search)
        if not is_clear(search.map, search.labels.marks, query.sources.items[0], path):
            return GAVE_UP
    return source if reverse else query.goals.items[0]


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _search(
    search: cython.pointer[Search], planes: cython.pointer[cython.const[Planes]]
) -> cython.int:
    """Search from the sources to the one goal. Leave the route, and return its source."""
    frontier = cython.address(search.scratch.buckets)
    open_buckets(frontier, _BUCKET_WIDTH, INFINITY)
    columns, dist, sources = search.map.columns, search.labels.dist, search.query.sources
    goal = search.query.goals.items[0]
    search.scratch.bytes.count = 0
    for i in range(sources.count):
        _list(search, sources.items[i] // columns, sources.items[i] % columns, STAY, 0, -1)
    queued = _queue(search, 0)
    found: cython.int = -1
    # A little over the limit, which is applied to the route afterwards.
    best: cython.double = search.query.limit / search.map.cheapest + _BUCKET_WIDTH
    while advance(frontier) and least_key(frontier) < best:
        index = pop(current_bucket(frontier))
        point: Jump = _jumps(search)[index]
        cell: cython.int = point.row * columns + point.column
        key = point.dist + _heuristic(search, point.row, point.column)
        if point.dist > dist[cell] or not cheaper(key, best):
            continue
        if cell == goal:
            found, best = index, point.dist
            continue
        if is_cut_off(search, _CELLS_A_DOUBT):
            return NO_ROUTE
        note_expanded(search.recording, cell)
        count_work(search, 12)
        ways: cython.int = _ONWARD[point.heading << 8 | search.map.exits[cell]]
        while ways:
            direction = lowest_bit(ways)
            ways &= ways - 1
            if direction < 4:
                _straight(search, planes, point.row, point.column, direction, point.dist, index)
            else:
                _diagonal(search, planes, point, direction, key, index)
        queued = _queue(search, queued)
    if found < 0:
        return NO_ROUTE
    note_expanded(search.recording, goal)
    point = _jumps(search)[found]
    while point.parent >= 0:
        before: Jump = _jumps(search)[point.parent]
        prepend_stretch(
            cython.address(search.path), point.row - before.row, point.column - before.column, 8
        )
        point = before
    return point.row * columns + point.column


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _jumps(search: cython.pointer[Search]) -> cython.pointer[Jump]:
    """Return every jump point that has been queued."""
    return cython.cast(cython.pointer[Jump], search.scratch.bytes.items)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _diagonal(
    search: cython.pointer[Search],
    planes: cython.pointer[cython.const[Planes]],
    point: Jump,
    direction: cython.int,
    key: cython.double,
    parent: cython.int,
) -> cython.int:
    """Go diagonally, and from each cell on the way go straight in both its directions."""
    down, across = row_step(direction), column_step(direction)
    vertical: cython.int = down > 0
    horizontal: cython.int = 2 + (across > 0)
    goal = search.heuristic.aims[0].box
    offset: cython.Py_ssize_t = search.map.offsets[direction]
    row, column = point.row, point.column
    exits = search.map.exits + row * search.map.columns + column
    upright = Ray(
        planes.halt[vertical], planes.floor[0], column * planes.line[0] + row + down, down
    )
    level = Ray(
        planes.halt[horizontal], planes.floor[1], row * planes.line[1] + column + across, across
    )
    upright_step, level_step = across * planes.line[0] + down, down * planes.line[1] + across
    steps: cython.int = 0
    while True:
        row += down
        column += across
        exits += offset
        upright.bit += upright_step
        level.bit += level_step
        steps += 1
        prefetch(exits + _STRIDE * offset)
        dist = point.dist + steps * M_SQRT2
        if column == goal.left or not _meets_wall(upright):
            _straight(search, planes, row, column, vertical, dist, parent)
        if row == goal.top or not _meets_wall(level):
            _straight(search, planes, row, column, horizontal, dist, parent)
            if row == goal.top and column == goal.left:
                break
        if not exits[0] >> direction & 1:
            return count_work(search, 3 * steps)
        if not steps & _STRIDE - 1 and dist + _heuristic(search, row, column) > key + _MOST_RISE:
            break
    count_work(search, 3 * steps)
    return _list(search, row, column, direction, dist, parent)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _meets_wall(ray: Ray) -> cython.bint:
    """Say whether one word shows a wall before any jump point, as it does for most scans."""
    halt: uint64_t = 0
    floor: uint64_t = 0
    byte: cython.Py_ssize_t = (ray.bit >> 3) - (7 if ray.sign < 0 else 0)
    memcpy(cython.address(halt), ray.halt + byte, 8)
    memcpy(cython.address(floor), ray.floor + byte, 8)
    if ray.sign < 0:
        return (halt & ~floor) << (~ray.bit & 7) > (halt & floor) << (~ray.bit & 7)
    halt >>= ray.bit & 7
    return halt & -halt & ~floor >> (ray.bit & 7) != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _straight(
    search: cython.pointer[Search],
    planes: cython.pointer[cython.const[Planes]],
    row: cython.int,
    column: cython.int,
    direction: cython.int,
    dist: cython.double,
    parent: cython.int,
) -> cython.int:
    """Go straight, and list the goal or the jump point that comes before the next wall."""
    axis: cython.int = direction >> 1
    line, along = (row, column) if axis else (column, row)
    first: cython.Py_ssize_t = line * planes.line[axis] + along
    sign: cython.int = 2 * (direction & 1) - 1
    end = _scan(planes.halt[direction], first, sign)
    steps: cython.int = (end - first) * sign
    goal = cython.address(search.heuristic.aims[0].box)
    to_goal: cython.int = ((goal.left if axis else goal.top) - along) * sign
    if line == (goal.top if axis else goal.left) and 0 < to_goal <= steps:
        steps = to_goal
    elif not planes.floor[axis][end >> 3] >> (end & 7) & 1:
        return 0
    row += 0 if axis else sign * steps
    column += sign * steps if axis else 0
    return _list(search, row, column, direction, dist + steps, parent)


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
def _heuristic(
    search: cython.pointer[Search], row: cython.int, column: cython.int
) -> cython.double:
    goal = cython.address(search.heuristic.aims[0].box)
    return plain_span(goal.top - row, goal.left - column, 8)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _list(
    search: cython.pointer[Search],
    row: cython.int,
    column: cython.int,
    heading: cython.int,
    dist: cython.double,
    parent: cython.int,
) -> cython.int:
    """List a point, and send for its memory, which can arrive while the scans go on."""
    memory = cython.address(search.scratch.bytes)
    reserve_bytes(memory, cython.sizeof(Jump))
    point = cython.cast(cython.pointer[Jump], memory.items + memory.count)
    point[0] = Jump(dist, row, column, heading, parent)
    memory.count += cython.sizeof(Jump)
    prefetch(search.labels.dist + row * search.map.columns + column)
    prefetch(search.map.exits + row * search.map.columns + column)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _queue(search: cython.pointer[Search], queued: cython.int) -> cython.int:
    """Of the points listed since `queued` were, queue those that improve. Return the new count."""
    memory, labels = cython.address(search.scratch.bytes), cython.address(search.labels)
    points, listed = _jumps(search), cython.cast(cython.int, memory.count // cython.sizeof(Jump))
    for i in range(queued, listed):
        point = points[i]
        cell: cython.int = point.row * search.map.columns + point.column
        if point.heading < 4:
            if not cheaper(point.dist, labels.dist[cell]):
                continue
            labels.dist[cell] = point.dist
            touch(labels, cython.address(cell), 1)
        key = point.dist + _heuristic(search, point.row, point.column)
        note_queued(search.recording, cell, key, point.dist)
        enqueue(cython.address(search.scratch.buckets), key, queued)
        points[queued] = point
        queued += 1
    memory.count = queued * cython.sizeof(Jump)
    return queued
