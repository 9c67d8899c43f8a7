"""Which kernel answers a question fastest, and running it."""

import cython
from cython.cimports.clew._kernels.grid.grid import Grid, Map
from cython.cimports.clew._kernels.grid.steps import BLOCKED, HEADING, SOURCE
from cython.cimports.clew._kernels.index.hierarchy import Prepared
from cython.cimports.clew._kernels.index.query import look_up
from cython.cimports.clew._kernels.search.best_first import best_first
from cython.cimports.clew._kernels.search.bfs import flood
from cython.cimports.clew._kernels.search.delta_stepping import sweep
from cython.cimports.clew._kernels.search.hadlock import stacks
from cython.cimports.clew._kernels.search.jps import jump
from cython.cimports.clew._kernels.search.jps_planes import Stops, lay_stops
from cython.cimports.clew._kernels.search.plan import (
    AUTO,
    BEST_FIRST,
    BFS,
    BREADTH_FIRST,
    DEPTH_FIRST,
    DFS,
    DIJKSTRA,
    FLOOD,
    GREEDY,
    JPS,
    JUMPS,
    LOOK_UP,
    STACKS,
    SWEEP,
    Plan,
)
from cython.cimports.clew._kernels.search.state import GAVE_UP, NO_ROUTE, Search, estimate
from cython.cimports.clew._kernels.search.textbook import textbook
from cython.cimports.clew._kernels.search.workspace import clean, set_out
from cython.cimports.clew._kernels.support.lists import reserve_bytes
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.cpython.pyport import PY_SSIZE_T_MAX
from cython.cimports.libc.stdint import uint32_t, uint64_t

_ORDER = cython.declare(cython.uchar[8], [0, 1, 2, 3, 4, 5, 6, 7])


def plan_for(
    grid: Grid,
    method: cython.int,
    goals: cython.Py_ssize_t,
    plain: cython.bint,
) -> Plan:
    """Choose a kernel. A `plain` one takes a state at a time, as traces and turn costs need."""
    map = cython.address(grid.map)
    if not grid.typical:
        _sample(grid)
    plan = cython.declare(Plan)
    plan.roomy, plan.typical = grid.roomy, grid.typical
    plan.order, plan.stops, plan.hierarchy = _ORDER, cython.NULL, cython.NULL
    plan.parts, plan.length = cython.NULL, cython.NULL
    plan.paying, plan.guided = method != GREEDY, method != DIJKSTRA
    plan.free = method == AUTO
    plan.peek = plan.free and goals == 1 and map.cells > 2**14
    uniform: cython.bint = not map.cost
    level: cython.bint = uniform and map.moves == 4
    jumpable: cython.bint = uniform and not (level or grid.thin or grid.corners)
    if method == DFS:
        plan.kernel = DEPTH_FIRST
    elif method == BFS:
        plan.kernel = BREADTH_FIRST if plain else FLOOD
    elif method == JPS or (method == AUTO and jumpable and not plain):
        plan.kernel = JUMPS
        if grid.stops is None:
            grid.stops = lay_stops(map)
        plan.stops = cython.cast(cython.pointer[Stops], address(grid.stops))
    elif plain or method == GREEDY:
        plan.kernel = BEST_FIRST
    elif level and (method == DIJKSTRA or (method == AUTO and not plan.roomy)):
        plan.kernel = FLOOD
    else:
        plan.kernel = STACKS if level and goals == 1 else SWEEP
    plan.weighs = plan.kernel >= SWEEP
    return plan


def usual_plan(grid: Grid, prepared: Prepared | None) -> Plan:
    """Choose for one goal and no options, with the prepared maze if there is one."""
    ranked: cython.bint = prepared is not None and prepared.hierarchy.map != cython.NULL
    plan = plan_for(grid, BFS if ranked else AUTO, 1, False)
    if prepared is not None:
        plan.parts, plan.peek = prepared.parts, False
    if ranked:
        plan.kernel, plan.hierarchy = LOOK_UP, cython.address(prepared.hierarchy)
    return plan


@cython.cfunc
@cython.exceptval(check=False)
def _sample(grid: Grid) -> cython.void:
    """Judge from a few cells whether the maze is rooms or corridors, and what a step costs."""
    map: cython.pointer[Map] = cython.address(grid.map)
    cells: uint64_t = map.cells
    costs = cython.declare(cython.double[128])
    floor: cython.int = 0
    forks: cython.int = 0
    spot: uint32_t = 0
    for _ in range(min(128, 8 + map.cells // 32)):
        spot += cython.cast(uint32_t, 0x9E3779B9)  # Steps of the golden ratio spread evenly.
        cell = spot * cells >> 32
        ways: cython.int = map.exits[cell] & 15
        if map.cost and ways:
            place = floor
            while place and costs[place - 1] > map.cost[cell]:
                costs[place] = costs[place - 1]
                place -= 1
            costs[place] = map.cost[cell]
        floor += ways != 0
        forks += 0xE880 >> ways & 1  # Three or four bits are set.
    grid.roomy = 8 * forks >= 3 * floor
    grid.typical = costs[floor // 2] if map.cost and floor else map.cheapest


def run(search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]) -> cython.int:
    """Search from one source. Return the goal reached, with the route to it in `search.back`."""
    search.back.count = 0
    if plan.parts and plan.parts[search.sources[0]] != plan.parts[search.goals[0]]:
        return NO_ROUTE
    if plan.kernel == LOOK_UP:
        return look_up(search, plan.hierarchy, plan.length)
    if plan.peek and _sealed(search, False):
        return NO_ROUTE
    if plan.kernel == JUMPS:
        # Jumps cannot go round avoided cells, but their route is right unless it meets one.
        found = _jump(search, plan)
        if found < 0 or not search.avoid_count or not _obstructed(search):
            return found
    set_out(search)
    if search.goal_count == 1 and search.marks[search.goals[0] << search.shift] & BLOCKED:
        found = NO_ROUTE
    elif plan.kernel == FLOOD:
        found = flood(search, plan.roomy, PY_SSIZE_T_MAX, cython.NULL)
    elif plan.kernel == STACKS:
        found = _head_for_goal(search, plan)
    elif plan.kernel == SWEEP or plan.kernel == JUMPS:
        found = _dash(search, plan)
        if found == GAVE_UP:
            clean(search)
            if plan.peek and _sealed(search, True):
                return NO_ROUTE
            set_out(search)
            found = spread(search, plan)
    elif plan.kernel == BEST_FIRST:
        found = best_first(search, plan.paying, plan.guided, 0, PY_SSIZE_T_MAX)
    else:
        found = textbook(search, plan.kernel == BREADTH_FIRST, plan.order)
    if found >= 0:
        climb(search, found)
        found >>= search.shift
    clean(search)
    return found


def spread(search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]) -> cython.int:
    """Sweep in buckets that suit a typical step or, if that goes badly, the cheapest."""
    # Diagonals offer more second ways to a cell, each of which a wide bucket may take again.
    narrow = plan.typical / (3 if search.map.moves == 4 else 8)
    # Corridors hold few cells at each distance, and seldom offer a second way to any.
    width = max(search.map.cheapest, narrow) if plan.roomy else 2 * plan.typical
    found = sweep(search, width, True, plan.roomy, plan.guided)
    if found != GAVE_UP:
        return found
    clean(search)
    set_out(search)
    return sweep(search, search.map.cheapest, False, plan.roomy, False)


def climb(search: cython.pointer[Search], state: cython.int) -> cython.int:
    """Follow the marks from a state back to its source, into `search.back`; return that state."""
    marks, shift, back = search.marks, search.shift, cython.address(search.back)
    offsets: cython.p_const_int = search.map.offsets
    back.count = 0
    while not marks[state] & SOURCE:
        reserve_bytes(back, 1024)
        out, count, room = back.items, back.count, back.room
        while count < room and not marks[state] & SOURCE:
            heading: cython.int = marks[state] & HEADING
            if shift:
                out[count] = state & (1 << shift) - 1
                state = (state >> shift) - offsets[out[count]] << shift | heading
            else:
                out[count] = heading
                state -= offsets[heading]
            count += 1
        back.count = count
    return state


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _head_for_goal(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    """Use the stacks. Past twice the straight way, a flood takes more cells but less time."""
    found = stacks(search, 4 + _steps_apart(search) // 2 if plan.free else PY_SSIZE_T_MAX)
    if found != GAVE_UP:
        return found
    clean(search)
    set_out(search)
    return flood(search, plan.roomy, PY_SSIZE_T_MAX, cython.NULL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _steps_apart(search: cython.pointer[Search]) -> cython.Py_ssize_t:
    steps = estimate(search, search.sources[0], 0) / search.map.cheapest
    return cython.cast(cython.Py_ssize_t, steps)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _dash(search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]) -> cython.int:
    """Try plain A* briefly. Where most cells cost the least, it may run straight to the goal."""
    if not plan.guided or plan.typical > search.map.cheapest:
        return GAVE_UP
    return best_first(search, True, True, 0, 32 + 2 * _steps_apart(search))


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _sealed(search: cython.pointer[Search], sweeping: cython.bint) -> cython.int:
    """Say whether a distant goal lies in a pocket. From the start, that takes a whole search.

    The look costs a small share of the search to come: a line of cells or, if `sweeping`, an area.
    """
    columns, start, goal = search.map.columns, search.sources[0], search.goals[0]
    apart: cython.Py_ssize_t = abs(start // columns - goal // columns) + abs(
        start % columns - goal % columns
    )
    if apart < 64:
        return False
    _swap_ends(search)
    search.exits = search.map.entries
    set_out(search)
    budget = apart * apart // 32 if sweeping else 16 + apart // 16
    found = flood(search, sweeping, budget, cython.NULL)
    clean(search)
    search.exits = search.map.exits
    _swap_ends(search)
    return found == NO_ROUTE


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _jump(search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]) -> cython.int:
    """Jump to the one goal or, as a scan looks out for one cell only, from several to the start."""
    reverse: cython.bint = search.goal_count > 1
    if reverse:
        _swap_ends(search)
    avoided, search.avoid_count = search.avoid_count, 0
    set_out(search)
    search.avoid_count = avoided
    found = jump(search, plan.stops)
    clean(search)
    if not reverse:
        return found if found < 0 else search.goals[0]
    _swap_ends(search)
    moves, count = search.back.items, search.back.count
    for i in range((count + 1) // 2):
        moves[i], moves[count - 1 - i] = moves[count - 1 - i] ^ 1, moves[i] ^ 1
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _obstructed(search: cython.pointer[Search]) -> cython.int:
    """Say whether the route found enters an avoided cell."""
    set_out(search)
    cell = search.sources[0]
    met: cython.int = 0
    for i in range(search.back.count - 1, -1, -1):
        cell += search.map.offsets[search.back.items[i]]
        met |= search.marks[cell] & BLOCKED
    clean(search)
    return met


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _swap_ends(search: cython.pointer[Search]) -> cython.void:
    search.sources, search.goals = search.goals, search.sources
    search.source_count, search.goal_count = search.goal_count, search.source_count
