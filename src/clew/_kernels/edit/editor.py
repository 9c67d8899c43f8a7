"""Changing cells of a grid and all that is derived from them, in proportion to the change.

An edit holds the GIL from start to end, and is made only while no search is reading the grid.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.edit.extremes import (
    LEAF_SHIFT,
    Extremes,
    Range,
    build_extremes,
    update_extremes,
)
from cython.cimports.clew._kernels.grid.exits import Layers, lay_entries, lay_exits, lay_footprints
from cython.cimports.clew._kernels.grid.grid import Grid, locate
from cython.cimports.clew._kernels.grid.map import Box, Map, row_of
from cython.cimports.clew._kernels.grid.step_table import tabulate_least
from cython.cimports.clew._kernels.search.jps_planes import Planes, repair_planes
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.math import INFINITY

# The terrain is sampled again once one cell in this many has been edited.
_STALE_AFTER = cython.declare(cython.const[cython.int], 256)
# Changed cells are laid as one box if that has at most this many cells for each of them.
_BOX_A_CELL = cython.declare(cython.const[cython.int], 16)


@cython.final
@cython.cclass
class Editor:
    """The owner of an editable grid, and of the arrays that it is made from.

    `latest` is the end of a list of edits, [next, cells, old walls, old costs, old passages], whose
    other entries live only as long as some field has not caught up with them.
    """

    grid = cython.declare(Grid, visibility="readonly")
    marked = cython.declare(object, visibility="readonly")
    cost = cython.declare(object, visibility="readonly")
    passages = cython.declare(object, visibility="readonly")
    blocked = cython.declare(object, visibility="readonly")
    latest = cython.declare(list, visibility="readonly")
    kept: list
    marks: cython.p_uchar
    costs: cython.p_double
    layers: Layers
    entries: cython.p_uchar  # Kept up to date, if any step could be one-way.
    footprints: cython.p_uchar
    extremes: Extremes
    moves: cython.int
    size: cython.int
    dearest_allowed: cython.double
    with_diagonals: cython.Py_ssize_t
    one_way_cells: cython.Py_ssize_t
    edited: cython.Py_ssize_t

    def __init__(
        self,
        movement: object,
        marked: np.ndarray,
        cost: np.ndarray | None,
        passages: np.ndarray | None,
        latest: list,
        dearest_allowed: float,
    ) -> None:
        # It takes over the arrays, which are known to be good.
        self.marked, self.cost, self.passages, self.latest = marked, cost, passages, latest
        self.blocked = marked.copy() if cost is None else marked | (cost == np.inf)
        self.grid = grid = Grid(self.blocked, passages, movement)
        self.moves, self.size, self.kept = movement.moves, movement.size, []
        self.dearest_allowed = dearest_allowed
        self.marks = cython.cast(cython.p_uchar, address(marked))
        self.layers.walls = cython.cast(cython.p_uchar, address(self.blocked))
        if passages is not None:
            self.layers.sides = cython.cast(cython.p_uchar, address(passages))
        if self.size > 1:
            self.footprints = cython.cast(cython.p_uchar, address(grid._footprints))
        if passages is not None or movement.direction_cost:
            grid._entries = grid.exits().copy() if grid._entries is None else grid._entries
            self.entries = cython.cast(cython.p_uchar, address(grid._entries))
        if cost is not None:
            grid._cost, self.costs = cost, cython.cast(cython.p_double, address(cost))
            leaves = (grid.map.cells - 1 >> LEAF_SHIFT) + 1
            self.kept.append(np.empty((2 * leaves, 2)))
            nodes = cython.cast(cython.pointer[Range], address(self.kept[0]))
            self.extremes = Extremes(nodes, leaves, grid.map.cells, self.costs, self.layers.walls)
            build_extremes(cython.address(self.extremes))
        self._count(Box(0, grid.map.rows - 1, 0, grid.map.columns - 1), 1)
        self._conclude(0)

    def edit_cell(self, cell: object, wall: object, cost: object, passages: object) -> bool:
        """Make a plain edit of one cell, or say that it needs more checks or more preparation."""
        map: cython.pointer[Map] = cython.address(self.grid.map)
        number: cython.int = locate(map, cell, False)
        if (
            number < 0
            or self.grid.readers
            or passages is not None
            or (wall is None and cost is None)
        ):
            return False
        if not (wall is None or type(wall) is bool) or (map.linked and map.linked[number]):
            return False
        old: cython.double = self.costs[number] if self.costs else 1
        new: cython.double = old
        if cost is not None:
            if not self.costs or not (
                type(cost) is float or (type(cost) is int and 0 < cost < 2**53)
            ):
                return False
            new = cost
        marking: cython.uchar = self.marks[number] if wall is None else wall is True
        usable: cython.bint = new * map.shortest > 0 and new * map.longest <= self.dearest_allowed
        if not (marking or new == INFINITY or (usable and new <= self.dearest_allowed)):
            return False
        self._note([None, number, self.marks[number] != 0, old, None])
        self._write(
            cython.address(number), 1, cython.address(marking), cython.address(new), cython.NULL
        )
        return True

    def edit_cells(
        self,
        cells: np.ndarray,
        marked: np.ndarray,
        cost: np.ndarray | None,
        passages: np.ndarray | None,
    ) -> bool:
        """Give numbered cells new values in every layer there is, unless a search is reading."""
        old = [a if a is None else a.take(cells) for a in (self.marked, self.cost, self.passages)]
        entry = [None, cells, *old]
        numbers, marks = (
            cython.cast(cython.p_int, address(cells)),
            cython.cast(cython.p_uchar, address(marked)),
        )
        costs = cython.cast(cython.p_double, cython.NULL if cost is None else address(cost))
        sides = cython.cast(cython.p_uchar, cython.NULL if passages is None else address(passages))
        if self.grid.readers:
            return False
        self._note(entry)
        self._write(numbers, len(cells), marks, costs, sides)
        return True

    @cython.cfunc
    def _note(self, entry: list) -> cython.int:
        self.latest[0] = entry
        self.latest = entry
        return 0

    @cython.cfunc
    def _write(
        self,
        cells: cython.p_int,
        count: cython.Py_ssize_t,
        marks: cython.p_uchar,
        costs: cython.p_double,
        sides: cython.p_uchar,
    ) -> cython.int:
        map: cython.pointer[Map] = cython.address(self.grid.map)
        blocked, passages = (
            cython.cast(cython.p_uchar, self.layers.walls),
            cython.cast(cython.p_uchar, self.layers.sides),
        )
        box = Box(map.rows, -1, map.columns, -1)
        for i in range(count):
            cell = cells[i]
            self.marks[cell] = marks[i]
            if self.costs:
                self.costs[cell] = costs[i]
            wall: cython.uchar = marks[i] or (self.costs != cython.NULL and costs[i] == INFINITY)
            if wall != blocked[cell] or (sides and sides[i] != passages[cell]):
                row, column = row_of(map, cell), cell % map.columns
                box = Box(
                    min(box.top, row),
                    max(box.bottom, row),
                    min(box.left, column),
                    max(box.right, column),
                )
            blocked[cell] = wall
            if sides:
                passages[cell] = sides[i]
        for i in range(count if self.costs else 0):
            if i + 1 == count or cells[i] >> LEAF_SHIFT != cells[i + 1] >> LEAF_SHIFT:
                update_extremes(cython.address(self.extremes), cells[i] >> LEAF_SHIFT)
        area: cython.Py_ssize_t = max(box.bottom - box.top + 1, 0) * max(
            box.right - box.left + 1, 0
        )
        if area > _BOX_A_CELL * count:
            for i in range(count):
                row, column = row_of(map, cells[i]), cells[i] % map.columns
                self._lay_round(Box(row, row, column, column))
        elif area:
            self._lay_round(box)
        return self._conclude(count)

    @cython.cfunc
    def _lay_round(self, changed: Box) -> cython.int:
        """Lay again all that depends on a box of cells, stage by stage."""
        map: cython.pointer[Map] = cython.address(self.grid.map)
        boxes = cython.declare(Box[4])
        back, layers = self.size - 1, self.layers
        if self.footprints:
            for i in range(_widened(map, changed, back, 0, boxes)):
                lay_footprints(map, layers, boxes[i], self.size, self.footprints)
            layers = Layers(cython.NULL, self.footprints)
        # Exits are laid in whole bytes of floor bits, so up to seven cells further along a row,
        # where another cell of this edit may be. Entries depend on the exits round them.
        counted = cython.declare(Box[4])
        wide = Box(changed.top, changed.bottom, changed.left - 7, changed.right + 7)
        count = _widened(map, wide, back + 2, 2, counted)
        for i in range(count):
            self._count(counted[i], -1)
        for i in range(_widened(map, changed, back + 1, 1, boxes)):
            lay_exits(map, layers, boxes[i], self.moves)
            if self.grid.planes is not None:
                repair_planes(
                    map, cython.cast(cython.pointer[Planes], address(self.grid.planes)), boxes[i]
                )
        map.entries = self.entries if self.entries else cython.cast(cython.p_uchar, map.exits)
        for i in range(count):
            if self.entries:
                lay_entries(map, counted[i])
            self._count(counted[i], 1)
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _count(self, box: Box, sign: cython.int) -> cython.void:
        exits, columns = self.grid.map.exits, self.grid.map.columns
        entries = self.entries if self.entries else cython.cast(cython.p_uchar, exits)
        diagonal: cython.int = 0
        one_way: cython.int = 0
        for row in range(box.top, box.bottom + 1):
            for cell in range(row * columns + box.left, row * columns + box.right + 1):
                diagonal += exits[cell] > 15
                one_way += exits[cell] != entries[cell]
        self.with_diagonals += sign * diagonal
        self.one_way_cells += sign * one_way

    @cython.cfunc
    def _conclude(self, edited: cython.Py_ssize_t) -> cython.int:
        """Bring what is known about the whole map up to date."""
        map: cython.pointer[Map] = cython.address(self.grid.map)
        self.grid.one_way = self.one_way_cells > 0
        map.entries = self.entries if self.grid.one_way else cython.cast(cython.p_uchar, map.exits)
        self.edited += edited
        stale: cython.bint = self.edited * _STALE_AFTER > map.cells
        if map.moves != (8 if self.with_diagonals else 4):
            map.moves, stale = 8 if self.with_diagonals else 4, True
            tabulate_least(map, self.grid.movement)
        if self.costs:
            whole = self.extremes.nodes[1] if self.extremes.nodes[1].most else Range(1, 1)
            stale |= whole.least != map.cheapest or whole.most != map.dearest
            map.cheapest, map.dearest = whole.least, whole.most
            map.cost = self.costs if whole.least < whole.most else cython.NULL
        if stale:
            map.terrain.typical = self.edited = 0
        return 0


@cython.cfunc
@cython.exceptval(check=False)
def _widened(
    map: cython.pointer[Map],
    box: Box,
    before: cython.int,
    after: cython.int,
    out: cython.pointer[Box],
) -> cython.int:
    """Widen a box up and left, and down and right. List its parts on the map, and say how many."""
    rows, columns = cython.declare(cython.int[4]), cython.declare(cython.int[4])
    down = _spans(box.top - before, box.bottom + after, map.rows, map.wraps_rows, rows)
    across = _spans(box.left - before, box.right + after, map.columns, map.wraps_columns, columns)
    for i in range(down):
        for j in range(across):
            out[i * across + j] = Box(
                rows[2 * i], rows[2 * i + 1], columns[2 * j], columns[2 * j + 1]
            )
    return down * across


@cython.cfunc
@cython.exceptval(check=False)
def _spans(
    first: cython.int, last: cython.int, size: cython.int, wraps: cython.bint, out: cython.p_int
) -> cython.int:
    out[0], out[1] = max(first, 0), min(last, size - 1)
    if not wraps or (first >= 0 and last < size):
        return 1
    if last - first + 1 >= size:
        out[0], out[1] = 0, size - 1
        return 1
    out[2], out[3] = first + size if first < 0 else 0, size - 1 if first < 0 else last - size
    return 2
