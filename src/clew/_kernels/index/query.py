"""Answering a query from a prepared maze.

Each end climbs the hierarchy, by A*, as far as the gates into the core. A shortest route joins the
two climbs, either at a node that both pass or through the core's table.
"""

import cython
from cython.cimports.clew._kernels.grid.steps import span
from cython.cimports.clew._kernels.index.hierarchy import Hierarchy, pair
from cython.cimports.clew._kernels.index.subgoals import in_sight
from cython.cimports.clew._kernels.search.state import NO_ROUTE, Label, Search, retrace, spend
from cython.cimports.clew._kernels.support.heap import Heap, heap_pop, heap_push
from cython.cimports.clew._kernels.support.lists import Ints, append, grow, pop
from cython.cimports.libc.math import INFINITY

# One end's search, heading for the row and column of the other end.
Climb = cython.struct(
    side=cython.int,
    row=cython.int,
    column=cython.int,
    heap=cython.pointer[Heap],
    gates=cython.pointer[Ints],
)
Meeting = cython.struct(length=cython.double, near=cython.int, far=cython.int)


def look_up(
    search: cython.pointer[Search],
    graph: cython.pointer[cython.const[Hierarchy]],
    length: cython.p_double,
) -> cython.int:
    """Find the route's `length` or, if that is null, retrace the route. Return the goal."""
    start, goal, columns = search.sources[0], search.goals[0], graph.map.columns
    ends = cython.declare(
        cython.int[4], [start // columns, start % columns, goal // columns, goal % columns]
    )
    spend(search, 16)
    if _open_between(search, ends):
        if length:
            length[0] = span(ends[2] - ends[0], ends[3] - ends[1], graph.map.moves)
        return goal
    _make_labels(search, graph.nodes)
    labels = search.labels
    search.touched.count = 0
    climbs = cython.declare(Climb[2])
    climbs[0] = Climb(
        0, ends[2], ends[3], cython.address(search.heap), cython.address(search.first)
    )
    climbs[1] = Climb(
        1, ends[0], ends[1], cython.address(search.other_heap), cython.address(search.second)
    )
    best = Meeting(INFINITY, -1, -1)
    _enter(search, graph, climbs[0], start)
    _enter(search, graph, climbs[1], goal)
    while True:
        near = climbs[0].heap.items[0].key if climbs[0].heap.count else INFINITY
        far = climbs[1].heap.items[0].key if climbs[1].heap.count else INFINITY
        if min(near, far) >= best.length - 1e-10:
            break
        side: cython.int = far < near
        spend(search, 10)
        _ascend(search, graph, climbs[side], climbs[1 - side].gates, cython.address(best))
    if length:
        length[0] = best.length
    elif best.near >= 0:
        _retrace(search, graph, ends, best)
    for i in range(search.touched.count):
        labels[search.touched.items[i]].dist = INFINITY
    return goal if best.near >= 0 else NO_ROUTE


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _open_between(search: cython.pointer[Search], ends: cython.p_int) -> cython.int:
    """Say whether the plainest way between the ends is open, and if so leave it as the route."""
    map, back = search.map, cython.address(search.back)
    back.count = 0
    retrace(back, ends[2] - ends[0], ends[3] - ends[1], map.moves)
    cell = search.sources[0]
    for i in range(back.count - 1, -1, -1):
        if not map.exits[cell] >> back.items[i] & 1:
            back.count = 0
            return False
        cell += map.offsets[back.items[i]]
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _make_labels(search: cython.pointer[Search], nodes: cython.int) -> cython.int:
    """Make room for two clean labels for each node: one from the start, then one from the goal."""
    had = search.label_room
    if had <= 2 * nodes:
        room = cython.address(search.label_room)
        grow(cython.address(search.labels), room, 2 * nodes + 1, cython.sizeof(Label))
        for i in range(had, search.label_room):
            search.labels[i].dist = INFINITY
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _enter(
    search: cython.pointer[Search],
    graph: cython.pointer[cython.const[Hierarchy]],
    climb: Climb,
    cell: cython.int,
) -> cython.int:
    """Begin a climb from the nodes in sight of a cell."""
    climb.heap.count = climb.gates.count = 0
    if graph.node[cell] >= 0:
        return _label(search, graph, climb, graph.node[cell], Label(0, -1, -1), INFINITY)
    seen = cython.address(search.sighted)
    in_sight(graph, cell, seen)
    spend(search, 6 * seen.count)
    for i in range(seen.count):
        _label(search, graph, climb, seen.items[i].item, Label(seen.items[i].key, -1, -1), INFINITY)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _ascend(
    search: cython.pointer[Search],
    graph: cython.pointer[cython.const[Hierarchy]],
    climb: Climb,
    facing: cython.pointer[Ints],
    best: cython.pointer[Meeting],
) -> cython.int:
    """Take the most promising node of one climb, given the gates that the other has found."""
    entry = heap_pop(climb.heap)
    node, mine, theirs = entry.item, search.labels + climb.side, search.labels + 1 - climb.side
    dist = mine[2 * node].dist
    if entry.key > dist + _rest(graph, climb, node):
        return 0
    in_core: cython.bint = node >= graph.low
    if in_core and graph.tabled:
        append(climb.gates, node)
        spend(search, facing.count)
        for i in range(facing.count):
            gate = facing.items[i]
            length = (
                dist
                + graph.between[pair(node - graph.low, gate - graph.low)]
                + theirs[2 * gate].dist
            )
            if length < best.length:
                best[0] = Meeting(length, gate, node) if climb.side else Meeting(length, node, gate)
        return 0
    if dist + theirs[2 * node].dist < best.length:
        best[0] = Meeting(dist + theirs[2 * node].dist, node, node)
    if in_core and climb.side:
        return 0
    arcs, count = graph.arcs + graph.first[node], graph.first[node + 1] - graph.first[node]
    spend(search, count // 2)
    # A node that is as near by way of a higher one is not needed.
    for i in range(0 if in_core else count):
        if mine[2 * arcs[i].to].dist + arcs[i].length <= dist + 1e-10:
            return 0
    for i in range(count):
        label = Label(dist + arcs[i].length, node, arcs[i].middle)
        _label(search, graph, climb, arcs[i].to, label, best.length)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _label(
    search: cython.pointer[Search],
    graph: cython.pointer[cython.const[Hierarchy]],
    climb: Climb,
    node: cython.int,
    label: Label,
    bound: cython.double,
) -> cython.int:
    slot: cython.int = 2 * node + climb.side
    if label.dist >= search.labels[slot].dist - 1e-10:
        return 0
    search.labels[slot] = label
    append(cython.address(search.touched), slot)
    key = label.dist + _rest(graph, climb, node)
    return heap_push(climb.heap, key, node) if key < bound else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rest(
    graph: cython.pointer[cython.const[Hierarchy]], climb: Climb, node: cython.int
) -> cython.double:
    place = graph.places + 2 * node
    return span(climb.row - place[0], climb.column - place[1], graph.map.moves)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _retrace(
    search: cython.pointer[Search],
    graph: cython.pointer[cython.const[Hierarchy]],
    ends: cython.p_int,
    best: Meeting,
) -> cython.int:
    """Go back from the goal: up its climb, across the core, and down the start's."""
    labels, pending = search.labels, cython.address(search.first)
    pending.count = 0
    at = best.far
    while labels[2 * at + 1].parent >= 0:
        _expect(pending, at, labels[2 * at + 1].middle)
        at = labels[2 * at + 1].parent
    _stretch(search, graph.places + 2 * at, ends + 2)
    at = _unpack(search, graph, at)
    row = cython.cast(cython.Py_ssize_t, best.near - graph.low) * (graph.nodes - graph.low)
    while at != best.near:
        arc = graph.arcs + graph.first[at] + graph.hop[row + at - graph.low]
        _expect(pending, arc.to, arc.middle)
        at = _unpack(search, graph, at)
    while labels[2 * at].parent >= 0:
        _expect(pending, labels[2 * at].parent, labels[2 * at].middle)
        at = _unpack(search, graph, at)
    return _stretch(search, ends, graph.places + 2 * at)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _unpack(
    search: cython.pointer[Search], graph: cython.pointer[cython.const[Hierarchy]], at: cython.int
) -> cython.int:
    """Follow the pending arcs from a node, opening each shortcut, and return where they end."""
    pending = cython.address(search.first)
    while pending.count:
        middle = pop(pending)
        to = pop(pending)
        while middle >= 0:
            before: cython.int = -1
            after: cython.int = -1
            for i in range(graph.first[middle], graph.first[middle + 1]):
                before = graph.arcs[i].middle if graph.arcs[i].to == at else before
                after = graph.arcs[i].middle if graph.arcs[i].to == to else after
            _expect(pending, to, after)
            to, middle = middle, before
        _stretch(search, graph.places + 2 * to, graph.places + 2 * at)
        at = to
    return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _expect(pending: cython.pointer[Ints], to: cython.int, middle: cython.int) -> cython.int:
    append(pending, to)
    return append(pending, middle)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _stretch(
    search: cython.pointer[Search], early: cython.p_const_int, late: cython.p_const_int
) -> cython.int:
    back = cython.address(search.back)
    return retrace(back, late[0] - early[0], late[1] - early[1], search.map.moves)
