"""Building the hierarchy (Geisberger and others, 2008).

Nodes are taken out of the graph one by one, least important first. Where a node lay on the only
shortest way between two of its neighbours, a shortcut joins them. What is left is the core.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.steps import plain_span, rounding
from cython.cimports.clew._kernels.index.hierarchy import Arc, Hierarchy
from cython.cimports.clew._kernels.index.subgoals import in_sight
from cython.cimports.clew._kernels.support.heap import Heap, heap_pop, heap_push
from cython.cimports.clew._kernels.support.lists import Ints, append, pop
from cython.cimports.clew._kernels.support.runtime import address, out_of_memory, poll
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint16_t
from cython.cimports.libc.stdlib import calloc, free, realloc

ARC = np.dtype([("length", "f8"), ("to", "i4"), ("middle", "i4")])

# A search for a witness expands this many nodes. More find few witnesses that these do not.
_WITNESS_NODES = cython.declare(cython.const[cython.int], 60)
# A node with more arcs than this is slow to contract, so the effort is weighed first.
_DENSE = cython.declare(cython.const[cython.int], 24)

Node = cython.struct(
    arcs=cython.pointer[Arc],
    count=cython.int,
    room=cython.int,
    row=cython.int,
    column=cython.int,
    level=cython.int,
)


@cython.final
@cython.cclass
class Graph:
    """The subgoal graph, while it is being contracted."""

    nodes: cython.pointer[Node]
    size: cython.int
    moves: cython.int
    dist: cython.double[::1]
    needed: cython.double[::1]
    heap: Heap
    queue: Heap
    touched: Ints
    targets: Ints
    shortcuts: Ints
    work: cython.Py_ssize_t

    def __init__(self, grid: Grid, node: np.ndarray, clear: np.ndarray) -> None:
        graph = cython.declare(Hierarchy)
        graph.map = cython.address(grid.map)
        graph.node = cython.cast(cython.p_int, address(node))
        graph.clear = cython.cast(cython.pointer[uint16_t], address(clear))
        size: cython.int = node.max() + 1
        self.dist, self.needed = np.full(size, np.inf), np.zeros(size)
        self.nodes = cython.cast(cython.pointer[Node], calloc(size + 1, cython.sizeof(Node)))
        if not self.nodes:
            raise MemoryError
        self.size, self.moves = size, grid.map.moves
        with cython.nogil:
            for cell in range(graph.map.cells):
                if graph.node[cell] < 0:
                    continue
                self.nodes[graph.node[cell]].row = cell // graph.map.columns
                self.nodes[graph.node[cell]].column = cell % graph.map.columns
                in_sight(cython.address(graph), cell, cython.address(self.heap))
                for i in range(self.heap.count):
                    seen = self.heap.items[i]
                    self._join(graph.node[cell], seen.item, seen.key, -1)
                    self._join(seen.item, graph.node[cell], seen.key, -1)
                self._count_work(16 + self.heap.count * self.heap.count)

    def __dealloc__(self) -> None:
        for node in range(self.size):
            free(self.nodes[node].arcs)
        free(self.nodes)
        free(self.heap.items)
        free(self.queue.items)
        free(self.touched.items)
        free(self.targets.items)
        free(self.shortcuts.items)

    def contract(self, least: int, most: int, effort: float) -> np.ndarray:
        """Return the nodes contracted, in order. Leave `least`, or `most` if they are dense.

        Contracting a node takes about the cube of its arcs. If that, for all nodes still to go,
        would pass `effort`, more are left.
        """
        order = np.empty(self.size, np.int32)
        taken: cython.int[::1] = order
        done: cython.int = 0
        fewest: cython.int = least
        enough: cython.int = most
        queue = cython.address(self.queue)
        with cython.nogil:
            for node in range(self.size):
                self._thin(node)
                heap_push(queue, self._priority(node), node)
            while queue.count > fewest:
                node = heap_pop(queue).item
                # Priorities are brought up to date only here.
                if queue.count and self._priority(node) > queue.items[0].key + 1:
                    heap_push(queue, self._priority(node), node)
                    continue
                arcs: cython.double = self.nodes[node].count
                if arcs > _DENSE and not 0 <= (queue.count - enough) * arcs * arcs * arcs <= effort:
                    break
                self._plan(node)
                self._remove(node)
                taken[done] = node
                done += 1
            for i in range(queue.count):
                self._thin(queue.items[i].item)
        return order[:done]

    def arcs(self, order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return where each node's arcs begin and the arcs, with the nodes renumbered in order."""
        nodes: cython.int[::1] = order
        rank: cython.int[::1] = np.argsort(order).astype(np.int32)
        firsts = np.zeros(self.size + 1, np.int32)
        first: cython.int[::1] = firsts
        for i in range(self.size):
            first[i + 1] = first[i] + self.nodes[nodes[i]].count
        arcs = np.empty(first[self.size], ARC)
        out = cython.cast(cython.pointer[Arc], address(arcs))
        for i in range(self.size):
            for j in range(first[i + 1] - first[i]):
                arc = self.nodes[nodes[i]].arcs[j]
                middle = rank[arc.middle] if arc.middle >= 0 else -1
                out[first[i] + j] = Arc(arc.length, rank[arc.to], middle)
        return firsts, arcs

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _priority(self, node: cython.int) -> cython.double:
        return self.nodes[node].level + self.nodes[node].count / 2.0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _thin(self, node: cython.int) -> cython.int:
        """Drop each of the node's arcs that two others can stand in for."""
        own, dist = cython.address(self.nodes[node]), cython.address(self.dist[0])
        for i in range(own.count):
            dist[own.arcs[i].to] = -own.arcs[i].length
        for i in range(own.count):
            first, neighbour = own.arcs[i].length, self.nodes[own.arcs[i].to]
            for j in range(neighbour.count):
                if _loose(-dist[neighbour.arcs[j].to]) >= first + neighbour.arcs[j].length:
                    dist[neighbour.arcs[j].to] = INFINITY
            self._count_work(neighbour.count)
        for i in range(own.count - 1, -1, -1):
            to = own.arcs[i].to
            if dist[to] == INFINITY:
                self._part(node, to)
                self._part(to, node)
            dist[to] = INFINITY
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _plan(self, node: cython.int) -> cython.int:
        """List the pairs of the node's arcs that would need a shortcut."""
        self._thin(node)
        arcs, count = self.nodes[node].arcs, self.nodes[node].count
        targets = cython.address(self.targets)
        self.shortcuts.count = 0
        for i in range(count - 1):
            targets.count = 0
            for j in range(i + 1, count):
                self.needed[arcs[j].to] = _loose(arcs[i].length + arcs[j].length)
                append(targets, arcs[j].to)
            self._witness(arcs[i].to, node)
            for j in range(i + 1, count):
                if self.needed[arcs[j].to]:
                    self.needed[arcs[j].to] = 0
                    append(cython.address(self.shortcuts), i)
                    append(cython.address(self.shortcuts), j)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _witness(self, source: cython.int, skipped: cython.int) -> cython.int:
        """Search round a node, and clear `needed` for each target with another way as short."""
        heap, touched = cython.address(self.heap), cython.address(self.touched)
        dist, needed = cython.address(self.dist[0]), cython.address(self.needed[0])
        heap.count = touched.count = 0
        dist[source] = dist[skipped] = 0
        heap_push(heap, 0, source)
        budget: cython.int = _WITNESS_NODES
        while heap.count and self.targets.count and budget:
            entry = heap_pop(heap)
            if entry.key > dist[entry.item]:
                continue
            budget -= 1
            arcs, count = self.nodes[entry.item].arcs, self.nodes[entry.item].count
            for i in range(count):
                to, new = arcs[i].to, entry.key + arcs[i].length
                needed[to] = 0 if new <= needed[to] else needed[to]
            for i in range(count):
                to, new = arcs[i].to, entry.key + arcs[i].length
                if new < dist[to] and self._promising(to, new):
                    dist[to] = new
                    append(touched, to)
                    heap_push(heap, new, to)
            self._count_work(count)
        # One step back from each target that is left finds what a longer search would.
        dist[skipped] = INFINITY
        for i in range(self.targets.count):
            target = self.targets.items[i]
            arcs = self.nodes[target].arcs
            for j in range(self.nodes[target].count if needed[target] else 0):
                if dist[arcs[j].to] + arcs[j].length <= needed[target]:
                    needed[target] = 0
                    break
        for i in range(touched.count):
            dist[touched.items[i]] = INFINITY
        dist[source] = INFINITY
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _promising(self, node: cython.int, so_far: cython.double) -> cython.bint:
        """Say whether a straight way on could be short enough for a target. Forget those met."""
        here, targets = self.nodes[node], self.targets.items
        for i in range(self.targets.count - 1, -1, -1):
            there, needed = self.nodes[targets[i]], self.needed[targets[i]]
            if not needed:
                targets[i] = pop(cython.address(self.targets))
            elif (
                so_far + plain_span(there.row - here.row, there.column - here.column, self.moves)
                <= needed
            ):
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _part(self, node: cython.int, to: cython.int) -> cython.void:
        own = cython.address(self.nodes[node])
        own.count -= 1
        for i in range(own.count):
            if own.arcs[i].to == to:
                own.arcs[i] = own.arcs[own.count]
                break

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _remove(self, node: cython.int) -> cython.int:
        """Take the node out and add the shortcuts planned. Its own arcs now all lead upwards."""
        arcs = self.nodes[node].arcs
        for i in range(self.nodes[node].count):
            neighbour = cython.address(self.nodes[arcs[i].to])
            neighbour.level = max(neighbour.level, self.nodes[node].level + 1)
            self._part(arcs[i].to, node)
        for i in range(0, self.shortcuts.count, 2):
            one, other = arcs[self.shortcuts.items[i]], arcs[self.shortcuts.items[i + 1]]
            self._join(one.to, other.to, one.length + other.length, node)
            self._join(other.to, one.to, one.length + other.length, node)
        return self._count_work(16)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _join(
        self, node: cython.int, to: cython.int, length: cython.double, middle: cython.int
    ) -> cython.int:
        """Add an arc, or shorten the one that is there."""
        own = cython.address(self.nodes[node])
        for i in range(own.count):
            if own.arcs[i].to == to:
                if length < own.arcs[i].length:
                    own.arcs[i] = Arc(length, to, middle)
                return 0
        if own.count == own.room:
            room: cython.Py_ssize_t = own.room + own.room // 2 + 3
            moved = realloc(own.arcs, room * cython.sizeof(Arc))
            if not moved:
                return out_of_memory()
            own.arcs, own.room = cython.cast(cython.pointer[Arc], moved), room
        own.arcs[own.count] = Arc(length, to, middle)
        own.count += 1
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _count_work(self, work: cython.Py_ssize_t) -> cython.int:
        self.work += work
        return poll(self.work, work)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _loose(length: cython.double) -> cython.double:
    """Allow for rounding. Lengths that differ at all differ by far more."""
    return length + rounding(length)
