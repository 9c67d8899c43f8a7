"""Movement, decided once: each cell is reduced to a byte, the directions it can be left in.

Walls, the edge, corner rules, thin walls and one-way doors all end here. The loops are free of
branches, so that the compiler does sixteen cells at a time.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Map, is_floor
from cython.cimports.clew._kernels.grid.steps import column_step, row_step
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset

_empty = cython.declare(object, np.empty)
_BYTE = cython.declare(object, np.dtype(np.uint8))


@cython.cclass
class Grid:
    """A maze as the kernels see it. It keeps neither of the arrays that it is made from."""

    def __init__(
        self,
        walls: np.ndarray,
        passages: np.ndarray | None,
        moves: int,
        corners: int,
        inflated: bool,
    ) -> None:
        self.shape = walls.shape
        self.moves, self.corners, self.thin = moves, corners, passages is not None
        self.roomy = False  # Until a search has looked.
        map: cython.pointer[Map] = cython.address(self.map)
        map.rows, map.columns = self.shape
        map.stride = map.columns // 8 + 1
        map.cheapest = map.dearest = 1
        map.inflated = inflated
        for direction in range(8):
            map.offsets[direction] = row_step(direction) * map.columns + column_step(direction)
        map.cells = cells = map.rows * map.columns
        self._exits = _empty(cells + map.rows * map.stride, _BYTE)
        exits = cython.cast(cython.p_uchar, address(self._exits))
        map.exits = map.entries = exits
        map.floor = exits + cells
        blocked = cython.cast(cython.p_uchar, address(walls))
        sides: cython.p_uchar = cython.NULL
        if self.thin:
            sides = cython.cast(cython.p_uchar, address(passages))
        window = cython.cast(cython.p_uchar, calloc(3, map.columns + 48))
        if not window:
            raise MemoryError
        diagonals = _lay(map, exits, blocked, sides, window, self.moves, self.corners)
        free(window)
        map.moves = 8 if diagonals else 4
        if self.thin and not _two_way(map):
            self.one_way = True
            self._entries = np.zeros(cells, np.uint8)
            entries = cython.cast(cython.p_uchar, address(self._entries))
            _reverse(map, entries)
            map.entries = entries

    def charge(self, cost: np.ndarray, cheapest: float, dearest: float) -> None:
        """Give a new grid its costs, with the least and greatest that a floor cell has."""
        self.map.cheapest, self.map.dearest = cheapest, dearest
        if cheapest < dearest:
            self._cost = cost
            self.map.cost = cython.cast(cython.p_double, address(cost))

    def walls(self) -> np.ndarray:
        """Return the walls as read-only booleans."""
        if self._walls is None:
            floor = self._exits[self.map.cells :].reshape(self.map.rows, -1)
            walls = np.unpackbits(~floor, axis=1, count=self.map.columns, bitorder="little")
            walls.flags.writeable = False
            self._walls = walls
        return self._walls.view(bool)

    def number(self, cells: np.ndarray) -> tuple[np.ndarray, int]:
        """Return the numbers of an n×2 array of cells, and the position of the first wall or -1."""
        count: cython.Py_ssize_t = len(cells)
        numbers = _empty(count, np.int32)
        pairs = cython.cast(cython.p_int, address(cells))
        out = cython.cast(cython.p_int, address(numbers))
        wall: cython.Py_ssize_t = -1
        for i in range(count - 1, -1, -1):
            out[i] = pairs[2 * i] * self.map.columns + pairs[2 * i + 1]
            if not is_floor(cython.address(self.map), pairs[2 * i], pairs[2 * i + 1]):
                wall = i
        return numbers, wall

    def passages(self) -> np.ndarray | None:
        """Return the sides that each cell can be left through, if it has thin walls."""
        if not self.thin:
            return None
        passages = self._exits[: self.map.cells].reshape(self.shape) & 15
        passages.flags.writeable = False
        return passages


@cython.cfunc
@cython.exceptval(check=False)
def _lay(
    map: cython.pointer[Map],
    exits: cython.p_uchar,
    walls: cython.p_uchar,
    sides: cython.p_uchar,
    window: cython.p_uchar,
    moves: cython.int,
    corners: cython.int,
) -> cython.bint:
    """Fill in the exits and the floor bits, and say whether any diagonal is open."""
    rows: cython.Py_ssize_t = map.rows
    columns: cython.Py_ssize_t = map.columns
    stride = map.stride
    floor = exits + rows * columns
    # Three rows slide down the maze. They hold 255 for floor, and 0 for walls and beyond the edge.
    pitch = columns + 31 & ~15
    above = window + 16
    here = above + pitch
    below = here + pitch
    used: cython.uchar = 0
    _read_row(here, walls, columns)
    for row in range(rows):
        if row + 1 < rows:
            _read_row(below, walls + (row + 1) * columns, columns)
        else:
            memset(below, 0, columns)
        out = exits + row * columns
        if moves == 4 or sides:
            _straight(out, above, here, below, columns)
        else:
            used |= _all_round(out, above, here, below, columns, corners)
        _pack(floor + row * stride, here, stride)
        above, here, below = here, below, above
    if sides:
        for cell in range(rows * columns):
            exits[cell] &= sides[cell]
        if moves == 8:
            used = _through_rooms(map, exits)
    return used >= 16


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _read_row(
    out: cython.p_uchar, walls: cython.p_uchar, columns: cython.Py_ssize_t
) -> cython.void:
    for i in range(columns):
        out[i] = 0 if walls[i] else 255


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _pack(out: cython.p_uchar, row: cython.p_uchar, count: cython.Py_ssize_t) -> cython.void:
    """Squeeze each eight bytes into eight bits."""
    for i in range(count):
        bits: cython.uchar = 0
        for bit in range(8):
            bits |= row[8 * i + bit] & 1 << bit
        out[i] = bits


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _straight(
    out: cython.p_uchar,
    above: cython.p_uchar,
    here: cython.p_uchar,
    below: cython.p_uchar,
    columns: cython.Py_ssize_t,
) -> cython.void:
    for i in range(columns):
        out[i] = here[i] & (above[i] & 1 | below[i] & 2 | here[i - 1] & 4 | here[i + 1] & 8)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _all_round(
    out: cython.p_uchar,
    above: cython.p_uchar,
    here: cython.p_uchar,
    below: cython.p_uchar,
    columns: cython.Py_ssize_t,
    corners: cython.int,
) -> cython.uchar:
    one: cython.uchar = 255 if corners >= 1 else 0
    both: cython.uchar = 255 if corners == 2 else 0
    used: cython.uchar = 0
    for i in range(columns):
        up, down, left, right = above[i], below[i], here[i - 1], here[i + 1]
        # For each diagonal: whether the cell ahead is floor, and the two cells beside the way.
        ahead: cython.uchar = (
            above[i - 1] & 16 | below[i + 1] & 32 | above[i + 1] & 64 | below[i - 1] & 128
        )
        vertical: cython.uchar = up & 0x50 | down & 0xA0
        horizontal: cython.uchar = left & 0x90 | right & 0x60
        clear: cython.uchar = vertical & horizontal | (vertical | horizontal) & one | both
        bits: cython.uchar = here[i] & (up & 1 | down & 2 | left & 4 | right & 8 | ahead & clear)
        out[i] = bits
        used |= bits
    return used


@cython.cfunc
@cython.exceptval(check=False)
def _through_rooms(map: cython.pointer[Map], exits: cython.p_uchar) -> cython.uchar:
    """Open each diagonal whose two L-shaped ways are both open."""
    used: cython.uchar = 0
    cells = map.cells
    for direction in range(4, 8):
        vertical: cython.int = row_step(direction) > 0
        horizontal: cython.int = 2 + (column_step(direction) > 0)
        over: cython.Py_ssize_t = map.offsets[vertical]
        across: cython.Py_ssize_t = map.offsets[horizontal]
        for cell in range(max(0, -over, -across), cells - max(0, over, across)):
            first: cython.uchar = exits[cell] >> vertical & exits[cell + over] >> horizontal
            second: cython.uchar = exits[cell] >> horizontal & exits[cell + across] >> vertical
            exits[cell] |= (first & second & 1) << direction
            used |= exits[cell]
    return used


@cython.cfunc
@cython.exceptval(check=False)
def _two_way(map: cython.pointer[Map]) -> cython.bint:
    exits = map.exits
    columns: cython.Py_ssize_t = map.columns
    cells = map.cells
    differ: cython.uchar = 0
    for cell in range(cells - 1):
        differ |= (exits[cell] >> 1 ^ exits[cell + 1]) & 4
    for cell in range(cells - columns):
        differ |= (exits[cell] >> 1 ^ exits[cell + columns]) & 1
    return not differ


@cython.cfunc
@cython.exceptval(check=False)
def _reverse(map: cython.pointer[Map], entries: cython.p_uchar) -> cython.void:
    exits = map.exits
    cells = map.cells
    for direction in range(map.moves):
        offset: cython.Py_ssize_t = map.offsets[direction]
        for cell in range(max(0, -offset), cells - max(0, offset)):
            entries[cell] |= (exits[cell + offset] >> (direction ^ 1) & 1) << direction


def survey(cost: np.ndarray, walls: np.ndarray) -> tuple[float, float]:
    """Mark infinite cells as walls. Return the least and greatest cost of the rest.

    The least is 0 if any cost is NaN or not positive. Costs are compared by their bits, which sort
    alike, as compilers will not take several floats at a time where one may be NaN.
    """
    values = cython.cast(cython.pointer[int64_t], address(cost))
    blocked = cython.cast(cython.p_uchar, address(walls))
    cells: cython.Py_ssize_t = cost.size
    infinite: int64_t = 0x7FF0000000000000
    least: int64_t = infinite
    most: int64_t = 0
    for cell in range(cells):
        value = values[cell]
        wall: int64_t = -((value == infinite) | (blocked[cell] != 0))
        blocked[cell] = wall & 1
        least = min(least, value & ~wall | infinite & wall)
        most = max(most, value & ~wall)
    if least <= 0 or most > infinite:
        return 0.0, 0.0
    return tuple(np.array([least, most]).view(float).tolist()) if most else (1.0, 1.0)
