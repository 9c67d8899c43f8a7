"""Turning a hierarchy's arcs back into moves.

A shortcut opens into two arcs, and an arc between subgoals is a stretch. That would take most of a
query's time, so the moves of the highest arcs, which long routes all use, are stored.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.index.hierarchy import Arc, Hierarchy
from cython.cimports.clew._kernels.index.unpacking import expect
from cython.cimports.clew._kernels.search.path import Path, clear_path, prepend_stretch
from cython.cimports.clew._kernels.support.lists import Bytes, Ints, pop, reserve_bytes
from cython.cimports.clew._kernels.support.runtime import address, poll
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy


def unpack(
    graph: cython.pointer[cython.const[Hierarchy]],
    pending: cython.pointer[Ints],
    at: cython.int,
    path: cython.pointer[Path],
) -> cython.int:
    """Go back from a node along the pending arcs, into the path, and return where they end."""
    while pending.count:
        arc = pop(pending)
        to = pop(pending)
        while not _is_stored(graph, arc) and graph.arcs[arc].middle >= 0:
            middle = graph.arcs[arc].middle
            after: cython.int = -1
            for i in range(graph.first[middle], graph.first[middle + 1]):
                arc = i if graph.arcs[i].to == at else arc
                after = i if graph.arcs[i].to == to else after
            expect(pending, to, after)
            to = middle
        if _is_stored(graph, arc):
            _copy(graph, arc, graph.arcs[arc].to == at, cython.address(path.moves))
        else:
            early, late = graph.places + 2 * to, graph.places + 2 * at
            prepend_stretch(path, late[0] - early[0], late[1] - early[1], graph.map.moves)
        at = to
    return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_stored(graph: cython.pointer[cython.const[Hierarchy]], arc: cython.int) -> cython.bint:
    return arc >= graph.stored_from and graph.bounds[arc - graph.stored_from + 1] > 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _copy(
    graph: cython.pointer[cython.const[Hierarchy]],
    arc: cython.int,
    reverse: cython.bint,
    moves: cython.pointer[Bytes],
) -> cython.int:
    bounds = graph.bounds + (arc - graph.stored_from)
    count: cython.Py_ssize_t = bounds[1] - bounds[0]
    reserve_bytes(moves, count)
    stored, out = graph.stored + bounds[0], moves.items + moves.count
    moves.count += count
    if not reverse:
        memcpy(out, stored, count)
    for i in range(count if reverse else 0):
        out[i] = stored[count - 1 - i] ^ 1
    return 0


def store_moves(
    grid: Grid, places: np.ndarray, first: np.ndarray, arcs: np.ndarray, most: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return the bounds and the moves of as many of the last arcs as fit in `most` bytes."""
    # An arc has no more moves than its length, and its bound takes four bytes.
    sizes = np.cumsum(np.ceil(arcs["length"][::-1]) + 4)
    count: cython.int = np.searchsorted(sizes, most, "right")
    all_bounds = np.zeros(count + 1, np.int32)
    moves = np.empty(int(sizes[count - 1]) if count else 0, np.uint8)
    bounds: cython.int[::1] = all_bounds
    stored = cython.cast(cython.p_uchar, address(moves))
    graph = cython.declare(Hierarchy)
    graph.map, graph.nodes = cython.address(grid.map), len(places)
    graph.places = cython.cast(cython.p_int, address(places))
    graph.first = cython.cast(cython.p_int, address(first))
    graph.arcs = cython.cast(cython.pointer[Arc], address(arcs))
    graph.stored_from, graph.stored = len(arcs) - count, stored
    graph.bounds = cython.address(bounds[0])
    pending = Ints(cython.NULL, 0, 0)
    path = Path(Bytes(cython.NULL, 0, 0), pending)
    try:
        with cython.nogil:
            for node in range(graph.nodes):
                for arc in range(max(graph.first[node], graph.stored_from), graph.first[node + 1]):
                    clear_path(cython.address(path))
                    expect(cython.address(pending), graph.arcs[arc].to, arc)
                    unpack(
                        cython.address(graph), cython.address(pending), node, cython.address(path)
                    )
                    begin = bounds[arc - graph.stored_from]
                    memcpy(stored + begin, path.moves.items, path.moves.count)
                    bounds[arc - graph.stored_from + 1] = begin + path.moves.count
                    poll(begin + path.moves.count, path.moves.count)
    finally:
        free(pending.items)
        free(path.moves.items)
    return all_bounds, moves[: bounds[count]].copy()
