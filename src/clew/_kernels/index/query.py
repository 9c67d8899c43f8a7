"""Answering a query from a contraction hierarchy.

From each end, A* searches upwards as far as the gates into the core. A shortest route joins the two
searches, either at a node that both expand or through the core's table.
"""

import cython
from cython.cimports.clew._kernels.grid.steps import cheaper, plain_span
from cython.cimports.clew._kernels.index.hierarchy import Hierarchy, pair
from cython.cimports.clew._kernels.index.subgoals import in_sight
from cython.cimports.clew._kernels.index.unpacking import expect, unpack
from cython.cimports.clew._kernels.search.path import clear_path, prepend_stretch
from cython.cimports.clew._kernels.search.state import NO_ROUTE, Plan, Search, count_work
from cython.cimports.clew._kernels.support.heap import Heap, heap_pop, heap_push
from cython.cimports.clew._kernels.support.lists import Ints, append, reserve_bytes
from cython.cimports.clew._kernels.support.machine import prefetch
from cython.cimports.libc.math import INFINITY

# One end's upward search, heading for the row and column of the other end. Each node has two
# distances and two parents: at twice its number from the start, and after that from the goal.
Upward = cython.struct(
    side=cython.int,
    row=cython.int,
    column=cython.int,
    frontier=cython.pointer[Heap],
    gates=cython.pointer[Ints],
)
Parent = cython.struct(node=cython.int, arc=cython.int)
Meeting = cython.struct(length=cython.double, near=cython.int, far=cython.int)


def query_hierarchy(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    """Find the route's length, if the plan has a place for it, or else the route."""
    graph, scratch = plan.hierarchy, cython.address(search.scratch)
    start, goal = search.query.sources.items[0], search.query.goals.items[0]
    columns, cheapest = graph.map.columns, graph.map.cheapest
    ends = cython.declare(
        cython.int[4], [start // columns, start % columns, goal // columns, goal % columns]
    )
    count_work(search, 16)
    for i in range(2):
        end: cython.Py_ssize_t = goal if i else start
        prefetch(graph.map.exits + end)
        prefetch(graph.node + end)
        prefetch(graph.clear + 4 * end)
    if _open_between(search, ends):
        if plan.length:
            plan.length[0] = (
                plain_span(ends[2] - ends[0], ends[3] - ends[1], graph.map.moves) * cheapest
            )
        return goal
    scratch.bytes.count = 0
    reserve_bytes(cython.address(scratch.bytes), (2 * graph.nodes + 1) * cython.sizeof(Parent))
    labelled = cython.address(scratch.ints[2])
    labelled.count = 0
    sides = cython.declare(Upward[2])
    sides[0] = Upward(
        0, ends[2], ends[3], cython.address(scratch.heaps[0]), cython.address(scratch.ints[0])
    )
    sides[1] = Upward(
        1, ends[0], ends[1], cython.address(scratch.heaps[1]), cython.address(scratch.ints[1])
    )
    best = Meeting(INFINITY, -1, -1)
    _enter(search, graph, sides[0], start)
    _enter(search, graph, sides[1], goal)
    while True:
        near = sides[0].frontier.items[0].key if sides[0].frontier.count else INFINITY
        far = sides[1].frontier.items[0].key if sides[1].frontier.count else INFINITY
        if not cheaper(min(near, far), best.length):
            break
        side: cython.int = far < near
        count_work(search, 10)
        _expand(search, graph, sides[side], sides[1 - side].gates, cython.address(best))
    if plan.length:
        plan.length[0] = best.length * cheapest
    elif best.near >= 0:
        _retrace(search, graph, ends, best)
    for i in range(labelled.count):
        search.labels.dist[labelled.items[i]] = INFINITY
    return goal if best.near >= 0 else NO_ROUTE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _parents(search: cython.pointer[Search]) -> cython.pointer[Parent]:
    return cython.cast(cython.pointer[Parent], search.scratch.bytes.items)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _open_between(search: cython.pointer[Search], ends: cython.p_int) -> cython.int:
    """Say whether the plainest way between the ends is open, and if so leave it as the route."""
    map, path = search.map, cython.address(search.path)
    prepend_stretch(path, ends[2] - ends[0], ends[3] - ends[1], map.moves)
    cell, moves = search.query.sources.items[0], path.moves.items
    for i in range(path.moves.count - 1, -1, -1):
        if not map.exits[cell] >> moves[i] & 1:
            clear_path(path)
            return False
        cell += map.offsets[moves[i]]
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _enter(
    search: cython.pointer[Search],
    graph: cython.pointer[cython.const[Hierarchy]],
    upward: Upward,
    cell: cython.int,
) -> cython.int:
    """Begin a search from the nodes in sight of a cell."""
    upward.frontier.count = upward.gates.count = 0
    none = Parent(-1, -1)
    if graph.node[cell] >= 0:
        return _relax(search, graph, upward, graph.node[cell], 0, none, INFINITY)
    seen = cython.address(search.scratch.heaps[2])
    in_sight(graph, cell, seen)
    count_work(search, 6 * seen.count)
    for i in range(seen.count):
        _relax(search, graph, upward, seen.items[i].item, seen.items[i].key, none, INFINITY)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _expand(
    search: cython.pointer[Search],
    graph: cython.pointer[cython.const[Hierarchy]],
    upward: Upward,
    facing: cython.pointer[Ints],
    best: cython.pointer[Meeting],
) -> cython.int:
    """Expand the most promising node of one side, given the gates that the other has found."""
    entry = heap_pop(upward.frontier)
    node = entry.item
    mine, theirs = search.labels.dist + upward.side, search.labels.dist + 1 - upward.side
    dist = mine[2 * node]
    if entry.key > dist + _heuristic(graph, upward, node):
        return 0
    in_core: cython.bint = node >= graph.low
    if in_core and graph.tabled:
        append(upward.gates, node)
        count_work(search, facing.count)
        for i in range(facing.count):
            gate = facing.items[i]
            length = (
                dist + graph.between[pair(node - graph.low, gate - graph.low)] + theirs[2 * gate]
            )
            if length < best.length:
                best[0] = (
                    Meeting(length, gate, node) if upward.side else Meeting(length, node, gate)
                )
        return 0
    if dist + theirs[2 * node] < best.length:
        best[0] = Meeting(dist + theirs[2 * node], node, node)
    if in_core and upward.side:
        return 0
    arcs, count = graph.arcs + graph.first[node], graph.first[node + 1] - graph.first[node]
    count_work(search, count // 2)
    # Stall on demand: a node that is as near by way of a higher one is not needed.
    for i in range(0 if in_core else count):
        if not cheaper(dist, mine[2 * arcs[i].to] + arcs[i].length):
            return 0
    for i in range(count):
        parent = Parent(node, graph.first[node] + i)
        _relax(search, graph, upward, arcs[i].to, dist + arcs[i].length, parent, best.length)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _relax(
    search: cython.pointer[Search],
    graph: cython.pointer[cython.const[Hierarchy]],
    upward: Upward,
    node: cython.int,
    dist: cython.double,
    parent: Parent,
    bound: cython.double,
) -> cython.int:
    slot: cython.int = 2 * node + upward.side
    if not cheaper(dist, search.labels.dist[slot]):
        return 0
    search.labels.dist[slot], _parents(search)[slot] = dist, parent
    append(cython.address(search.scratch.ints[2]), slot)
    prefetch(graph.arcs + graph.first[node])
    key = dist + _heuristic(graph, upward, node)
    return heap_push(upward.frontier, key, node) if key < bound else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _heuristic(
    graph: cython.pointer[cython.const[Hierarchy]], upward: Upward, node: cython.int
) -> cython.double:
    place = graph.places + 2 * node
    return plain_span(upward.row - place[0], upward.column - place[1], graph.map.moves)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _retrace(
    search: cython.pointer[Search],
    graph: cython.pointer[cython.const[Hierarchy]],
    ends: cython.p_int,
    best: Meeting,
) -> cython.int:
    """Go back from the goal: up its side, across the core, and down the start's."""
    parents, pending = _parents(search), cython.address(search.scratch.ints[0])
    pending.count = 0
    at = best.far
    while parents[2 * at + 1].node >= 0:
        expect(pending, at, parents[2 * at + 1].arc)
        at = parents[2 * at + 1].node
    _stretch(search, graph.places + 2 * at, ends + 2)
    at = unpack(graph, pending, at, cython.address(search.path))
    row = cython.cast(cython.Py_ssize_t, best.near - graph.low) * (graph.nodes - graph.low)
    while at != best.near:
        arc: cython.int = graph.first[at] + graph.hop[row + at - graph.low]
        expect(pending, graph.arcs[arc].to, arc)
        at = unpack(graph, pending, at, cython.address(search.path))
    while parents[2 * at].node >= 0:
        expect(pending, parents[2 * at].node, parents[2 * at].arc)
        at = unpack(graph, pending, at, cython.address(search.path))
    return _stretch(search, ends, graph.places + 2 * at)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _stretch(
    search: cython.pointer[Search], early: cython.p_const_int, late: cython.p_const_int
) -> cython.int:
    down, across = late[0] - early[0], late[1] - early[1]
    return prepend_stretch(cython.address(search.path), down, across, search.map.moves)
