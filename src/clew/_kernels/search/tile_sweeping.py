"""Dijkstra and A* with a tile of cells, not a cell, as the unit of work.

This is a block-wise fast sweeping method, like the heap-cell method of Chacon and Vladimirsky
(2012). The frontier holds tiles, keyed by the least new value offered to each. A tile is settled
whole, and then offers values to the cells round it and at the far ends of its links. The result is
the same in any order of tiles, so threads can share them. Corridors would need many sweeps.
"""

import cython
from cython.cimports.clew._kernels.grid.map import Box, cells_apart, row_of
from cython.cimports.clew._kernels.search.descent import Descent, descend
from cython.cimports.clew._kernels.search.flood_fill import CELLS_A_DOUBT, is_cut_off
from cython.cimports.clew._kernels.search.heuristic import aim_at
from cython.cimports.clew._kernels.search.labels import GOAL, any_marked, touch
from cython.cimports.clew._kernels.search.state import (
    GAVE_UP,
    NO_ROUTE,
    Plan,
    Search,
    count_work,
    remaining_by,
)
from cython.cimports.clew._kernels.search.tile import (
    TILE,
    TILE_SHIFT,
    Tile,
    clear_rims,
    settle,
)
from cython.cimports.clew._kernels.search.tile_offers import offer_by_links, offer_round
from cython.cimports.clew._kernels.search.workspace import begin
from cython.cimports.clew._kernels.support.heap import Entry, Heap, heap_pop, heap_push, list_entry
from cython.cimports.clew._kernels.support.lists import Ints, append, reserve_bytes
from cython.cimports.clew._kernels.support.runtime import out_of_memory
from cython.cimports.cpython.pythread import (
    NOWAIT_LOCK,
    WAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_free_lock,
    PyThread_release_lock,
    PyThread_type_lock,
)
from cython.cimports.libc.math import INFINITY, nextafter
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memset

# Between nearer ends, a queue of cells is done before a few tiles would be.
_FAR_APART = cython.declare(cython.const[cython.int], 48)
# With more passes over rows than this for each tile reached, a queue of cells would be quicker.
_MOST_PASSES = cython.declare(cython.const[cython.int], 1200)
# That is judged only after this many, so that a few hard tiles do not decide it.
_GRACE = cython.declare(cython.const[cython.int], 16384)
# The work of one pass, in the time that breadth-first search takes for a cell.
_WORK_A_PASS = cython.declare(cython.const[cython.int], 8)
# The lock is held so briefly that trying it this often is quicker than going to sleep.
_SPINS = cython.declare(cython.const[cython.int], 200)

_UNSEEN = cython.declare(cython.const[cython.uchar], 0)
_IDLE = cython.declare(cython.const[cython.uchar], 1)
_BUSY = cython.declare(cython.const[cython.uchar], 2)

# What the threads share. All but the search's distances is guarded by the lock, if there is one.
Tiling = cython.struct(
    search=cython.pointer[Search],
    plan=cython.pointer[cython.const[Plan]],
    across=cython.int,  # the tiles in a row
    states=cython.p_uchar,
    keys=cython.p_double,  # for each tile that has been seen: its key in the frontier, or infinity
    seen=cython.pointer[Ints],
    frontier=cython.pointer[Heap],
    deferred=cython.pointer[Heap],  # the offers to tiles that were busy
    busy=cython.int,
    credit=cython.Py_ssize_t,
    found=cython.int,
    best=cython.double,  # the cost of the goal found, or just over the limit
    stopped=cython.bint,
    lock=PyThread_type_lock,
)


def tile_sweeping(
    search: cython.pointer[Search], plan: cython.pointer[cython.const[Plan]]
) -> cython.int:
    map, query, scratch = search.map, cython.address(search.query), cython.address(search.scratch)
    for i in range(query.goals.count):
        if cells_apart(map, query.sources.items[0], query.goals.items[i]) < _FAR_APART:
            return GAVE_UP
    begin(search)
    tiling = cython.declare(Tiling)
    memset(cython.address(tiling), 0, cython.sizeof(Tiling))
    tiling.search, tiling.plan = search, plan
    tiling.across = (map.columns - 1 >> TILE_SHIFT) + 1
    tiles: cython.Py_ssize_t = tiling.across * ((map.rows - 1 >> TILE_SHIFT) + 1)
    scratch.bytes.count = 0
    reserve_bytes(cython.address(scratch.bytes), cython.sizeof(Tile) + 9 * tiles)
    tile = cython.cast(cython.pointer[Tile], scratch.bytes.items)
    tiling.keys = cython.cast(cython.p_double, tile + 1)
    tiling.states = cython.cast(cython.p_uchar, tiling.keys + tiles)
    memset(tiling.states, _UNSEEN, tiles)
    tiling.seen, tiling.frontier = cython.address(scratch.ints[0]), cython.address(scratch.heaps[0])
    tiling.deferred = cython.address(scratch.heaps[1])
    tiling.seen.count = tiling.frontier.count = tiling.deferred.count = 0
    tiling.credit, tiling.found, tiling.best = _GRACE, NO_ROUTE, nextafter(query.limit, INFINITY)
    for i in range(query.sources.count):
        _queue(
            cython.address(tiling),
            query.sources.items[i],
            _tile_of(cython.address(tiling), query.sources.items[i]),
        )
    if plan.workers > 1:
        with cython.gil:
            _share(cython.address(tiling), plan.workers)
    else:
        _work(cython.address(tiling), tile, cython.address(scratch.heaps[2]), True)
    found: cython.int = GAVE_UP if tiling.stopped else tiling.found
    if found >= 0 and _read_route(search, found) < 0:
        found = GAVE_UP
    _leave(cython.address(tiling))
    return found


@cython.cfunc
def _share(tiling: cython.pointer[Tiling], workers: cython.int) -> cython.int:
    from clew._kernels.support.threads import in_threads

    def work(worker: int) -> None:
        offers = Heap(cython.NULL, 0, 0)
        tile = cython.cast(cython.pointer[Tile], malloc(cython.sizeof(Tile)))
        first: cython.bint = not worker
        try:
            with cython.nogil:
                _work(tiling, tile, cython.address(offers), first) if tile else out_of_memory()
        finally:
            free(tile)
            free(offers.items)

    def stop() -> None:
        tiling.stopped = True

    tiling.lock = PyThread_allocate_lock()
    try:
        in_threads(work, workers if tiling.lock else 1, stop)
    finally:
        PyThread_free_lock(tiling.lock)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _work(
    tiling: cython.pointer[Tiling],
    tile: cython.pointer[Tile],
    offers: cython.pointer[Heap],
    first: cython.bint,
) -> cython.int:
    """Settle tiles until none is left. The `first` worker is the one that hears Ctrl-C."""
    search = tiling.search
    query = cython.address(search.query)
    clear_rims(tile)
    number: cython.int = -1
    passes: cython.int = 0
    offers.count = 0
    while True:
        _lock(tiling)
        try:
            if number >= 0:
                _hand_in(tiling, number, offers, passes)
            number = _take(tiling)
            # With other workers, one of them is as likely to take the next tile.
            foreseen: cython.bint = tiling.frontier.count and not tiling.lock
            upcoming = tiling.frontier.items[0].item if foreseen else number
            over: cython.bint = tiling.stopped or not tiling.busy
        finally:
            if tiling.lock:
                PyThread_release_lock(tiling.lock)
        if over:
            return 0
        if number < 0:
            with cython.gil:
                _pause()
            continue
        box = _box(tiling, number)
        dist = search.labels.dist
        passes = settle(
            tile,
            search.map,
            box,
            dist,
            query.backwards,
            query.avoid.count,
            query.limit,
            _box(tiling, upcoming),
        )
        offers.count = 0
        offer_round(search, tile, box, offers)
        if search.map.link_count:
            offer_by_links(search, box, offers)
        if query.goals.count:
            _look_for_goals(tiling, box)
        if first:
            count_work(search, _WORK_A_PASS * passes)
            if tiling.found < 0 and is_cut_off(search, CELLS_A_DOUBT):
                tiling.best = -INFINITY  # So no tile is worth taking.


@cython.cfunc
def _pause() -> cython.int:
    """Wait a moment for another worker to queue a tile."""
    from time import sleep

    sleep(0)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _lock(tiling: cython.pointer[Tiling]) -> cython.void:
    if not tiling.lock:
        return
    for _ in range(_SPINS):
        if PyThread_acquire_lock(tiling.lock, NOWAIT_LOCK):
            return
    PyThread_acquire_lock(tiling.lock, WAIT_LOCK)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _take(tiling: cython.pointer[Tiling]) -> cython.int:
    """Return the most promising tile, now busy, or -1."""
    while tiling.frontier.count and not tiling.stopped:
        entry = heap_pop(tiling.frontier)
        if entry.key == tiling.keys[entry.item] and entry.key < tiling.best:
            tiling.keys[entry.item], tiling.states[entry.item] = INFINITY, _BUSY
            tiling.busy += 1
            return entry.item
    return -1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _hand_in(
    tiling: cython.pointer[Tiling],
    number: cython.int,
    offers: cython.pointer[Heap],
    passes: cython.int,
) -> cython.int:
    """Release a tile, and relax the cells that have offers, unless their own tile is busy."""
    tiling.states[number] = _IDLE
    tiling.busy -= 1
    tiling.credit -= passes
    if tiling.credit < 0:
        tiling.stopped = True
    deferred, dist = tiling.deferred, tiling.search.labels.dist
    for i in range(deferred.count):
        list_entry(offers, deferred.items[i].key, deferred.items[i].item)
    deferred.count = 0
    # Offers come in runs to one tile, which is queued once for each.
    latest: cython.int = -1
    least: cython.double = INFINITY
    for i in range(offers.count):
        offer: Entry = offers.items[i]
        other = _tile_of(tiling, offer.item)
        if tiling.states[other] == _BUSY:
            list_entry(deferred, offer.key, offer.item)
        elif offer.key < dist[offer.item]:
            if other != latest and latest >= 0:
                _queue_at(tiling, latest, least)
                least = INFINITY
            dist[offer.item], latest = offer.key, other
            least = min(least, _key(tiling, offer.item, offer.key))
    return _queue_at(tiling, latest, least) if latest >= 0 else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _key(tiling: cython.pointer[Tiling], cell: cython.int, value: cython.double) -> cython.double:
    return value + remaining_by(tiling.search, tiling.plan, cell) if tiling.plan.guided else value


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _queue(tiling: cython.pointer[Tiling], cell: cython.int, number: cython.int) -> cython.int:
    return _queue_at(tiling, number, _key(tiling, cell, tiling.search.labels.dist[cell]))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _queue_at(tiling: cython.pointer[Tiling], number: cython.int, key: cython.double) -> cython.int:
    if tiling.states[number] == _UNSEEN:
        tiling.states[number], tiling.keys[number] = _IDLE, INFINITY
        tiling.credit += _MOST_PASSES
        append(tiling.seen, number)
    if key < tiling.keys[number]:
        tiling.keys[number] = key
        heap_push(tiling.frontier, key, number)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _tile_of(tiling: cython.pointer[Tiling], cell: cython.int) -> cython.int:
    map = tiling.search.map
    row = row_of(map, cell)
    return (row >> TILE_SHIFT) * tiling.across + (cell - row * map.columns >> TILE_SHIFT)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _box(tiling: cython.pointer[Tiling], number: cython.int) -> Box:
    map = tiling.search.map
    top, left = number // tiling.across * TILE, number % tiling.across * TILE
    return Box(top, min(top + TILE, map.rows) - 1, left, min(left + TILE, map.columns) - 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _look_for_goals(tiling: cython.pointer[Tiling], box: Box) -> cython.void:
    map, labels = tiling.search.map, cython.address(tiling.search.labels)
    for row in range(box.top, box.bottom + 1):
        first: cython.int = row * map.columns + box.left
        count: cython.int = box.right - box.left + 1
        for cell in range(first, first + count * any_marked(labels.marks + first, count, GOAL)):
            if labels.marks[cell] & GOAL and -INFINITY < labels.dist[cell] < tiling.best:
                tiling.found, tiling.best = cell, labels.dist[cell]


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _read_route(search: cython.pointer[Search], goal: cython.int) -> cython.int:
    """This fails where a step is too cheap to change a value, as tiles leave no marks."""
    descent = cython.declare(Descent)
    memset(cython.address(descent), 0, cython.sizeof(Descent))
    descent.map, descent.values, descent.marks = search.map, search.labels.dist, search.labels.marks
    descent.sources.count = 1
    descent.sources.aims[0] = aim_at(search.map, search.query.sources.items[0], 0)
    return descend(cython.address(descent), goal, cython.address(search.path))


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _leave(tiling: cython.pointer[Tiling]) -> cython.int:
    """Clean the tiles that were seen or, if their distances are kept, list their corners."""
    map, labels = tiling.search.map, cython.address(tiling.search.labels)
    for i in range(tiling.seen.count):
        box = _box(tiling, tiling.seen.items[i])
        if labels.kept:
            corners = cython.declare(cython.int[2])
            corners[0] = box.top * map.columns + box.left
            corners[1] = box.bottom * map.columns + box.right
            touch(labels, corners, 2)
            continue
        for row in range(box.top, box.bottom + 1):
            for cell in range(row * map.columns + box.left, row * map.columns + box.right + 1):
                labels.dist[cell] = INFINITY
    return 0
