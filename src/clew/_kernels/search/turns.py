"""A* where a change of heading has a price. A state is a cell and the heading it is entered on.

All turns cost alike, so only a cell's cheapest state need turn. Any other goes straight on, and is
dropped once it is a whole turn dearer than the cheapest. That leaves two or three states a cell.
A link keeps the heading. States within a bucket are expanded in any order, and again if improved;
those whose key ties with the last one skip the buckets for a stack.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.directions import LINK, STAY, column_step, row_step
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.map import parity_of, row_of
from cython.cimports.clew._kernels.grid.steps import (
    Arcs,
    arcs_of,
    cheaper,
    first_link,
    neighbour,
    next_arc,
)
from cython.cimports.clew._kernels.search.heuristic import way_to
from cython.cimports.clew._kernels.search.labels import ENTRY, EXPANDED, GOAL, REACHED, touch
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
from cython.cimports.clew._kernels.support.lists import append, pop, reserve, reserve_bytes
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.math import INFINITY

# Buckets are this many to the cheapest step or turn. Narrower ones gain nothing.
_BUCKETS_A_STEP = cython.declare(cython.const[cython.double], 2)

# A state is `cell << shift | heading`. A cell's own labels hold its cheapest state: the distance,
# and the heading as the entry. Nothing here is cleaned, as a cell's mark vouches for the rest.
States = cython.struct(
    shift=cython.int,
    turn_cost=cython.double,
    guided=cython.bint,
    known=cython.p_uchar,  # for each cell, the headings that have been reached
    dist=cython.p_double,
    marks=cython.p_uchar,  # the heading before, STAY or LINK; and EXPANDED
    goal=cython.int,
    best=cython.double,  # the cost of that goal, or the limit
    slack=cython.double,  # how much dearer another heading may be and still be wanted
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
    states = cython.declare(States)
    states.shift, states.guided = 2 if grid.movement.moves == 4 else 3, guided
    states.turn_cost, states.slack = turn_cost, turn_cost if onward else 0.0
    with cython.nogil:
        if search.labels.kept:
            fill(search.labels.dist, search.map.cells)
        _search(search, cython.address(states), costs)
    routes = []
    for heading in range(1 << states.shift if states.goal >= 0 else 0):
        state: cython.int = states.goal << states.shift | heading
        if states.known[states.goal] >> heading & 1 and (
            states.dist[state] <= states.best + states.slack
        ):
            first = _follow(search, cython.address(states), state)
            answer = as_answer(
                search.map, start[0], cython.address(search.path), states.dist[state]
            )
            routes.append((first, heading, answer))
    clean(search)
    give_back(workspace, grid)
    return routes


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _search(
    search: cython.pointer[Search], states: cython.pointer[States], opening: cython.p_double
) -> cython.int:
    begin(search)
    map, scratch = search.map, cython.address(search.scratch)
    count: cython.Py_ssize_t = map.cells << states.shift
    scratch.bytes.count = 0
    reserve_bytes(cython.address(scratch.bytes), 9 * count + map.cells)
    reserve(cython.address(search.labels.link_parents), map.link_count << states.shift)
    states.dist = cython.cast(cython.p_double, scratch.bytes.items)
    states.marks = scratch.bytes.items + 8 * count
    states.known = states.marks + count
    states.goal, states.best = -1, search.query.limit
    frontier, bucket, ties = (
        cython.address(scratch.buckets),
        cython.address(scratch.ints[0]),
        cython.address(scratch.ints[1]),
    )
    width = min(map.cheapest * map.shortest, states.turn_cost) / _BUCKETS_A_STEP
    open_buckets(frontier, width, 2 * (map.dearest * map.longest + states.turn_cost))
    start = search.query.sources.items[0]
    search.labels.marks[start] &= GOAL
    search.labels.dist[start], ties.count = INFINITY, 0
    for heading in range(1 << states.shift):
        _relax(search, states, start, heading, opening[heading], STAY, 0)
    while advance(frontier) and least_key(frontier) <= states.best + states.slack:
        take_bucket(frontier, bucket)
        for i in range(bucket.count):
            _expand(search, states, bucket.items[i])
            while ties.count:
                _expand(search, states, pop(ties))
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _heuristic(
    search: cython.pointer[Search],
    states: cython.pointer[States],
    cell: cython.int,
    heading: cython.int,
) -> cython.double:
    """Add a turn to the usual estimate, unless a lone goal lies straight ahead."""
    if not states.guided:
        return 0
    map = search.map
    rest = remaining(search, cell)
    if search.query.goals.count != 1 or not map.plain:
        return rest
    row = row_of(map, cell)
    way = way_to(map, row, cell - row * map.columns, cython.address(search.heuristic.aims[0].box))
    steps = max(way.down, -way.down, way.across, -way.across)
    ahead: cython.bint = way.down == steps * row_step(
        heading
    ) and way.across == steps * column_step(heading)
    return rest if ahead else rest + states.turn_cost


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _expand(
    search: cython.pointer[Search], states: cython.pointer[States], state: cython.int
) -> cython.int:
    map, labels = search.map, cython.address(search.labels)
    cell: cython.int = state >> states.shift
    heading: cython.int = state - (cell << states.shift)
    so_far = states.dist[state]
    if states.marks[state] & EXPANDED or so_far > labels.dist[cell] + states.turn_cost:
        return 0
    states.marks[state] |= EXPANDED
    key = so_far + _heuristic(search, states, cell, heading)
    if states.goal >= 0 and not cheaper(key, states.best + states.slack):
        return 0
    count_work(search, 12)
    table = 8 * parity_of(map, cell)
    arcs: Arcs = arcs_of(map, cell, False)
    if labels.marks[cell] & ENTRY != heading:
        arcs.ways &= 1 << map.directions[table + heading]
    while next_arc(cython.address(arcs)):
        linking: cython.bint = arcs.direction == LINK
        onward: cython.int = heading if linking else map.bearings[table + arcs.direction]
        new = so_far + (arcs.price + (0 if onward == heading else states.turn_cost))
        if new > labels.dist[arcs.cell] + states.turn_cost:
            continue
        before: cython.int = LINK if linking else heading
        if _relax(search, states, arcs.cell, onward, new, before, key) and linking:
            labels.link_parents.items[_link_slot(search, states, arcs.cell, heading)] = cell
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _relax(
    search: cython.pointer[Search],
    states: cython.pointer[States],
    cell: cython.int,
    heading: cython.int,
    new: cython.double,
    before: cython.int,
    last_key: cython.double,
) -> cython.int:
    """Offer a state a new distance, and say whether it took it."""
    labels = cython.address(search.labels)
    state: cython.int = cell << states.shift | heading
    mark: cython.int = labels.marks[cell]
    known: cython.int = states.known[cell] if mark & REACHED else 0
    if (known >> heading & 1 and not cheaper(new, states.dist[state])) or new > search.query.limit:
        return False
    if not known:
        touch(labels, cython.address(cell), 1)
    states.known[cell] = known | 1 << heading
    states.dist[state], states.marks[state] = new, before
    if new < labels.dist[cell]:
        labels.dist[cell], labels.marks[cell] = new, mark & GOAL | REACHED | heading
        if mark & GOAL and (new < states.best or states.goal < 0):
            states.goal, states.best = cell, new
    key = new + _heuristic(search, states, cell, heading)
    if not cheaper(last_key, key) and before != STAY:
        append(cython.address(search.scratch.ints[1]), state)
    elif key <= states.best + states.slack:
        enqueue(cython.address(search.scratch.buckets), key, state)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _link_slot(
    search: cython.pointer[Search],
    states: cython.pointer[States],
    cell: cython.int,
    heading: cython.int,
) -> cython.Py_ssize_t:
    return (
        cython.cast(cython.Py_ssize_t, first_link(search.map, cell, True)) << states.shift | heading
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _follow(
    search: cython.pointer[Search], states: cython.pointer[States], state: cython.int
) -> cython.int:
    """Go back from a state into the path, and return the heading on which it set out."""
    map, path = search.map, cython.address(search.path)
    clear_path(path)
    while True:
        cell: cython.int = state >> states.shift
        heading: cython.int = state - (cell << states.shift)
        before: cython.int = states.marks[state] & ENTRY
        if before == STAY:
            return heading
        if before == LINK:
            prepend(path, LINK, cell)
            cell = search.labels.link_parents.items[_link_slot(search, states, cell, heading)]
            before = heading
        else:
            back: cython.int = map.directions[8 * parity_of(map, cell) + (heading ^ 1)]
            prepend(path, back ^ 1, cell)
            cell = neighbour(map, cell, back)
        state = cell << states.shift | before
