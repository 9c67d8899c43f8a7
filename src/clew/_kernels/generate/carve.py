"""Mazes of rooms. Each method joins the rooms into a spanning tree.

The rooms lie in a plot with a margin of zeros: a row above, a row below and one column between
the end of a row and the start of the next. A room's low four bits are its passages.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.directions import DOWN, LEFT, RIGHT, UP
from cython.cimports.clew._kernels.support.random import random_below, scramble
from cython.cimports.clew._kernels.support.runtime import address, poll
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memset

SIDES = cython.declare(cython.const[cython.int], 15)
FRESH = cython.declare(cython.const[cython.int], 16)
HEADING_SHIFT = cython.declare(cython.const[cython.int], 5)

Plot = cython.struct(
    rooms=cython.p_uchar,
    rows=cython.int,
    columns=cython.int,
    width=cython.int,
    offsets=cython.int[4],
)

# Each set of sides, dealt out over twelve places: twelve is a multiple of 1, 2, 3 and 4.
_DEALT = cython.declare(cython.uchar[16 * 12])
for _set in range(1, 16):
    _members = [side for side in range(4) if _set >> side & 1]
    for _place in range(12):
        _DEALT[_set * 12 + _place] = _members[_place % len(_members)]


def carve(rows: int, columns: int, method: str, braid: float, seed: int) -> np.ndarray:
    """Return the passages of a new maze."""
    ground = np.zeros((rows + 2) * (columns + 1), np.uint8)
    plot = cython.declare(Plot)
    plot.rows, plot.columns, plot.width = rows, columns, columns + 1
    plot.offsets = [-plot.width, plot.width, -1, 1]
    plot.rooms = cython.cast(cython.p_uchar, address(ground)) + plot.width
    for row in range(plot.rows):
        memset(plot.rooms + row * plot.width, FRESH, plot.columns)
    state: uint64_t = scramble(seed)
    if method == "backtracker":
        _backtracker(plot, state)
    elif method == "prim":
        _prim(plot, state)
    elif method == "kruskal":
        _kruskal(plot, state)
    elif method == "wilson":
        _wilson(plot, state)
    else:
        with cython.nogil:
            _divide(cython.address(plot), cython.address(state), 0, plot.rows, plot.columns)
    if braid:
        _braid(plot, scramble(state), round(braid * 2**32))
    passages = np.empty((rows, columns), np.uint8)
    out = cython.cast(cython.p_uchar, address(passages))
    width, count = plot.width, plot.columns
    for row in range(plot.rows):
        for column in range(count):
            out[row * count + column] = plot.rooms[row * width + column] & SIDES
    return passages


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _join(plot: cython.pointer[Plot], room: cython.int, side: cython.int) -> cython.void:
    plot.rooms[room] |= 1 << side
    plot.rooms[room + plot.offsets[side]] |= 1 << (side ^ 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _around(plot: cython.pointer[Plot], room: cython.int, bits: cython.int) -> cython.int:
    """Return the sides on which the neighbour has any of the bits."""
    rooms = plot.rooms
    return (
        cython.cast(cython.int, rooms[room - plot.width] & bits != 0) << UP
        | cython.cast(cython.int, rooms[room + plot.width] & bits != 0) << DOWN
        | cython.cast(cython.int, rooms[room - 1] & bits != 0) << LEFT
        | cython.cast(cython.int, rooms[room + 1] & bits != 0) << RIGHT
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _one_of(sides: cython.int, state: cython.pointer[uint64_t]) -> cython.int:
    return _DEALT[sides * 12 + random_below(state, 12)]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _any_room(plot: cython.pointer[Plot], state: cython.pointer[uint64_t]) -> cython.int:
    row = random_below(state, plot.rows)
    return row * plot.width + random_below(state, plot.columns)


@cython.cfunc
@cython.exceptval(-1, check=False)
def _backtracker(plot: Plot, state: uint64_t) -> cython.int:
    """Walk into fresh rooms, and back out of dead ends. Each room remembers the way back."""
    rooms = plot.rooms
    with cython.nogil:
        room = _any_room(cython.address(plot), cython.address(state))
        rooms[room] = 0
        for _ in range(plot.rows * plot.columns - 1):
            fresh = _around(cython.address(plot), room, FRESH)
            while not fresh:
                room -= plot.offsets[rooms[room] >> HEADING_SHIFT]
                fresh = _around(cython.address(plot), room, FRESH)
            side = _one_of(fresh, cython.address(state))
            rooms[room] |= 1 << side
            room += plot.offsets[side]
            rooms[room] = 1 << (side ^ 1) | side << HEADING_SHIFT


@cython.cfunc
@cython.exceptval(-1, check=False)
def _prim(plot: Plot, state: uint64_t) -> cython.int:
    """Grow from one room, by joining a random room of the frontier to the tree."""
    space = np.empty(plot.rows * plot.columns + 4, np.intc)
    frontier = cython.cast(cython.p_int, address(space))
    waiting: cython.int = 0
    in_tree: cython.int = 32
    with cython.nogil:
        room = _any_room(cython.address(plot), cython.address(state))
        plot.rooms[room] = 0
        while True:
            plot.rooms[room] |= in_tree
            for side in range(4):
                frontier[waiting] = beside = room + plot.offsets[side]
                waiting += plot.rooms[beside] == FRESH
                plot.rooms[beside] &= ~FRESH
            if not waiting:
                break
            place = random_below(cython.address(state), waiting)
            waiting -= 1
            room, frontier[place] = frontier[place], frontier[waiting]
            joined = _around(cython.address(plot), room, in_tree)
            _join(cython.address(plot), room, _one_of(joined, cython.address(state)))


@cython.cfunc
@cython.exceptval(-1, check=False)
def _kruskal(plot: Plot, state: uint64_t) -> cython.int:
    """Give the walls a random order, and remove each that parts two trees when its turn comes.

    Taking them in that order would leap about in memory. Borůvka's rounds remove the very same
    walls while sweeping along the rows: in each round, every tree loses its earliest wall.
    """
    size = plot.rows * plot.width
    # A wall is twice its room, plus one if it is to the right rather than below. Its turn is a
    # random number with the wall in the low half. A tree is named after its first room.
    arrays = np.empty(2 * size, np.intc), np.empty(size, np.intc), np.empty(size, np.intc)
    walls = cython.cast(cython.p_int, address(arrays[0]))
    trees = cython.cast(cython.p_int, address(arrays[1]))
    parents = cython.cast(cython.p_int, address(arrays[2]))
    turns = np.empty(size, np.uint64)
    earliest = cython.cast(cython.pointer[uint64_t], address(turns))
    never: uint64_t = 0xFFFFFFFFFFFFFFFF
    spacing: uint64_t = 0x9E3779B97F4A7C15
    beyond = cython.declare(cython.int[2], [plot.width, 1])
    standing: cython.int = 0
    growing: cython.int = 0
    kept: cython.int
    with cython.nogil:
        for room in range(size):
            poll(8 * room, 8)
            parents[room] = room
            if plot.rooms[room]:
                trees[growing], earliest[room] = room, never
                growing += 1
                for across in range(2):
                    walls[standing] = 2 * room + across
                    standing += plot.rooms[room + beyond[across]] != 0
        while growing > 1:
            kept = 0
            for i in range(standing):
                poll(8 * i, 8)
                walls[kept] = wall = walls[i]
                one, other = parents[wall >> 1], parents[(wall >> 1) + beyond[wall & 1]]
                turn: uint64_t = scramble(state + spacing * wall) << 32 | wall
                turn = turn if one != other else never
                earliest[one] = min(earliest[one], turn)
                earliest[other] = min(earliest[other], turn)
                kept += one != other
            standing = kept
            for i in range(growing):
                poll(8 * i, 8)
                wall = cython.cast(cython.int, earliest[trees[i]])
                _join(cython.address(plot), wall >> 1, RIGHT if wall & 1 else DOWN)
                one = _root(parents, wall >> 1)
                other = _root(parents, (wall >> 1) + beyond[wall & 1])
                parents[max(one, other)] = min(one, other)
            # A parent comes before its children, so one pass points each room at its root.
            for room in range(size):
                poll(8 * room, 8)
                parents[room] = parents[parents[room]]
            kept = 0
            for i in range(growing):
                poll(8 * i, 8)
                trees[kept] = tree = trees[i]
                earliest[tree] = never
                kept += parents[tree] == tree
            growing = kept


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _root(parents: cython.p_int, room: cython.int) -> cython.int:
    while parents[room] != room:
        parents[room] = parents[parents[room]]
        room = parents[room]
    return room


@cython.cfunc
@cython.exceptval(-1, check=False)
def _wilson(plot: Plot, state: uint64_t) -> cython.int:
    """Tie each post to the outer wall by a random walk with its loops erased.

    The walls of a uniform maze are a uniform tree too, and growing those is quicker: a walk
    soon meets the outer wall, but in a long, narrow maze it takes ages to meet one room.
    A post is numbered like the room below it and to its right, and is fresh until it is tied.
    """
    rooms = plot.rooms
    with cython.nogil:
        for row in range(plot.rows):
            for column in range(plot.columns):
                rooms[row * plot.width + column] = FRESH * (row > 0 and column > 0) | SIDES
        for first in range(plot.rows * plot.width):
            # Only the last way out of each post is kept, which is what erases the loops.
            post = first
            while rooms[post] & FRESH:
                heading = random_below(cython.address(state), 4)
                rooms[post] = rooms[post] & (FRESH | SIDES) | heading << HEADING_SHIFT
                post += plot.offsets[heading]
            post = first
            while rooms[post] & FRESH:
                heading = rooms[post] >> HEADING_SHIFT
                rooms[post] &= SIDES
                room = min(post, post + plot.offsets[heading])
                side: cython.int = LEFT if heading < LEFT else UP
                rooms[room] &= ~(1 << side)
                rooms[room + plot.offsets[side]] &= ~(1 << (side ^ 1))
                post += plot.offsets[heading]
        for room in range(plot.rows * plot.width):
            rooms[room] &= _around(cython.address(plot), room, SIDES)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _divide(
    plot: cython.pointer[Plot],
    state: cython.pointer[uint64_t],
    corner: cython.int,
    rows: cython.int,
    columns: cython.int,
) -> cython.int:
    """Part a chamber across its longer side by a wall with one door, then part each half."""
    if rows == 1 or columns == 1:
        along: cython.int = RIGHT if rows == 1 else DOWN
        for i in range(rows * columns - 1):
            _join(plot, corner + i * plot.offsets[along], along)
    elif rows + random_below(state, 2) > columns:
        above = 1 + random_below(state, rows - 1)
        _join(plot, corner + above * plot.width + random_below(state, columns), UP)
        _divide(plot, state, corner, above, columns)
        _divide(plot, state, corner + above * plot.width, rows - above, columns)
    else:
        before = 1 + random_below(state, columns - 1)
        _join(plot, corner + before + random_below(state, rows) * plot.width, LEFT)
        _divide(plot, state, corner, rows, before)
        _divide(plot, state, corner + before, rows, columns - before)
    return 0


@cython.cfunc
@cython.exceptval(-1, check=False)
def _braid(plot: Plot, state: uint64_t, chance: int64_t) -> cython.int:
    """Give each dead end a second way out, with a chance in 2³²."""
    certain: uint64_t = 0x100000000
    with cython.nogil:
        for room in range(plot.rows * plot.width):
            sides: cython.int = plot.rooms[room] & SIDES
            if (
                sides
                and not sides & (sides - 1)
                and random_below(cython.address(state), certain) < chance
            ):
                closed = _around(cython.address(plot), room, SIDES) & ~sides
                if closed:
                    _join(cython.address(plot), room, _one_of(closed, cython.address(state)))
