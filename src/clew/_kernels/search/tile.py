"""Relaxing every step within one tile until nothing changes, a whole row at a time.

A sweep runs down or up. It gives each cell the least of its value and the three steps from the row
before, and then scans along the row if a step there would help. So one sweep finds every route that
does not turn back across the rows. All but the scans are free of branches and dependencies, so the
compiler uses vector instructions. The fixed point is Dijkstra's, bit for bit.
"""

import cython
from cython.cimports.clew._kernels.grid.directions import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    column_step,
    diagonal_of,
    row_step,
)
from cython.cimports.clew._kernels.grid.map import Box, Map
from cython.cimports.clew._kernels.grid.steps import step_price, ways_out
from cython.cimports.clew._kernels.search.tile import ORIGIN, PITCH, PLANE, TILE, Term, Tile
from cython.cimports.clew._kernels.support.machine import bits_of, from_bits, lesser, prefetch_far
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy, memset


def clear_rims(tile: cython.pointer[Tile]) -> cython.void:
    for i in range(PLANE):
        tile.dist[i] = tile.cost[i] = INFINITY


def settle(
    tile: cython.pointer[Tile],
    map: cython.pointer[cython.const[Map]],
    box: Box,
    dist: cython.p_double,
    backwards: cython.bint,
    avoiding: cython.bint,
    limit: cython.double,
    upcoming: Box,
) -> cython.int:
    """Bring the distances in a box of at most one tile to their fixed point. Return the work.

    Meanwhile, the `upcoming` box is fetched into the cache.
    """
    everywhere = _load(tile, map, box, dist, backwards, avoiding)
    _choose_terms(tile, map, box, backwards, everywhere)
    values, rows = cython.address(tile.dist[ORIGIN]), box.bottom - box.top + 1
    # A bit for each row: those with news for the row below, for the row above, and for themselves.
    every_row: uint64_t = (cython.cast(uint64_t, 1) << rows) - 1
    news = cython.declare(uint64_t[2], [every_row, every_row])
    unscanned = every_row
    upward: cython.int = _least(values + (rows - 1) * PITCH) < _least(values)
    relaxed: cython.int = 0
    while news[0] | news[1]:
        onward: cython.int = 1 - 2 * upward
        sent: cython.bint = False
        for i in range(rows):
            row: cython.int = rows - 1 - i if upward else i
            bit: uint64_t = cython.cast(uint64_t, 1) << row
            if unscanned and upcoming.top + i <= upcoming.bottom:
                _fetch_row(map, dist, (upcoming.top + i) * map.columns + upcoming.left)
            changed: cython.bint = sent and _relax_row(tile, row * PITCH, onward)
            if changed or unscanned & bit:
                changed |= _scan_row(tile, row * PITCH)
            relaxed += sent + changed
            sent = changed or news[upward] & bit
            news[1 - upward] |= bit if changed else 0
        news[upward] = unscanned = 0
        upward = 1 - upward
    _store(tile, map, box, dist, limit)
    return relaxed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fetch_row(
    map: cython.pointer[cython.const[Map]], dist: cython.p_double, first: cython.Py_ssize_t
) -> cython.void:
    for line in range(TILE // 8 + 1):
        prefetch_far(dist + first + 8 * line)
        prefetch_far((map.cost or dist) + first + 8 * line)
    prefetch_far(map.exits + first)
    for direction in range(8 if map.factored else 0):
        for line in range(TILE // 8 + 1 if map.factors[direction] else 0):
            prefetch_far(map.factors[direction] + first + 8 * line)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _least(row: cython.p_double) -> cython.double:
    """Return about the least value in a row."""
    return min(row[0], row[TILE // 2], row[TILE - 1])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _load(
    tile: cython.pointer[Tile],
    map: cython.pointer[cython.const[Map]],
    box: Box,
    dist: cython.p_double,
    backwards: cython.bint,
    avoiding: cython.bint,
) -> cython.int:
    """Copy the box in. Return the directions from which every one of its cells can be reached.

    A cell that has no step in or out, or that is avoided or off the map, costs infinitely much.
    """
    rows, columns = box.bottom - box.top + 1, box.right - box.left + 1
    reached_from = ways_out(map, not backwards)
    everywhere: cython.uchar = 255 if rows == columns == TILE else 0
    if not everywhere:
        clear_rims(tile)
        memset(tile.ways, 0, TILE * TILE)
    for row in range(rows):
        first: cython.Py_ssize_t = (box.top + row) * map.columns + box.left
        values, ways = (
            cython.address(tile.dist[ORIGIN + row * PITCH]),
            cython.address(tile.ways[row * TILE]),
        )
        costs = cython.address(tile.cost[ORIGIN + row * PITCH])
        if columns == TILE:
            _copy_row(map, first, TILE, dist, reached_from, values, costs, ways)
        else:
            _copy_row(map, first, columns, dist, reached_from, values, costs, ways)
        for column in range(columns if avoiding else 0):
            if values[column] == -INFINITY:
                values[column], costs[column], ways[column] = INFINITY, INFINITY, 0
    somewhere_none: cython.uchar = 0
    for i in range(TILE * TILE):
        everywhere &= tile.ways[i]
        somewhere_none |= tile.ways[i] == 0
    for row in range(rows if somewhere_none else 0):
        first = (box.top + row) * map.columns + box.left
        _wall_off(
            cython.address(tile.cost[ORIGIN + row * PITCH]),
            map.exits + first,
            map.entries + first,
            columns,
        )
    return everywhere


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy_row(
    map: cython.pointer[cython.const[Map]],
    first: cython.Py_ssize_t,
    count: cython.Py_ssize_t,
    dist: cython.p_double,
    reached_from: cython.p_const_uchar,
    values: cython.p_double,
    costs: cython.p_double,
    ways: cython.p_uchar,
) -> cython.void:
    memcpy(values, dist + first, 8 * count)
    memcpy(ways, reached_from + first, count)
    if map.cost:
        memcpy(costs, map.cost + first, 8 * count)
    else:
        cheapest = map.cheapest
        for i in range(count):
            costs[i] = cheapest


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _wall_off(
    costs: cython.restrict[cython.p_double],
    exits: cython.p_const_uchar,
    entries: cython.p_const_uchar,
    count: cython.Py_ssize_t,
) -> cython.void:
    for i in range(count):
        ways: uint64_t = exits[i] | entries[i]
        wall: uint64_t = cython.cast(int64_t, ways - 1) >> 63
        costs[i] = from_bits(bits_of(costs[i]) & ~wall | bits_of(INFINITY) & wall)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _choose_terms(
    tile: cython.pointer[Tile],
    map: cython.pointer[cython.const[Map]],
    box: Box,
    backwards: cython.bint,
    everywhere: cython.int,
) -> cython.void:
    """Say, for each neighbour, where to find the price of the step."""
    # Where only walls close a straight step, their infinite cost does that by itself.
    by_cost: cython.int = everywhere | (0 if map.thin or map.exits != map.entries else 15)
    existing: cython.int = (map.legal[0] | map.legal[1]) & (15 if map.moves == 4 else 255)
    cost = cython.address(tile.cost[ORIGIN])
    gated: cython.bint = False
    for behind in range(8):
        step: cython.int = behind if backwards else behind ^ 1
        if not existing >> step & 1:
            tile.terms[behind] = Term(cost, INFINITY)
        elif by_cost >> behind & 1 and not (map.mean or map.factors[step]):
            offset = row_step(behind) * PITCH + column_step(behind) if backwards else 0
            tile.terms[behind] = Term(cost + offset, map.lengths[step])
        else:
            if not gated:
                _widen(tile)
            gated, prices = True, cython.address(tile.prices[behind * PLANE + ORIGIN])
            _price(tile, map, box, backwards, behind, prices)
            tile.terms[behind] = Term(prices, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _widen(tile: cython.pointer[Tile]) -> cython.void:
    for row in range(TILE):
        for column in range(TILE):
            tile.gates[row * PITCH + column] = from_bits(tile.ways[row * TILE + column])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _price(
    tile: cython.pointer[Tile],
    map: cython.pointer[cython.const[Map]],
    box: Box,
    backwards: cython.bint,
    behind: cython.int,
    out: cython.p_double,
) -> cython.void:
    """Price, for each cell, the step that joins it to one neighbour: infinite if it is closed."""
    step: cython.int = behind if backwards else behind ^ 1
    down, across = row_step(behind), column_step(behind)
    own = cython.address(tile.cost[ORIGIN])
    left = own if backwards else own + down * PITCH + across
    entered = own + down * PITCH + across if backwards else own
    length, gates = map.lengths[step], cython.address(tile.gates[0])
    for row in range(TILE):
        at: cython.Py_ssize_t = row * PITCH
        if map.mean:
            _price_row(out + at, left + at, entered + at, gates + at, behind, True, length)
        else:
            _price_row(out + at, left + at, entered + at, gates + at, behind, False, length)
    if not map.factors[step]:
        return
    # The factor is that of the cell that is left, and matters only where both are in the box.
    first, last = max(0, -across), box.right - box.left - max(0, across)
    for row in range(max(0, -down), box.bottom - box.top + 1 - max(0, down)):
        cell: cython.Py_ssize_t = (box.top + row) * map.columns + box.left
        factors = map.factors[step] + cell + (0 if backwards else map.offsets[behind])
        for column in range(first, last + 1):
            out[row * PITCH + column] *= factors[column]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _price_row(
    out: cython.restrict[cython.p_double],
    left: cython.p_double,
    entered: cython.p_double,
    gates: cython.p_double,
    bit: uint64_t,
    mean: cython.bint,
    length: cython.double,
) -> cython.void:
    for i in range(TILE):
        # Move the direction's bit to the sign, and spread that over the word.
        open: uint64_t = cython.cast(int64_t, bits_of(gates[i]) << 63 - bit) >> 63
        paid = bits_of(step_price(left[i], entered[i], mean, length, 1))
        out[i] = from_bits(paid & open | bits_of(INFINITY) & ~open)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _relax_row(
    tile: cython.pointer[Tile], at: cython.Py_ssize_t, onward: cython.int
) -> cython.bint:
    """Relax a row from the one above or, with `onward` -1, below. Say whether anything changed."""
    row = cython.address(tile.dist[ORIGIN + at])
    vertical: cython.int = UP if onward > 0 else DOWN
    straight = tile.terms[vertical]
    before, after = (
        tile.terms[diagonal_of(vertical, LEFT)],
        tile.terms[diagonal_of(vertical, RIGHT)],
    )
    if before.length == after.length == INFINITY:
        return _relax_one(row, row - onward * PITCH, at, straight) != 0
    return _relax_three(row, row - onward * PITCH, at, straight, before, after) != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _scan_row(tile: cython.pointer[Tile], at: cython.Py_ssize_t) -> cython.bint:
    """Relax along a row. Each cell waits for the one before, so first see whether it is needed."""
    row, left, right = cython.address(tile.dist[ORIGIN + at]), tile.terms[LEFT], tile.terms[RIGHT]
    rightward: uint64_t = 0
    leftward: uint64_t = 0
    for i in range(TILE):
        rightward |= bits_of(lesser(row[i], _through(row[i - 1], left, at + i))) ^ bits_of(row[i])
        leftward |= bits_of(lesser(row[i], _through(row[i + 1], right, at + i))) ^ bits_of(row[i])
    if rightward:
        value = row[0]
        for i in range(1, TILE):
            row[i] = value = lesser(row[i], _through(value, left, at + i))
    if leftward:
        value = row[TILE - 1]
        for i in range(TILE - 2, -1, -1):
            row[i] = value = lesser(row[i], _through(value, right, at + i))
    return rightward | leftward != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _through(value: cython.double, term: Term, at: cython.Py_ssize_t) -> cython.double:
    return value + step_price(0, term.plane[at], False, term.length, 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _relax_one(
    row: cython.restrict[cython.p_double],
    behind: cython.p_double,
    at: cython.Py_ssize_t,
    straight: Term,
) -> uint64_t:
    changed: uint64_t = 0
    for i in range(TILE):
        new = lesser(row[i], _through(behind[i], straight, at + i))
        changed |= bits_of(new) ^ bits_of(row[i])
        row[i] = new
    return changed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _relax_three(
    row: cython.restrict[cython.p_double],
    behind: cython.p_double,
    at: cython.Py_ssize_t,
    straight: Term,
    before: Term,
    after: Term,
) -> uint64_t:
    changed: uint64_t = 0
    for i in range(TILE):
        new = lesser(
            lesser(row[i], _through(behind[i], straight, at + i)),
            lesser(_through(behind[i - 1], before, at + i), _through(behind[i + 1], after, at + i)),
        )
        changed |= bits_of(new) ^ bits_of(row[i])
        row[i] = new
    return changed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _store(
    tile: cython.pointer[Tile],
    map: cython.pointer[cython.const[Map]],
    box: Box,
    dist: cython.p_double,
    limit: cython.double,
) -> cython.void:
    """Copy back what is within the limit. Going backwards, walls may have been given values."""
    for row in range(box.bottom - box.top + 1):
        out = dist + (box.top + row) * map.columns + box.left
        values, costs = (
            cython.address(tile.dist[ORIGIN + row * PITCH]),
            cython.address(tile.cost[ORIGIN + row * PITCH]),
        )
        if box.right - box.left + 1 == TILE:
            _store_row(out, values, costs, TILE, limit)
        else:
            _store_row(out, values, costs, box.right - box.left + 1, limit)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _store_row(
    out: cython.restrict[cython.p_double],
    values: cython.p_double,
    costs: cython.p_double,
    count: cython.Py_ssize_t,
    limit: cython.double,
) -> cython.void:
    for i in range(count):
        new, old = values[i], out[i]
        out[i] = new if (new <= limit) & (costs[i] < INFINITY) else old
