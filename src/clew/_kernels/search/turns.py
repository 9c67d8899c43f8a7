"""A* where a change of heading has a price.

All turns cost alike, so only the cheapest way into a cell need turn there. Expanding a cell casts a
ray on each heading, which runs straight on, improving cells, until it is a whole turn dearer than
the one that it has come to. So a cell needs one distance, not one for each heading.

A ray must not run far ahead of the frontier, nor beside a cheaper one. So each cell is a checkpoint
for one heading, where only the cheapest ray is kept, and waits in the queue. A link keeps the
heading, and is a checkpoint for them all. Within a bucket the order is free, as whatever is
improved is queued again.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.directions import LINK, column_step, row_step
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.map import parity, parity_of, row_of
from cython.cimports.clew._kernels.grid.steps import (
    Arcs,
    arcs_of,
    cheaper,
    neighbour,
    next_arc,
    plain_span,
    price,
)
from cython.cimports.clew._kernels.search.flood_fill import CELLS_A_DOUBT, is_cut_off
from cython.cimports.clew._kernels.search.labels import EXPANDED, GOAL, REACHED, touch
from cython.cimports.clew._kernels.search.path import clear_path, prepend
from cython.cimports.clew._kernels.search.paths import as_answer
from cython.cimports.clew._kernels.search.query import cells_of
from cython.cimports.clew._kernels.search.state import Search, count_work, remaining
from cython.cimports.clew._kernels.search.workspace import begin, borrow, clean, fill, give_back
from cython.cimports.clew._kernels.support.buckets import (
    advance,
    enqueue,
    least_key,
    open_buckets,
    take_bucket,
)
from cython.cimports.clew._kernels.support.lists import reserve, reserve_bytes
from cython.cimports.clew._kernels.support.machine import lowest_bit, prefetch
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.math import INFINITY

# Buckets are this many to the cheapest step or turn. Narrower ones gain nothing.
_BUCKETS_A_STEP = cython.declare(cython.const[cython.double], 2)
# Checkpoints for a heading are this many steps apart, on any line: it is the least prime above 8.
_PERIOD = cython.declare(cython.const[cython.uint], 11)
# An entry this far down a bucket is taken about when its memory has arrived.
_PREFETCH_AHEAD = cython.declare(cython.const[cython.Py_ssize_t], 4)

# An entry in the queue is 4 × a cell or a link's slot, plus one of these.
_TURN = cython.declare(cython.const[cython.int], 0)
_RESUME = cython.declare(cython.const[cython.int], 1)
_LAND = cython.declare(cython.const[cython.int], 2)
# A cell's mark has the heading of its cheapest ray, and whether one waits at its checkpoint.
_HEADING = cython.declare(cython.const[cython.int], 7)
_WAITING = cython.declare(cython.const[cython.int], 8)
# A ray's origin is the cell where it turned, this, or this less 1 + the slot of its latest link.
_START = cython.declare(cython.const[cython.int], -1)

Ray = cython.struct(dist=cython.double, cell=cython.int, heading=cython.int, origin=cython.int)
# For a cell: the origin of its cheapest ray, and the ray kept at its checkpoint.
Record = cython.struct(origin=cython.int, kept_origin=cython.int, kept=cython.double)
# Nothing here is cleaned, as a cell's finite distance vouches for the rest.
Turns = cython.struct(
    cost=cython.double,
    guided=cython.bint,
    aimed=cython.bint,  # at one goal, on a plain map
    records=cython.pointer[Record],
    passed=cython.p_uchar,  # for each cell, the directions in which a turn would gain nothing
    landings=cython.pointer[Ray],  # in the slot 8 × link + heading
    befores=cython.p_int,  # and the origin that each had before its link
    arrivals=Ray[8],  # at a goal, by heading
    slack=cython.double,  # how much dearer another heading may be and still be wanted
    bound=cython.double,  # the cheapest arrival, plus that
)


def arrivals(
    grid: Grid,
    start: np.ndarray,
    goals: np.ndarray,
    avoid: np.ndarray,
    limit: float,
    guided: bool,
    turn_cost: float,
    opening: list[float],
    onward: bool,
    reached: np.ndarray | None = None,
) -> list[tuple[int, int, tuple]]:
    """Return the cheapest route, given what it costs to set out on each heading.

    If the route goes `onward`, add those that arrive on other headings for less than a turn more.
    Each comes after the headings on which it sets out and arrives. The cost of each cell is
    written to any array `reached`.
    """
    workspace = borrow(grid, grid.map.cells, grid.map.cells)
    search: cython.pointer[Search] = cython.address(workspace.search)
    search.query.sources, search.query.goals = cells_of(start), cells_of(goals)
    search.query.avoid, search.query.limit = cells_of(avoid), limit
    if reached is not None:
        search.labels.dist, search.labels.kept = (
            cython.cast(cython.p_double, address(reached)),
            True,
        )
    costs = cython.declare(cython.double[8], opening)
    turns = cython.declare(Turns)
    turns.cost, turns.slack = turn_cost, turn_cost if onward else 0.0
    turns.guided, turns.aimed = guided, guided and len(goals) == 1 and grid.map.plain
    headings: cython.int = 4 if grid.movement.moves == 4 else 8
    with cython.nogil:
        if search.labels.kept:
            fill(search.labels.dist, search.map.cells)
        _open(search, cython.address(turns))
        _set_out(search, cython.address(turns), costs, headings)
        _search(search, cython.address(turns))
    routes = []
    for heading in range(headings):
        ray: Ray = turns.arrivals[heading]
        if ray.dist <= turns.bound < INFINITY:
            first = _retrace(search, cython.address(turns), ray)
            answer = as_answer(search.map, start[0], cython.address(search.path), ray.dist)
            routes.append((first, heading, answer))
    clean(search)
    give_back(workspace, grid)
    return routes


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _open(search: cython.pointer[Search], turns: cython.pointer[Turns]) -> cython.int:
    begin(search)
    map, memory = search.map, cython.address(search.scratch.bytes)
    slots: cython.Py_ssize_t = 8 * map.link_count
    memory.count = 0
    reserve_bytes(memory, map.cells * (cython.sizeof(Record) + 1) + slots * cython.sizeof(Ray))
    turns.records = cython.cast(cython.pointer[Record], memory.items)
    turns.landings = cython.cast(cython.pointer[Ray], turns.records + map.cells)
    turns.passed = cython.cast(cython.p_uchar, turns.landings + slots)
    reserve(cython.address(search.labels.link_parents), slots)
    turns.befores = search.labels.link_parents.items
    for slot in range(slots):
        turns.landings[slot].dist = INFINITY
    for heading in range(8):
        turns.arrivals[heading].dist = INFINITY
    turns.bound, search.doubts_from = INFINITY, search.work
    width = min(map.cheapest * map.shortest, turns.cost) / _BUCKETS_A_STEP
    reach = 2 * (_PERIOD * map.dearest * map.longest + turns.cost)
    open_buckets(cython.address(search.scratch.buckets), width, reach)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _set_out(
    search: cython.pointer[Search],
    turns: cython.pointer[Turns],
    opening: cython.p_double,
    headings: cython.int,
) -> cython.int:
    map, start = search.map, search.query.sources.items[0]
    search.labels.marks[start] &= GOAL
    search.labels.dist[start] = INFINITY
    table = 8 * parity_of(map, start)
    for heading in range(headings):
        if map.bearings[table + map.directions[table + heading]] == heading:
            _cast(search, turns, Ray(opening[heading], start, heading, _START))
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _search(search: cython.pointer[Search], turns: cython.pointer[Turns]) -> cython.int:
    map, marks = search.map, search.labels.marks
    frontier, bucket = (
        cython.address(search.scratch.buckets),
        cython.address(search.scratch.ints[0]),
    )
    while advance(frontier) and least_key(frontier) <= turns.bound:
        take_bucket(frontier, bucket)
        for i in range(bucket.count):
            soon: cython.Py_ssize_t = bucket.items[min(i + _PREFETCH_AHEAD, bucket.count - 1)] >> 2
            prefetch(marks + soon)
            prefetch(map.exits + soon)
            prefetch(turns.passed + soon)
            for down in range(-1, 2):
                near = soon + down * map.columns
                prefetch(search.labels.dist + near)
                prefetch(turns.records + near)
                if map.cost:
                    prefetch(map.cost + near)
            cell, kind = bucket.items[i] >> 2, bucket.items[i] & 3
            if kind == _TURN:
                if not marks[cell] & EXPANDED:
                    _turn(search, turns, cell)
            elif kind == _LAND:
                _cast(search, turns, turns.landings[cell])
            elif marks[cell] & _WAITING:
                _resume(search, turns, cell)
        count_work(search, 8 * bucket.count)
        if turns.bound == INFINITY and is_cut_off(search, CELLS_A_DOUBT):
            break
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _turn(
    search: cython.pointer[Search], turns: cython.pointer[Turns], cell: cython.int
) -> cython.int:
    """Cast a ray in each direction where it could be the cheapest."""
    map, dist = search.map, search.labels.dist
    search.labels.marks[cell] |= EXPANDED
    so_far = dist[cell]
    ways: cython.int = map.exits[cell] & ~turns.passed[cell]
    # Most rays would end at their first cell. That is seen here without a branch to mispredict.
    if map.flat:
        for direction in range(8):
            if direction == map.moves:
                break
            beside: cython.int = cell + (map.offsets[direction] & -(ways >> direction & 1))
            ways &= ~((dist[beside] < so_far + price(map, cell, beside, direction)) << direction)
    table = 8 * parity_of(map, cell) if ways else 0
    while ways:
        way = lowest_bit(ways)
        ways &= ways - 1
        ray = Ray(so_far + turns.cost, cell, map.bearings[table + way], cell)
        _step(search, cython.address(ray), way)
        _cast(search, turns, ray)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _resume(
    search: cython.pointer[Search], turns: cython.pointer[Turns], cell: cython.int
) -> cython.int:
    map, record = search.map, turns.records[cell]
    search.labels.marks[cell] &= ~_WAITING
    row = row_of(map, cell)
    column = cell - row * map.columns
    ray = Ray(record.kept, cell, _checkpoint(row, column), record.kept_origin)
    _step(search, cython.address(ray), map.directions[8 * parity(map, row, column) + ray.heading])
    return _cast(search, turns, ray)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _step(
    search: cython.pointer[Search], ray: cython.pointer[Ray], direction: cython.int
) -> cython.void:
    left, ray.cell = ray.cell, neighbour(search.map, ray.cell, direction)
    ray.dist += price(search.map, left, ray.cell, direction)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _checkpoint(row: cython.uint, column: cython.uint) -> cython.int:
    """Return the heading, if it is one, for which a cell is a checkpoint."""
    return (3 * row + column) % _PERIOD


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _cast(search: cython.pointer[Search], turns: cython.pointer[Turns], ray: Ray) -> cython.int:
    """Run a ray on from the cell that it has just come to."""
    map, labels = search.map, cython.address(search.labels)
    first = ray.cell
    while ray.dist <= search.query.limit:
        cell, old = ray.cell, labels.dist[ray.cell]
        improves = cheaper(ray.dist, old)
        if not improves and not cheaper(ray.dist, old + turns.cost):
            break
        row = row_of(map, cell)
        column = cell - row * map.columns
        table = 8 * parity(map, row, column)
        direction: cython.int = map.directions[table + ray.heading]
        mark: cython.int = labels.marks[cell]
        record = turns.records + cell
        if improves:
            if old == INFINITY:
                touch(labels, cython.address(cell), 1)
                record.kept = INFINITY
            # Of the rays that have passed, only the one that was cheapest has a known distance.
            close: cython.int = old < ray.dist + turns.cost
            turns.passed[cell] = close << map.directions[table + (mark & _HEADING)]
            labels.dist[cell], record.origin = ray.dist, ray.origin
            labels.marks[cell] = mark & (GOAL | _WAITING) | REACHED | ray.heading
            key = ray.dist + turns.cost + _heuristic(search, turns, cell, row, column)
            _queue(search, turns, key, 4 * cell + _TURN)
        turns.passed[cell] |= 1 << direction
        if mark & GOAL and ray.dist < turns.arrivals[ray.heading].dist:
            turns.arrivals[ray.heading] = ray
            turns.bound = min(turns.bound, ray.dist + turns.slack)
        if map.linked and map.linked[cell]:
            _take_links(search, turns, ray)
        if not map.exits[cell] >> direction & 1:
            break
        if _checkpoint(row, column) == ray.heading:
            if cheaper(ray.dist, record.kept):
                record.kept, record.kept_origin = ray.dist, ray.origin
                labels.marks[cell] |= _WAITING
                key = ray.dist + _heuristic(search, turns, cell, row, column)
                key += turns.cost * _must_turn(search, turns, row, column, direction)
                _queue(search, turns, key, 4 * cell + _RESUME)
            break
        _step(search, cython.address(ray), direction)
        if ray.cell == first:  # It has gone right round a map that wraps.
            break
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _take_links(
    search: cython.pointer[Search], turns: cython.pointer[Turns], ray: Ray
) -> cython.int:
    map = search.map
    arcs: Arcs = arcs_of(map, ray.cell, False)
    arcs.ways = 0
    while next_arc(cython.address(arcs)):
        slot: cython.int = 8 * (arcs.link - 1 - map.links[0]) + ray.heading
        new = ray.dist + arcs.price
        if cheaper(new, turns.landings[slot].dist):
            turns.landings[slot] = Ray(new, arcs.cell, ray.heading, _START - 1 - slot)
            turns.befores[slot] = ray.origin
            key = new + (remaining(search, arcs.cell) if turns.guided else 0.0)
            _queue(search, turns, key, 4 * slot + _LAND)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _queue(
    search: cython.pointer[Search],
    turns: cython.pointer[Turns],
    key: cython.double,
    entry: cython.int,
) -> cython.int:
    if cheaper(key, turns.bound):
        enqueue(cython.address(search.scratch.buckets), key, entry)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _heuristic(
    search: cython.pointer[Search],
    turns: cython.pointer[Turns],
    cell: cython.int,
    row: cython.int,
    column: cython.int,
) -> cython.double:
    if not turns.aimed:
        return remaining(search, cell) if turns.guided else 0.0
    goal = cython.address(search.heuristic.aims[0].box)
    return plain_span(goal.top - row, goal.left - column, search.map.moves) * search.map.cheapest


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _must_turn(
    search: cython.pointer[Search],
    turns: cython.pointer[Turns],
    row: cython.int,
    column: cython.int,
    direction: cython.int,
) -> cython.bint:
    """Say whether a lone goal is known not to lie straight ahead."""
    goal = cython.address(search.heuristic.aims[0].box)
    down, across = goal.top - row, goal.left - column
    steps = max(down, -down, across, -across)
    aside: cython.int = (down - steps * row_step(direction)) | (
        across - steps * column_step(direction)
    )
    return turns.aimed and aside != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _retrace(search: cython.pointer[Search], turns: cython.pointer[Turns], ray: Ray) -> cython.int:
    """Go back along a ray and those before it, into the path. Return the first heading."""
    map, path = search.map, cython.address(search.path)
    clear_path(path)
    while True:
        slot: cython.int = _START - 1 - ray.origin
        source = search.query.sources.items[0] if ray.origin == _START else ray.origin
        while ray.cell != (source if slot < 0 else turns.landings[slot].cell):
            back: cython.int = map.directions[8 * parity_of(map, ray.cell) + (ray.heading ^ 1)]
            prepend(path, back ^ 1, ray.cell)
            ray.cell = neighbour(map, ray.cell, back)
        if ray.origin == _START:
            return ray.heading
        if slot >= 0:
            prepend(path, LINK, ray.cell)
            ray.cell, ray.origin = map.links[0][slot >> 3].near, turns.befores[slot]
        else:
            ray.heading = search.labels.marks[ray.cell] & _HEADING
            ray.origin = turns.records[ray.cell].origin
