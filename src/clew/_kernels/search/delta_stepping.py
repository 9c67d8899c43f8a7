"""Dijkstra and A*, a whole bucket of cells at a time.

Cells in one bucket do not wait for each other, so the processor overlaps their cache misses, and no
pass over them has a branch to mispredict. The result is exact for any width of bucket, as a cell
that is improved after it was taken is simply taken again. Without an estimate, that never happens
in buckets no wider than the cheapest step.

The same freedom keeps a large search in cache. The maze is cut into strips of rows, and each strip
works through an epoch of buckets before the next has its turn.
"""

import cython
from cython.cimports.clew._kernels.grid.steps import DONE, GOAL, HEADING, REACHED, length_of, span
from cython.cimports.clew._kernels.search.delta_stepping import EPOCH
from cython.cimports.clew._kernels.search.state import (
    GAVE_UP,
    NO_ROUTE,
    Search,
    estimate,
    spend,
    touch,
)
from cython.cimports.clew._kernels.support.buckets import (
    advance,
    current_bucket,
    enqueue,
    least_key,
    open_buckets,
)
from cython.cimports.clew._kernels.support.lists import Ints, reserve, reserve_doubles
from cython.cimports.clew._kernels.support.machine import highest_bit, lowest_bit
from cython.cimports.clew._kernels.support.radix import rounded_down
from cython.cimports.libc.math import INFINITY, floor
from cython.cimports.libc.stdint import uint32_t


def sweep(
    search: cython.pointer[Search],
    width: cython.double,
    bold: cython.bint,
    roomy: cython.bint,
    guided: cython.bint,
) -> cython.int:
    """Search in buckets of that width. A `bold` search works in strips, and may give up."""
    map, marks = search.map, search.marks
    # A strip has 2**shift cells: at least 32 rows, and there are at most 32 of them.
    least = max(32768, 32 * cython.cast(cython.Py_ssize_t, map.columns), map.cells // 32)
    shift: cython.int = highest_bit(min(least if bold else map.cells, map.cells) | 1) + 1
    lap: cython.double = EPOCH * ((map.cells - 1 >> shift) + 1)
    scale: cython.double = 1 / max(width, 1e-300)
    queue = cython.address(search.buckets)
    reach = 1.5 * (map.dearest + guided * map.cheapest) * scale
    open_buckets(queue, 1, reach if lap == EPOCH else (reach / EPOCH + 1) * lap)
    for i in range(search.source_count):
        source = search.sources[i]
        if marks[source] & GOAL:
            return source
        key = estimate(search, source, 0) if guided else 0.0
        enqueue(queue, _turn(key * scale, source >> shift, lap), source)
    batch = cython.address(search.first)
    search.second.count = search.sums.count = 0
    reserve(cython.address(search.second), 8 * 256)
    reserve_doubles(cython.address(search.sums), 8 * 256)
    improved, sums = search.second.items, search.sums.items
    corridors: cython.bint = (
        bold and not roomy and map.cost != cython.NULL and map.exits == map.entries
    )
    # Every way into a cell pays its cost, so it can be taken that much early. Rounding by as much
    # gathers dear cells, which would otherwise have a bucket each.
    varied: cython.bint = (
        map.cost != cython.NULL and not search.backwards and map.dearest * scale > 32
    )
    # Each new cell earns three takings. Past that, the buckets are too wide for these costs.
    credit: cython.Py_ssize_t = 4096 + search.source_count
    found: cython.int = NO_ROUTE
    best: cython.double = INFINITY
    while advance(queue) and floor(least_key(queue) / lap) * EPOCH < best * scale:
        # Swap the bucket for an empty list, as it may be added to.
        batch.count = 0
        bucket = current_bucket(queue)
        spare: Ints = batch[0]
        batch[0] = bucket[0]
        bucket[0] = spare
        _drop_stale(search, batch)
        credit -= batch.count
        for begin in range(0, batch.count, 256):
            cells, count = batch.items + begin, min(256, batch.count - begin)
            count = (
                _relax_corridors(search, cells, count)
                if corridors
                else _relax(search, cells, count)
            )
            for i in range(count):
                cell: cython.int = improved[i] >> 3
                mark: cython.int = marks[cell]
                marks[cell] = mark & GOAL | REACHED | improved[i] & HEADING
                improved[i] = cell
                credit += 3 * (not mark & REACHED)
                if mark & GOAL and sums[i] < best:
                    found, best = cell, sums[i]
            if guided:
                _add_estimates(search, improved, sums, count)
            for i in range(count if varied else 0):
                sums[i] = rounded_down(sums[i], map.cost[improved[i]])
            for i in range(count):
                if sums[i] < best:
                    enqueue(queue, _turn(sums[i] * scale, improved[i] >> shift, lap), improved[i])
            touch(search, improved, count)
            spend(search, 4 * count + 8)
        if credit < 0 and bold:
            return GAVE_UP
    return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _turn(bucket: cython.double, strip: cython.int, lap: cython.double) -> cython.double:
    """Return a place in the queue that sorts by epoch, then by strip, then by bucket."""
    bucket = min(bucket, 1e300)  # All beyond share a bucket, where they would overflow.
    return bucket + floor(bucket * (1.0 / EPOCH)) * (lap - EPOCH) + strip * EPOCH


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


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _relax_corridors(
    search: cython.pointer[Search], cells: cython.p_int, count: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """Do as `_relax`, but run on along each corridor, and list only the cell at its end."""
    improved, sums = search.second.items, search.sums.items
    map, marks, dist, exits = search.map, search.marks, search.dist, search.exits
    listed: cython.Py_ssize_t = 0
    for i in range(count):
        ways: cython.int = exits[cells[i]]
        while ways:
            cell: cython.int = cells[i]
            so_far, onward = dist[cell], ways & -ways
            ways -= onward
            while onward:
                direction = lowest_bit(onward)
                left, cell = cell, cell + map.offsets[direction]
                so_far += map.cost[left if search.backwards else cell] * length_of(direction)
                if so_far >= dist[cell] or so_far > search.limit:
                    break
                dist[cell] = so_far
                onward = exits[cell] & ~(1 << (direction ^ 1))
                # One cell in 64 counts as an end, so that no run goes far beyond the goal.
                scrambled: uint32_t = cell * cython.cast(uint32_t, 0x9E3779B1)
                if onward & onward - 1 or marks[cell] & GOAL or scrambled < 1 << 26:
                    improved[listed], sums[listed] = cell << 3 | direction, so_far
                    listed += 1
                    break
                marks[cell] = REACHED | direction
                touch(search, cython.address(cell), 1)
                search.spent += 1
    return listed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_estimates(
    search: cython.pointer[Search],
    cells: cython.p_int,
    sums: cython.p_double,
    count: cython.Py_ssize_t,
) -> cython.void:
    if search.goal_count > 1:
        for i in range(count):
            sums[i] += estimate(search, cells[i], 0)
        return
    # The same for one goal, in a form that the compiler does for several cells at a time.
    columns, moves, cheapest = search.map.columns, search.map.moves, search.map.cheapest
    goal_row, goal_column = search.aims[0].top, search.aims[0].left
    inverse = 1.0 / columns
    for i in range(count):
        row = cython.cast(cython.int, (cells[i] + 0.5) * inverse)
        sums[i] += span(goal_row - row, goal_column - cells[i] + row * columns, moves) * cheapest
