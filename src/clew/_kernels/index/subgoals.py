"""Subgoals: cells at which a shortest route may have to turn (Uras, Koenig and Hernández, 2013).

At any other cell, a turn can be cut short or its two steps swapped. So some shortest route is a
chain of subgoals, and between two of them the steps can be taken in any order.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.directions import column_step, row_step
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.map import Map
from cython.cimports.clew._kernels.index.hierarchy import Hierarchy
from cython.cimports.clew._kernels.support.heap import Heap, list_entry
from cython.cimports.clew._kernels.support.machine import prefetch
from cython.cimports.clew._kernels.support.runtime import address, poll
from cython.cimports.libc.stdint import uint16_t
from cython.cimports.libc.stdlib import free

# Each step of a lead is in new lines of memory, which arrive in about the time of this many.
_PREFETCH_AHEAD = cython.declare(cython.const[cython.int], 6)


def find_subgoals(grid: Grid) -> tuple[np.ndarray, np.ndarray]:
    """Return each cell's node, numbered row by row, and its clearances."""
    map = cython.address(grid.map)
    nodes, clearances = np.empty(grid.shape, np.int32), np.empty((map.cells, 4), np.uint16)
    node = cython.cast(cython.p_int, address(nodes))
    clear = cython.cast(cython.pointer[uint16_t], address(clearances))
    turns: cython.int[:, ::1] = np.array(_turns(map.moves), np.int32)
    count: cython.int = 0
    with cython.nogil:
        for cell in range(map.cells):
            needed: cython.bint = map.exits[cell] != 255 and _must_turn(map, cell, turns)
            if max(map.rows, map.columns) > 2**15 and map.exits[cell]:
                # More subgoals do no harm, and these keep every clearance within its bits.
                needed |= not (cell // map.columns + 1) % 2**14 * ((cell % map.columns + 1) % 2**14)
            node[cell] = count if needed else -1
            count += needed
            poll(4 * cell, 4)
        for cell in range(map.cells):
            for side in range(4):
                # Each side is filled in from its own end, so the neighbour is always done.
                at: cython.Py_ssize_t = map.cells - 1 - cell if side & 1 else cell
                beside = at + map.offsets[side]
                if not map.exits[at] >> side & 1:
                    clear[4 * at + side] = 0
                else:
                    clear[4 * at + side] = 3 if node[beside] >= 0 else clear[4 * beside + side] + 2
            poll(4 * cell, 4)
    return nodes, clearances


def count_in_sight(grid: Grid, node: np.ndarray, clear: np.ndarray, cells: np.ndarray) -> list[int]:
    """Return how many subgoals each of some numbered cells sees."""
    graph = cython.declare(Hierarchy)
    graph.map = cython.address(grid.map)
    graph.node = cython.cast(cython.p_int, address(node))
    graph.clear = cython.cast(cython.pointer[uint16_t], address(clear))
    found = Heap(cython.NULL, 0, 0)
    counts = []
    try:
        for cell in cells.tolist():
            in_sight(cython.address(graph), cell, cython.address(found))
            counts.append(found.count)
    finally:
        free(found.items)
    return counts


def _turns(moves: int) -> list[tuple[int, int, int, int]]:
    """List each turn as its two exits, then the one or two steps (-1) that could replace it."""
    steps = [(row_step(direction), column_step(direction)) for direction in range(moves)]
    turns = []
    for back in range(moves):
        for forth in range(back):
            down, across = steps[forth][0] - steps[back][0], steps[forth][1] - steps[back][1]
            if forth == back ^ 1:
                continue
            if (down, across) in steps:
                turns.append((back, forth, steps.index((down, across)), -1))
            elif down and across:
                turns.append((back, forth, forth, back ^ 1))
            else:
                half = steps.index((down // 2, across // 2))
                turns.append((back, forth, half, half))
    return turns


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _must_turn(
    map: cython.pointer[Map], cell: cython.Py_ssize_t, turns: cython.int[:, ::1]
) -> cython.bint:
    exits = map.exits
    for i in range(turns.shape[0] if exits[cell] else 0):
        back, forth, first, second = turns[i, 0], turns[i, 1], turns[i, 2], turns[i, 3]
        if exits[cell] >> back & exits[cell] >> forth & 1:
            before = cell + map.offsets[back]
            if not exits[before] >> first & 1:
                return True
            if second >= 0 and not exits[before + map.offsets[first]] >> second & 1:
                return True
    return False


def in_sight(
    graph: cython.pointer[cython.const[Hierarchy]], cell: cython.int, found: cython.pointer[Heap]
) -> cython.int:
    """List, unsorted, the nodes that a cell reaches with no subgoal in the way, and how far."""
    map = graph.map
    found.count = 0
    room = cython.declare(cython.int[4])
    for side in range(4):
        room[side] = _look(graph, cell, side, 2**15, 0, found)
    # Lead off diagonally, or with four moves vertically, and look to the sides at each step.
    for lead in range(4 if map.moves == 8 else 0, 8 if map.moves == 8 else 2):
        one: cython.int = row_step(lead) > 0 if map.moves == 8 else 2
        other: cython.int = 2 + (column_step(lead) > 0) if map.moves == 8 else 3
        one_free, other_free = room[one], room[other]
        at = cell
        steps: cython.int = 0
        while map.exits[at] >> lead & 1:
            at += map.offsets[lead]
            steps += 1
            ahead: cython.Py_ssize_t = at + _PREFETCH_AHEAD * map.offsets[lead]
            prefetch(map.exits + ahead)
            prefetch(graph.node + ahead)
            prefetch(graph.clear + 4 * ahead)
            length = steps * map.lengths[lead]
            if graph.node[at] >= 0:
                if lead >= 4:
                    list_entry(found, length, graph.node[at])
                break
            one_free = _look(graph, at, one, one_free, length, found)
            other_free = _look(graph, at, other, other_free, length, found)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _look(
    graph: cython.pointer[cython.const[Hierarchy]],
    cell: cython.Py_ssize_t,
    side: cython.int,
    free: cython.int,
    so_far: cython.double,
    found: cython.pointer[Heap],
) -> cython.int:
    """List a subgoal within `free` steps to one side, and return how many steps are still free."""
    clear: cython.int = graph.clear[4 * cell + side]
    steps: cython.int = clear >> 1
    if clear & 1 and steps <= free:
        list_entry(found, so_far + steps, graph.node[cell + steps * graph.map.offsets[side]])
    return min(free, steps - (clear & 1))
