"""Dijkstra and A*, a whole bucket of cells at a time.

Cells in one bucket do not wait for each other, so the processor overlaps their cache misses, and no
pass over them has a branch to mispredict. The result is exact for any width of bucket, as a cell
that is improved after it was taken is simply taken again. Without an estimate, that never happens
in buckets no wider than the cheapest step.
"""

import cython
from cython.cimports.clew._kernels.buckets import (
    advance,
    current_bucket,
    enqueue,
    least_key,
    open_buckets,
)
from cython.cimports.clew._kernels.lists import Ints, reserve, reserve_doubles
from cython.cimports.clew._kernels.moves import DONE, GOAL, HEADING, REACHED, length_of
from cython.cimports.clew._kernels.search import GAVE_UP, NO_ROUTE, Search, estimate, spend, touch
from cython.cimports.libc.math import INFINITY


def sweep(search: cython.pointer[Search], width: cython.double, guided: cython.bint) -> cython.int:
    """Search in buckets of that width, or give up if too many cells are being taken again."""
    queue = cython.address(search.buckets)
    open_buckets(queue, width, 1.5 * (search.map.dearest + guided * search.map.cheapest))
    for i in range(search.source_count):
        source = search.sources[i]
        if search.marks[source] & GOAL:
            return source
        enqueue(queue, estimate(search, source, 0) if guided else 0, source)
    marks = search.marks
    batch = cython.address(search.first)
    may_repeat: cython.bint = guided or width > search.map.cheapest
    credit: cython.Py_ssize_t = 4096 + search.source_count
    found: cython.int = NO_ROUTE
    best: cython.double = INFINITY
    while advance(queue) and least_key(queue) < best:
        # Swap the bucket for an empty list, as it may be added to.
        batch.count = 0
        bucket = current_bucket(queue)
        spare: Ints = batch[0]
        batch[0] = bucket[0]
        bucket[0] = spare
        _drop_stale(search, batch)
        credit -= batch.count
        for begin in range(0, batch.count, 256):
            count = _relax(search, batch.items + begin, min(256, batch.count - begin))
            improved, sums = search.second.items, search.sums.items
            for i in range(count):
                cell: cython.int = improved[i] >> 3
                mark: cython.int = marks[cell]
                marks[cell] = mark & GOAL | REACHED | improved[i] & HEADING
                improved[i] = cell
                credit += 3 * (not mark & REACHED)
                if mark & GOAL and sums[i] < best:
                    found, best = cell, sums[i]
                enqueue(queue, sums[i] + estimate(search, cell, 0) if guided else sums[i], cell)
            touch(search, improved, count)
            spend(search, count + 1)
        if credit < 0 and may_repeat:
            return GAVE_UP
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _drop_stale(search: cython.pointer[Search], batch: cython.pointer[Ints]) -> cython.void:
    """Keep the cells that have not been taken since they were last improved."""
    marks, cells = search.marks, batch.items
    kept: cython.Py_ssize_t = 0
    for i in range(batch.count):
        cell = cells[i]
        mark: cython.int = marks[cell]
        marks[cell] = mark | DONE
        cells[kept] = cell
        kept += not mark & DONE
    batch.count = kept


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _relax(
    search: cython.pointer[Search], cells: cython.p_int, count: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """Step out of the cells. List each neighbour improved, with its direction and new distance."""
    search.second.count = search.sums.count = 0
    reserve(cython.address(search.second), 8 * count)
    reserve_doubles(cython.address(search.sums), 8 * count)
    improved, sums = search.second.items, search.sums.items
    dist, exits, limit = search.dist, search.exits, search.limit
    offsets = search.map.offsets
    # A step pays for the cell that it enters, which going backwards is the one that it leaves.
    # Without costs, a mask of 0 makes every cell read the same number.
    cost: cython.p_const_double = search.map.cost or cython.address(search.map.cheapest)
    own: cython.int = -1 if search.map.cost else 0
    ahead: cython.int = 0 if search.backwards else own
    moves = search.map.moves
    listed: cython.Py_ssize_t = 0
    for i in range(count):
        cell = cells[i]
        ways: cython.int = exits[cell]
        so_far = dist[cell]
        for direction in range(8):
            if direction == moves:
                break
            offset: cython.int = offsets[direction] & -(ways >> direction & 1)
            new = so_far + cost[(cell & own) + (offset & ahead)] * length_of(direction)
            old = dist[cell + offset]
            better: cython.bint = (new < old) & (new <= limit)
            dist[cell + offset] = new if better else old
            improved[listed] = cell + offset << 3 | direction
            sums[listed] = new
            listed += better
    return listed
