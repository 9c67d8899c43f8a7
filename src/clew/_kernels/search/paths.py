"""Reading a path off a search's marks, pricing it, and handing it to Python."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.directions import LINK, STAY, column_step, row_step
from cython.cimports.clew._kernels.grid.map import Link, Map, parity_of, row_of
from cython.cimports.clew._kernels.grid.steps import first_link, neighbour, price, step_price
from cython.cimports.clew._kernels.search.labels import AVOIDED, ENTRY, Labels
from cython.cimports.clew._kernels.search.path import Path, prepend
from cython.cimports.clew._kernels.support.lists import reserve_bytes
from cython.cimports.cpython.bytes import PyBytes_AsString, PyBytes_FromStringAndSize
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import int64_t

_frombuffer = cython.declare(object, np.frombuffer)
_CELL = cython.declare(object, np.dtype((np.int32, 2)))
LINK_MOVE = LINK

# A row and a column side by side, so that one addition moves both. Neither is ever negative.
_PAIRS = cython.declare(int64_t[8])
for _direction in range(8):
    _PAIRS[_direction] = row_step(_direction) + column_step(_direction) * 2**32


def follow_marks(
    map: cython.pointer[cython.const[Map]],
    labels: cython.pointer[cython.const[Labels]],
    cell: cython.int,
    path: cython.pointer[Path],
) -> cython.int:
    """Go back from a cell to its source, into the path, and return the cell."""
    marks, moves, goal = labels.marks, cython.address(path.moves), cell
    offsets: cython.p_const_int = cython.address(map.offsets[0])
    while map.flat and not marks[cell] & STAY:
        reserve_bytes(moves, 1024)
        out, count, room = moves.items, moves.count, moves.room
        while count < room and not marks[cell] & STAY:
            direction: cython.int = marks[cell] & ENTRY
            out[count] = direction
            cell -= offsets[direction]
            count += 1
        moves.count = count
    while marks[cell] & ENTRY != STAY:
        direction = marks[cell] & ENTRY
        prepend(path, direction, cell)
        if direction == LINK:
            cell = labels.link_parents.items[first_link(map, cell, True)]
        else:
            cell = neighbour(map, cell, direction ^ 1)
    return goal


def cost_of(
    map: cython.pointer[cython.const[Map]],
    start: cython.int,
    path: cython.pointer[cython.const[Path]],
) -> cython.double:
    """Return what a path pays."""
    moves, count, links = path.moves.items, path.moves.count, path.landings.count
    if map.plain and not map.cost:
        diagonals: cython.int = 0
        for i in range(count if map.moves == 8 else 0):
            diagonals += moves[i] >> 2
        return step_price(0, map.cheapest, False, count - diagonals + diagonals * map.lengths[4], 1)
    total: cython.double = 0
    cell = start
    for i in range(count - 1, -1, -1):
        left = cell
        if moves[i] == LINK:
            links -= 1
            cell = path.landings.items[links]
            total += _link_price(map, left, cell)
        else:
            cell = neighbour(map, left, moves[i])
            total += price(map, left, cell, moves[i])
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _link_price(
    map: cython.pointer[cython.const[Map]], near: cython.int, far: cython.int
) -> cython.double:
    link: cython.pointer[cython.const[Link]] = map.links[0] + first_link(map, near, False)
    least: cython.double = INFINITY
    while link.near == near:
        least = min(least, link.price) if link.far == far else least
        link += 1
    return least


def is_clear(
    map: cython.pointer[cython.const[Map]],
    marks: cython.p_const_uchar,
    start: cython.int,
    path: cython.pointer[cython.const[Path]],
) -> cython.bint:
    """Say whether a path on a plain map pays only the least cost, and enters no avoided cell."""
    cell = start
    clear: cython.bint = not (map.mean and map.cost) or map.cost[cell] == map.cheapest
    for i in range(path.moves.count - 1, -1, -1):
        cell += map.offsets[path.moves.items[i]]
        clear &= not (marks and marks[cell] & AVOIDED)
        clear &= not map.cost or map.cost[cell] == map.cheapest
    return clear


def as_answer(
    map: cython.pointer[cython.const[Map]],
    start: cython.int,
    path: cython.pointer[cython.const[Path]],
    cost: cython.double,
) -> tuple:
    """Return the first arguments of `Route`: the start, a bearing for each move, and the cost.

    Where bearings do not say which cells a route passes, those follow as pairs of int32.
    """
    back, count, links = path.moves.items, path.moves.count, path.landings.count
    origin = row_of(map, start), start % map.columns
    moves = PyBytes_FromStringAndSize(cython.NULL, count)
    out = PyBytes_AsString(moves)
    for i in range(count):
        out[i] = back[count - 1 - i]
    if map.flat and not map.shifts_rows | map.shifts_columns:
        return origin, moves, cost
    cells = PyBytes_FromStringAndSize(cython.NULL, 8 * count)
    pairs = cython.cast(cython.p_int, PyBytes_AsString(cells))
    cell = start
    for i in range(count):
        direction: cython.int = out[i]
        if direction == LINK:
            links -= 1
            cell = path.landings.items[links]
        else:
            out[i] = map.bearings[8 * parity_of(map, cell) + direction]
            cell = neighbour(map, cell, direction)
        pairs[2 * i], pairs[2 * i + 1] = row_of(map, cell), cell % map.columns
    return origin, moves, cost, cells


def walk(start: tuple[int, int], moves: bytes, entered: bytes) -> np.ndarray:
    """Return the cells of a route that `as_answer` gave, as a read-only n×2 array."""
    count = 0 if entered else len(moves)
    memory = PyBytes_FromStringAndSize(cython.NULL, 8 * (count + 1))
    out = cython.cast(cython.pointer[int64_t], PyBytes_AsString(memory))
    directions: cython.p_const_uchar = moves
    row: int64_t = start[0]
    column: int64_t = start[1]
    out[0] = pair = row + (column << 32)
    for i in range(count):
        pair += _PAIRS[directions[i]]
        out[i + 1] = pair
    return _frombuffer(memory + entered if entered else memory, _CELL)
