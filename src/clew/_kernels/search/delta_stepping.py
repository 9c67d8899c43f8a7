"""Dijkstra and A*, a whole bucket of cells at a time (Meyer and Sanders, 2003).

Cells in one bucket do not wait for each other, so the processor overlaps their cache misses, and no
pass over them has a branch to mispredict. The result is exact for any width of bucket, as a cell
that is improved after it was expanded is simply expanded again. Without a heuristic, that never
happens in buckets no wider than the cheapest step.

The same freedom keeps a large search in cache. The maze is cut into strips of rows, and each strip
works through an epoch of buckets before the next has its turn.
"""

import cython
from cython.cimports.clew._kernels.grid.steps import (
    Arcs,
    arcs_of,
    next_arc,
    plain_span,
    step_price,
    ways_out,
)
from cython.cimports.clew._kernels.search.flood_fill import CELLS_A_DOUBT, is_cut_off
from cython.cimports.clew._kernels.search.labels import (
    ENTRY,
    EXPANDED,
    GOAL,
    REACHED,
    entry_by,
    touch,
)
from cython.cimports.clew._kernels.search.paths import follow_marks
from cython.cimports.clew._kernels.search.state import (
    GAVE_UP,
    NO_ROUTE,
    Plan,
    Search,
    count_work,
    remaining,
    remaining_by,
)
from cython.cimports.clew._kernels.search.workspace import begin
from cython.cimports.clew._kernels.support.buckets import (
    advance,
    enqueue,
    least_key,
    open_buckets,
    take_bucket,
)
from cython.cimports.clew._kernels.support.lists import (
    Doubles,
    Ints,
    append,
    append_double,
    reserve,
    reserve_doubles,
)
from cython.cimports.clew._kernels.support.machine import highest_bit, lowest_bit
from cython.cimports.clew._kernels.support.radix import rounded_down
from cython.cimports.clew._kernels.support.random import golden
from cython.cimports.libc.math import INFINITY, floor, nextafter

# The buckets that one strip works through before the next has its turn.
_EPOCH = cython.declare(cython.const[cython.int], 32)
# A strip has at least this many cells and rows, and a maze at most this many strips.
_STRIP_CELLS = cython.declare(cython.const[cython.Py_ssize_t], 32768)
_STRIP_ROWS = cython.declare(cython.const[cython.Py_ssize_t], 32)
_MOST_STRIPS = cython.declare(cython.const[cython.Py_ssize_t], 32)
# The cells expanded together. What they improve fits the first-level cache.
_BATCH = cython.declare(cython.const[cython.Py_ssize_t], 256)
# Give up if cells are expanded over this many times each: the buckets are too wide.
_MOST_EXPANSIONS = cython.declare(cython.const[cython.int], 3)
# That is judged only after this many expansions, as the first are not typical.
_GRACE = cython.declare(cython.const[cython.Py_ssize_t], 4096)
# Buckets further out than this would overflow, so they share one.
_LAST_BUCKET = cython.declare(cython.const[cython.double], 1e300)
# A run along a corridor ends at one cell in this many, so that none goes far beyond the goal.
_LONGEST_RUN = cython.declare(cython.const[cython.uint], 64)

# The cells that a batch improved, each times 16 plus how it was entered, and their new distances.
Improved = cython.struct(cells=cython.pointer[Ints], dist=cython.pointer[Doubles])


def wide_delta_stepping(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    """Search in strips, and in buckets that suit a typical step. Give up if that goes badly."""
    map = search.map
    typical = map.terrain.typical
    # Diagonals offer more second ways to a cell, each of which a wide bucket may expand again.
    narrow = typical / (3 if map.moves == 4 else 8)
    # Corridors hold few cells at each distance, and seldom offer a second way to any.
    width = max(map.cheapest, narrow) if map.terrain.roomy else 2 * typical
    return _search(search, plan, width * map.shortest, True)


def delta_stepping(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    """Search in buckets as wide as the cheapest step, where no cell is expanded twice."""
    return _search(search, plan, search.map.cheapest * search.map.shortest, False)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _search(
    search: cython.pointer[Search],
    plan: cython.pointer[cython.const[Plan]],
    width: cython.double,
    wide: cython.bint,
) -> cython.int:
    begin(search)
    map, labels, query = search.map, cython.address(search.labels), cython.address(search.query)
    marks = labels.marks
    guided: cython.bint = wide and plan.guided
    # A strip has 2**shift cells.
    least = max(_STRIP_CELLS, _STRIP_ROWS * map.columns, map.cells // _MOST_STRIPS)
    shift: cython.int = highest_bit(min(least if wide else map.cells, map.cells) | 1) + 1
    lap: cython.double = _EPOCH * ((map.cells - 1 >> shift) + 1)
    scale: cython.double = 1 / max(width, 1 / _LAST_BUCKET)
    frontier = cython.address(search.scratch.buckets)
    reach = (map.dearest + guided * map.cheapest) * map.longest * scale
    open_buckets(frontier, 1, reach if lap == _EPOCH else (reach / _EPOCH + 1) * lap)
    for i in range(query.sources.count):
        source = query.sources.items[i]
        if marks[source] & GOAL:
            return source
        key = labels.dist[source] - query.base + (remaining(search, source) if guided else 0.0)
        enqueue(frontier, _place(key * scale, source >> shift, lap), source)
    bucket = cython.address(search.scratch.ints[0])
    improved = Improved(
        cython.address(search.scratch.ints[1]), cython.address(search.scratch.doubles)
    )
    simple: cython.bint = map.flat and not (map.mean or map.factored)
    corridors: cython.bint = (
        wide and simple and not map.terrain.roomy and map.cost and map.exits == map.entries
    )
    # Every way into a cell pays its cost, so it can be expanded that much early. Rounding by as
    # much gathers dear cells, which would otherwise have a bucket each.
    varied: cython.bint = (
        simple and map.cost and not query.backwards and map.dearest * map.shortest * scale > _EPOCH
    )
    base, shortest = query.base, map.shortest
    credit: cython.Py_ssize_t = _GRACE + query.sources.count
    found: cython.int = NO_ROUTE
    best: cython.double = nextafter(query.limit - query.base, INFINITY)
    while advance(frontier) and floor(least_key(frontier) / lap) * _EPOCH <= best * scale:
        take_bucket(frontier, bucket)
        _drop_stale(marks, bucket)
        credit -= bucket.count
        for first in range(0, bucket.count, 256):
            cells, count = bucket.items + first, min(_BATCH, bucket.count - first)
            improved.cells.count = improved.dist.count = 0
            reserve(improved.cells, 8 * count)
            reserve_doubles(improved.dist, 8 * count)
            if corridors:
                count = _relax_corridors(search, cells, count, improved)
            elif simple:
                count = _relax(search, cells, count, improved)
            else:
                count = _relax_arcs(search, cells, count, improved)
            cells, keys = improved.cells.items, improved.dist.items
            for i in range(count):
                cell: cython.int = cython.cast(cython.uint, cells[i]) >> 4
                mark: cython.int = marks[cell]
                marks[cell] = mark & GOAL | REACHED | cells[i] & ENTRY
                cells[i] = cell
                credit += _MOST_EXPANSIONS * (not mark & REACHED)
                if mark & GOAL and keys[i] < best:
                    found, best = cell, keys[i]
            for i in range(count if base else 0):
                keys[i] -= base
            if guided:
                _add_heuristic(search, plan, cells, keys, count)
            for i in range(count if varied else 0):
                keys[i] = rounded_down(keys[i], map.cost[cells[i]] * shortest)
            for i in range(count):
                if keys[i] < best:
                    enqueue(frontier, _place(keys[i] * scale, cells[i] >> shift, lap), cells[i])
            touch(labels, cells, count)
            count_work(search, 4 * count + 8)
        if (wide and credit < 0) or search.work > plan.budget:
            return GAVE_UP
        if is_cut_off(search, CELLS_A_DOUBT):
            return NO_ROUTE
    return found if found < 0 else follow_marks(map, labels, found, cython.address(search.path))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _place(bucket: cython.double, strip: cython.int, lap: cython.double) -> cython.double:
    """Return a place in the frontier that sorts by epoch, then by strip, then by bucket."""
    bucket = min(bucket, _LAST_BUCKET)
    return bucket + floor(bucket * (1.0 / _EPOCH)) * (lap - _EPOCH) + strip * _EPOCH


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _entered(cell: cython.uint, direction: cython.uint) -> cython.int:
    return cell << 4 | direction


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _drop_stale(marks: cython.p_uchar, bucket: cython.pointer[Ints]) -> cython.void:
    """Keep the cells that have not been expanded since they were last improved."""
    cells = bucket.items
    kept: cython.Py_ssize_t = 0
    for i in range(bucket.count):
        cell = cells[i]
        mark: cython.int = marks[cell]
        marks[cell] = mark | EXPANDED
        cells[kept] = cell
        kept += not mark & EXPANDED
    bucket.count = kept


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _relax_arcs(
    search: cython.pointer[Search],
    cells: cython.p_int,
    count: cython.Py_ssize_t,
    improved: Improved,
) -> cython.Py_ssize_t:
    """Relax every arc out of the cells. List those improved, and return how many."""
    dist = search.labels.dist
    for i in range(count):
        arcs: Arcs = arcs_of(search.map, cells[i], search.query.backwards)
        while next_arc(cython.address(arcs)):
            new = dist[cells[i]] + arcs.price
            if new < dist[arcs.cell] and new <= search.query.limit:
                dist[arcs.cell] = new
                append(
                    improved.cells,
                    _entered(
                        arcs.cell, entry_by(cython.address(search.labels), cython.address(arcs))
                    ),
                )
                append_double(improved.dist, new)
    return improved.cells.count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _relax(
    search: cython.pointer[Search],
    cells: cython.p_int,
    count: cython.Py_ssize_t,
    improved: Improved,
) -> cython.Py_ssize_t:
    """Do the same without a branch, where a step adds its offset and pays for one cell."""
    map, backwards = search.map, search.query.backwards
    out, sums = improved.cells.items, improved.dist.items
    dist, exits, limit = search.labels.dist, ways_out(map, backwards), search.query.limit
    offsets: cython.p_const_int = cython.address(map.offsets[0])
    moves = map.moves
    lengths = cython.declare(cython.double[8])
    for direction in range(8):
        lengths[direction] = map.lengths[direction ^ backwards]
    # A step pays for the cell that it enters, which going backwards is the one that it leaves.
    # Without costs, a mask of 0 makes every cell read the same number.
    cost: cython.p_const_double = map.cost or cython.address(map.cheapest)
    own: cython.int = -1 if map.cost else 0
    ahead: cython.int = 0 if backwards else own
    listed: cython.Py_ssize_t = 0
    for i in range(count):
        cell = cells[i]
        ways: cython.int = exits[cell]
        so_far = dist[cell]
        for direction in range(8):
            if direction == moves:
                break
            offset: cython.int = offsets[direction] & -(ways >> direction & 1)
            paid = cost[(cell & own) + (offset & ahead)]
            new = so_far + step_price(0, paid, False, lengths[direction], 1)
            old = dist[cell + offset]
            better: cython.bint = (new < old) & (new <= limit)
            dist[cell + offset] = new if better else old
            out[listed], sums[listed] = _entered(cell + offset, direction), new
            listed += better
    return listed


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _relax_corridors(
    search: cython.pointer[Search],
    cells: cython.p_int,
    count: cython.Py_ssize_t,
    improved: Improved,
) -> cython.Py_ssize_t:
    """Do as `_relax`, but run on along each corridor, and list only the cell at its end."""
    map, labels, backwards = search.map, cython.address(search.labels), search.query.backwards
    out, sums = improved.cells.items, improved.dist.items
    marks, dist, exits, limit = labels.marks, labels.dist, map.exits, search.query.limit
    listed: cython.Py_ssize_t = 0
    run: cython.Py_ssize_t = 0
    for i in range(count):
        ways: cython.int = exits[cells[i]]
        while ways:
            cell: cython.int = cells[i]
            so_far, onward = dist[cell], ways & -ways
            ways -= onward
            while onward:
                direction = lowest_bit(onward)
                left, cell = cell, cell + map.offsets[direction]
                paid = map.cost[left if backwards else cell]
                so_far += step_price(0, paid, False, map.lengths[direction ^ backwards], 1)
                if so_far >= dist[cell] or so_far > limit:
                    break
                dist[cell] = so_far
                onward = exits[cell] & ~(1 << (direction ^ 1))
                pause: cython.bint = golden(cell) < cython.cast(cython.uint, -1) // _LONGEST_RUN
                if onward & onward - 1 or marks[cell] & GOAL or pause:
                    out[listed], sums[listed] = _entered(cell, direction), so_far
                    listed += 1
                    break
                marks[cell] = REACHED | direction
                touch(labels, cython.address(cell), 1)
                run += 1
    count_work(search, run)
    return listed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_heuristic(
    search: cython.pointer[Search],
    plan: cython.pointer[cython.const[Plan]],
    cells: cython.p_int,
    keys: cython.p_double,
    count: cython.Py_ssize_t,
) -> cython.void:
    map = search.map
    if not search.heuristic.simple or plan.landmarks:
        for i in range(count):
            keys[i] += remaining_by(search, plan, cells[i])
        return
    # The same for one goal, in a form that the compiler does for several cells at a time.
    columns, moves, cheapest = map.columns, map.moves, map.cheapest
    goal = search.heuristic.aims[0].box
    inverse = 1.0 / columns
    for i in range(count):
        row = cython.cast(cython.int, (cells[i] + 0.5) * inverse)
        keys[i] += (
            plain_span(goal.top - row, goal.left - cells[i] + row * columns, moves) * cheapest
        )
