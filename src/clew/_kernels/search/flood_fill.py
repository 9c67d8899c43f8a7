"""Whether any route exists, by a flood fill of 8×8 cells at a time. It needs a flat map.

A block of cells is a word, with a byte for each column, so one shift steps them all. The two ends
are filled from in turn, each first towards the other, until they meet or either has nowhere to go.
"""

import cython
from cython.cimports.clew._kernels.grid.directions import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    column_step,
    row_step,
)
from cython.cimports.clew._kernels.grid.map import Map, row_of
from cython.cimports.clew._kernels.grid.steps import ways_out
from cython.cimports.clew._kernels.search.query import Cells
from cython.cimports.clew._kernels.search.state import Search, count_work
from cython.cimports.clew._kernels.support.heap import Heap, heap_pop, heap_push
from cython.cimports.clew._kernels.support.runtime import out_of_memory
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy

_TOP_ROW = cython.declare(cython.const[uint64_t], 0x0101010101010101)

# The cells that one side has filled or must avoid, and those that it has yet to fill from.
Block = cython.struct(closed=uint64_t, seeds=uint64_t)
# One end's fill, which heads for the block in `row` and `column`.
Side = cython.struct(
    blocks=cython.pointer[Block],
    width=cython.int,
    exits=cython.p_const_uchar,
    moves=cython.int,
    frontier=Heap,
    row=cython.int,
    column=cython.int,
)


def are_joined(search: cython.pointer[Search]) -> cython.int:
    map, query = search.map, cython.address(search.query)
    width: cython.int = (map.columns + 7) // 8
    count: cython.Py_ssize_t = width * ((map.rows + 7) // 8)
    blocks = cython.cast(cython.pointer[Block], calloc(2 * count, cython.sizeof(Block)))
    if not blocks:
        return out_of_memory()
    # Unless a diagonal can pass between two obstacles, straight steps lead wherever it does.
    moves: cython.int = 4 if map.plain and map.corners < 2 and not query.avoid.count else map.moves
    sides = cython.declare(Side[2])
    for i in range(2):
        aim = query.sources.items[0] if i else query.goals.items[0]
        exits, frontier = ways_out(map, query.backwards != i), Heap(cython.NULL, 0, 0)
        row, column = row_of(map, aim) >> 3, aim % map.columns >> 3
        sides[i] = Side(blocks + i * count, width, exits, moves, frontier, row, column)
    try:
        _sow(map, sides, query.sources, query.avoid)
        _sow(map, sides + 1, query.goals, query.avoid)
        while sides[0].frontier.count and sides[1].frontier.count:
            if _fill(map, sides, sides[1].blocks) or _fill(map, sides + 1, sides[0].blocks):
                return True
            count_work(search, 24)
        return False
    finally:
        free(blocks)
        free(sides[0].frontier.items)
        free(sides[1].frontier.items)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _sow(
    map: cython.pointer[cython.const[Map]], side: cython.pointer[Side], ends: Cells, avoid: Cells
) -> cython.int:
    """Seed one side's ends, and then close the avoided cells to it."""
    for i in range(ends.count + avoid.count):
        cell = ends.items[i] if i < ends.count else avoid.items[i - ends.count]
        row, column = row_of(map, cell), cell % map.columns
        bit: uint64_t = cython.cast(uint64_t, 1) << 8 * (column & 7) + (row & 7)
        if i < ends.count:
            _seed(side, row >> 3, column >> 3, bit)
        else:
            side.blocks[(row >> 3) * side.width + (column >> 3)].closed |= bit
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _fill(
    map: cython.pointer[cython.const[Map]], side: cython.pointer[Side], other: cython.pointer[Block]
) -> cython.int:
    """Fill the most promising block from its seeds, and say whether that met the other side."""
    number = heap_pop(cython.address(side.frontier)).item
    row, column = number // side.width, number % side.width
    block = side.blocks + number
    ways = cython.declare(uint64_t[8])
    _read(map, side.exits, row, column, side.moves, ways)
    up, down = ways[UP] & ~_TOP_ROW, ways[DOWN] & ~(_TOP_ROW << 7)
    cells, before = block.seeds, cython.cast(uint64_t, 0)
    while cells != before:
        before = cells
        beside: uint64_t = (cells & ways[LEFT]) >> 8 | (cells & ways[RIGHT]) << 8
        cells |= (beside | (cells & up) >> 1 | (cells & down) << 1) & ~block.closed
    if cells & (other[number].closed | other[number].seeds):
        return True
    block.closed, block.seeds = block.closed | cells, 0
    _seed(side, row - 1, column, (cells & ways[UP] & _TOP_ROW) << 7)
    _seed(side, row + 1, column, (cells & ways[DOWN]) >> 7 & _TOP_ROW)
    _seed(side, row, column - 1, (cells & ways[LEFT]) << 56)
    _seed(side, row, column + 1, (cells & ways[RIGHT]) >> 56)
    for direction in range(4, side.moves):
        _step_diagonally(side, row, column, cells & ways[direction], direction)
    return False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _read(
    map: cython.pointer[cython.const[Map]],
    exits: cython.p_const_uchar,
    row: cython.int,
    column: cython.int,
    moves: cython.int,
    ways: cython.pointer[uint64_t],
) -> cython.void:
    """Note, for each direction, the cells of a block that can be left in it."""
    lines = cython.declare(uint64_t[8])
    for i in range(8):
        # Cells beyond the edge may read as anything, for no step leads to them.
        first: cython.Py_ssize_t = min(8 * row + i, map.rows - 1) * map.columns + 8 * column
        if first + 8 <= map.cells:
            memcpy(lines + i, exits + first, 8)
        else:
            lines[i] = 0
            memcpy(lines + i, exits + first, map.cells - first)
    for direction in range(moves):
        cells: uint64_t = 0
        for i in range(8):
            cells |= (lines[i] >> direction & _TOP_ROW) << i
        ways[direction] = cells


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _step_diagonally(
    side: cython.pointer[Side],
    row: cython.int,
    column: cython.int,
    cells: uint64_t,
    direction: cython.int,
) -> cython.int:
    """Seed the cells one step on, which lie in this block and three others."""
    down, across = row_step(direction), column_step(direction)
    edge: uint64_t = _TOP_ROW << 7 if down > 0 else _TOP_ROW
    inside, leaving = cells & ~edge, cells & edge
    for over in range(2):
        if over:
            moved: uint64_t = leaving >> 7 if down > 0 else leaving << 7
        else:
            moved = inside << 1 if down > 0 else inside >> 1
        _seed(side, row + over * down, column, moved << 8 if across > 0 else moved >> 8)
        _seed(side, row + over * down, column + across, moved >> 56 if across > 0 else moved << 56)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _seed(
    side: cython.pointer[Side], row: cython.int, column: cython.int, cells: uint64_t
) -> cython.int:
    if cells:
        number: cython.int = row * side.width + column
        block = side.blocks + number
        cells &= ~block.closed
        if cells and not block.seeds:
            apart = abs(side.row - row) + abs(side.column - column)
            heap_push(cython.address(side.frontier), apart, number)
        block.seeds |= cells
    return 0
