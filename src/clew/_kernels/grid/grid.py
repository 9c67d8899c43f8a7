"""The owner of a `Map` and its arrays."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.exits import Layers, lay_entries, lay_exits, lay_footprints
from cython.cimports.clew._kernels.grid.map import Box, Link, Map, is_floor, parity
from cython.cimports.clew._kernels.grid.step_table import (
    tabulate_least,
    tabulate_plain,
    tabulate_rules,
)
from cython.cimports.clew._kernels.support.runtime import address, poll
from cython.cimports.cpython.buffer import PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from cython.cimports.cpython.bytearray import PyByteArray_FromStringAndSize
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcmp

_empty = cython.declare(object, np.empty)
_BYTE = cython.declare(object, np.dtype(np.uint8))
_BOOL = cython.declare(object, np.dtype(bool))
_ARRAY = cython.declare(object, np.ndarray)
# Up to this many bytes, a bytearray is quicker to make. NumPy asks for huge pages for far more.
_FEW_BYTES = cython.declare(cython.const[cython.Py_ssize_t], 65536)
_LINK = np.dtype([("near", "i4"), ("far", "i4"), ("price", "f8")])


@cython.cclass
class Grid:
    """A maze as the kernels see it. It keeps neither of the arrays that it is made from."""

    def __init__(self, walls: np.ndarray, passages: np.ndarray | None, movement: object) -> None:
        self.map.rows, self.map.columns = walls.shape
        self._lay(cython.cast(cython.p_uchar, address(walls)), passages, movement)

    def _lay(self, walls: cython.p_uchar, passages: object, movement: object) -> cython.int:
        map: cython.pointer[Map] = cython.address(self.map)
        self.shape, self.movement = (map.rows, map.columns), movement
        map.cells = cells = map.rows * map.columns
        map.stride = map.columns // 8 + 1
        map.cheapest = map.dearest = 1
        map.thin = passages is not None
        moves: cython.int
        moves, map.corners, map.inflated, ruled = movement.essentials
        tabulate_plain(map)
        layers = Layers(walls, cython.NULL)
        if map.thin:
            layers.sides = cython.cast(cython.p_uchar, address(passages))
        whole = Box(0, map.rows - 1, 0, map.columns - 1)
        if ruled:
            tabulate_rules(map, movement)
            self._link(movement.links)
            if movement.size > 1:
                self._footprints = _empty(cells, _BYTE)
                footprints = cython.cast(cython.p_uchar, address(self._footprints))
                size: cython.int = movement.size
                work: cython.size_t = cython.cast(cython.size_t, size) * map.columns
                for row in range(map.rows):
                    lay_footprints(map, layers, Box(row, row, 0, whole.right), size, footprints)
                    poll(row * work, work)
                layers = Layers(cython.NULL, footprints)
        self._exits = _memory(cells + map.rows * map.stride)
        map.exits = map.entries = cython.cast(cython.p_uchar, address(self._exits))
        map.floor = map.exits + cells
        map.moves = 8 if lay_exits(map, layers, whole, moves) >> 4 else 4
        tabulate_least(map, movement)
        if map.thin or (ruled and movement.direction_cost):
            self._entries = _empty(cells, _BYTE)
            map.entries = cython.cast(cython.p_uchar, address(self._entries))
            lay_entries(map, whole)
            self.one_way = memcmp(map.entries, map.exits, cells) != 0
            if not self.one_way:
                self._entries, map.entries = None, map.exits
        return 0

    def _link(self, links: tuple[tuple[tuple[int, int], tuple[int, int], float], ...]) -> None:
        if not links:
            return
        columns = self.map.columns
        onward = [(a * columns + b, p * columns + q, price) for (a, b), (p, q), price in links]
        back = [(far, near, price) for near, far, price in onward]
        lists = [np.array([*sorted(listed), (-1, -1, 0)], _LINK) for listed in (onward, back)]
        linked = np.zeros(self.map.cells, bool)
        for i, listed in enumerate(lists):
            linked[listed["near"][: len(links)]] = True
            self.map.links[i] = cython.cast(cython.pointer[Link], address(listed))
        self._links = lists, linked
        self.map.link_count, self.map.linked = (
            len(links),
            cython.cast(cython.p_uchar, address(linked)),
        )

    def charge(self, cost: np.ndarray | None, cheapest: float, dearest: float) -> None:
        """Give a new grid its costs, with the least and greatest that a floor cell has."""
        self.map.cheapest, self.map.dearest = cheapest, dearest
        if cheapest < dearest:
            self._cost = cost
            self.map.cost = cython.cast(cython.p_double, address(cost))

    @property
    def plain(self) -> bool:
        """Whether its cells are squares, with steps of 1 and √2 and no seam or link."""
        return self.map.plain

    @property
    def uniform(self) -> bool:
        """Whether all its floor costs the same."""
        return not self.map.cost

    @property
    def prices(self) -> tuple[float, float]:
        """The least and the greatest that a step can cost."""
        return self.map.cheapest * self.map.shortest, self.map.dearest * self.map.longest

    @property
    def lengths(self) -> tuple[float, float]:
        """The shortest and the longest step, with their directions' costs."""
        return self.map.shortest, self.map.longest

    def blocked(self) -> np.ndarray:
        """Return whether each cell is one on which the agent cannot stand."""
        floor = np.asarray(self._exits)[self.map.cells :].reshape(self.map.rows, -1)
        return np.unpackbits(~floor, axis=1, count=self.map.columns, bitorder="little")

    def exits(self) -> np.ndarray:
        """Return the directions in which each cell can be left."""
        return np.asarray(self._exits)[: self.map.cells].reshape(self.shape)

    def bearings(self, row: cython.int, column: cython.int) -> list[int | None]:
        """Return the bearing of each direction at a cell, or None if there is no such step."""
        table = 8 * parity(cython.address(self.map), row, column)
        bearings = [self.map.bearings[table + direction] for direction in range(8)]
        has = [self.map.directions[table + bearings[d]] == d for d in range(8)]
        count = 4 if self.movement.moves == 4 else 8
        return [bearings[d] if has[d] and d < count else None for d in range(8)]

    def linked_among(self, numbers: np.ndarray) -> np.ndarray:
        """On a grid with links, return those of some numbered cells that are an end of one."""
        return numbers[self._links[1][numbers]]

    def on_floor(self, numbers: np.ndarray) -> np.ndarray:
        """Return whether the agent can stand on each of some numbered cells."""
        result = _empty(len(numbers), bool)
        cells, out = (
            cython.cast(cython.p_int, address(numbers)),
            cython.cast(cython.p_uchar, address(result)),
        )
        for i in range(cython.cast(cython.Py_ssize_t, len(numbers))):
            out[i] = is_floor(
                cython.address(self.map), cells[i] // self.map.columns, cells[i] % self.map.columns
            )
        return result

    def number_but(self, cells: np.ndarray, but: np.ndarray) -> np.ndarray:
        """Return the numbers of n×2 cells, leaving out some numbered ones."""
        numbers = self.number(cells)[0]
        if len(but) != 1:
            return numbers[~np.isin(numbers, but)]
        out, other = (
            cython.cast(cython.p_int, address(numbers)),
            cython.cast(cython.p_int, address(but))[0],
        )
        count: cython.Py_ssize_t = 0
        for i in range(cython.cast(cython.Py_ssize_t, len(numbers))):
            out[count] = out[i]
            count += out[i] != other
        return numbers[:count]

    def number(self, cells: np.ndarray) -> tuple[np.ndarray, int]:
        """Return the numbers of n×2 cells, and the position of the first that is blocked or -1."""
        count: cython.Py_ssize_t = len(cells)
        numbers = _empty(count, np.int32)
        pairs = cython.cast(cython.p_int, address(cells))
        out = cython.cast(cython.p_int, address(numbers))
        blocked: cython.Py_ssize_t = -1
        for i in range(count - 1, -1, -1):
            out[i] = pairs[2 * i] * self.map.columns + pairs[2 * i + 1]
            if not is_floor(cython.address(self.map), pairs[2 * i], pairs[2 * i + 1]):
                blocked = i
        return numbers, blocked


def small_grid(walls: object, movement: object) -> Grid | None:
    """Return the grid of a small, contiguous table of booleans, or None for anything else."""
    if type(walls) is not _ARRAY or walls.dtype is not _BOOL:
        return None
    view = cython.declare(cython.Py_buffer)
    PyObject_GetBuffer(walls, cython.address(view), PyBUF_STRIDES)
    try:
        if view.ndim != 2 or not 0 < view.len <= _FEW_BYTES:
            return None
        if view.strides[0] != view.shape[1] or view.strides[1] != 1:
            return None
        grid: Grid = Grid.__new__(Grid)
        grid.map.rows, grid.map.columns = view.shape[0], view.shape[1]
        grid._lay(cython.cast(cython.p_uchar, view.buf), None, movement)
        return grid
    finally:
        PyBuffer_Release(cython.address(view))


@cython.cfunc
def _memory(size: cython.Py_ssize_t) -> object:
    if size <= _FEW_BYTES:
        return PyByteArray_FromStringAndSize(cython.NULL, size)
    return _empty(size, _BYTE)


@cython.final
@cython.cclass
class Reader:
    """For as long as one of these lives, edits leave its grid alone."""

    grid: Grid

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        grid.readers += 1

    def __dealloc__(self) -> None:
        if self.grid is not None:
            self.grid.readers -= 1


def all_inside(cells: np.ndarray, rows: cython.size_t, columns: cython.size_t) -> bool:
    """Say whether contiguous n×2 int64 cells are all in a maze. NumPy takes five times as long."""
    pairs = cython.cast(cython.pointer[uint64_t], address(cells))
    outside: cython.int = 0
    for i in range(cython.cast(cython.Py_ssize_t, len(cells))):
        outside |= (pairs[2 * i] >= rows) | (pairs[2 * i + 1] >= columns)
    return not outside
