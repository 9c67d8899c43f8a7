"""Chokepoints where one wall closes more than its own cell: diagonals, or a wide agent's places.

Each cell that would close a step of one route is tried as a wall, in the route's order. It is a
chokepoint unless a flood from the start gets back to the route beyond it. The flood is kept from
one trial to the next, and undone only as far as the first step that the new wall closes, so a cell
is flooded again only for the few walls that lie just where the flood left the route for it.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.directions import LINK, column_step, row_step
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.map import Map, is_floor, row_of
from cython.cimports.clew._kernels.grid.steps import Arcs, arcs_of, next_arc, wrapped
from cython.cimports.clew._kernels.support.runtime import address, poll

_NONE = cython.declare(cython.const[cython.int], -1)


def trial_walls(grid: Grid, route: np.ndarray) -> np.ndarray:
    """Return the cells, apart from a route's ends, where a wall would leave no route, in order."""
    return Flood(grid, route).chokepoints()


@cython.final
@cython.cclass
class Flood:
    """The cells that can be reached from the start of a route, despite one wall."""

    map: cython.pointer[Map]
    size: cython.int
    route: cython.p_int
    steps: cython.int
    wall_row: cython.int
    wall_column: cython.int
    # For each cell: its position on the route and in the flood, and where the flood came from.
    positions: cython.p_int
    turns: cython.p_int
    parents: cython.p_int
    # For each turn: the cell flooded, and the furthest position on the route by then.
    flooded: cython.p_int
    furthest: cython.p_int
    count: cython.int
    # A ring of the cells that the flood may be able to enter, and whether each cell is in it.
    ring: cython.p_int
    waiting: cython.p_uchar
    head: cython.Py_ssize_t
    tail: cython.Py_ssize_t
    work: cython.Py_ssize_t
    kept: list

    def __init__(self, grid: Grid, route: np.ndarray) -> None:
        self.map, self.size, self.kept = cython.address(grid.map), grid.movement.size, [grid, route]
        self.route, self.steps = cython.cast(cython.p_int, address(route)), len(route) - 1
        self.positions, self.turns, self.parents = self._table(), self._table(), self._table()
        self.flooded, self.furthest, self.ring = self._table(), self._table(), self._table()
        self.kept.append(waiting := np.zeros(self.map.cells, np.uint8))
        self.waiting = cython.cast(cython.p_uchar, address(waiting))
        for i in range(self.steps + 1):
            self.positions[self.route[i]] = i
        self._enter(self.route[0], _NONE)

    @cython.cfunc
    def _table(self) -> cython.p_int:
        self.kept.append(table := np.full(self.map.cells, _NONE, np.int32))
        poll(len(self.kept) * self.map.cells, self.map.cells)
        return cython.cast(cython.p_int, address(table))

    def chokepoints(self) -> np.ndarray:
        """Try each wall that would close a step."""
        tried: cython.uchar[::1] = np.zeros(self.map.cells, np.uint8)
        found: cython.int[::1] = np.empty(self.map.cells, np.int32)
        count: cython.int = 0
        tried[self.route[0]] = tried[self.route[self.steps]] = True
        with cython.nogil:
            for i in range(self.steps + 1):
                for j in range(self._window()):
                    wall = self._round(self.route[i], j, 1)
                    if tried[wall]:
                        continue
                    self.wall_row, self.wall_column = (
                        row_of(self.map, wall),
                        wall % self.map.columns,
                    )
                    if self._closes_step(i):
                        tried[wall], found[count] = True, wall
                        count += not self._gets_past(wall)
        return np.array(found[:count])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _gets_past(self, wall: cython.int) -> cython.int:
        if not (self._has_room(self.route[0]) and self._has_room(self.route[self.steps])):
            return False
        beyond: cython.int = 0
        kept: cython.int = self.count
        for j in range(self._window()):
            cell = self._round(wall, j, self.size)
            if self.positions[cell] > beyond and self._closes_step(self.positions[cell]):
                beyond = self.positions[cell]
            if 0 < self.turns[cell] < kept and self._way_in(cell, self.parents[cell]) == _NONE:
                kept = self.turns[cell]
        for turn in range(kept, self.count):
            self.turns[self.flooded[turn]] = _NONE
            self._offer(self.flooded[turn])
        self.count = kept
        while self.furthest[self.count - 1] < beyond and self.head < self.tail:
            cell = self.ring[self.head % self.map.cells]
            self.head += 1
            self.waiting[cell] = False
            parent = self._way_in(cell, _NONE)
            if parent != _NONE:
                self._enter(cell, parent)
        # What this wall has kept out, the next may not.
        for j in range(self._window()):
            self._offer(self._round(wall, j, self.size))
        return self.furthest[self.count - 1] >= beyond

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _enter(self, cell: cython.int, parent: cython.int) -> cython.int:
        turn = self.count
        self.turns[cell], self.parents[cell], self.flooded[turn] = turn, parent, cell
        self.furthest[turn] = max(self.furthest[turn - 1], self.positions[cell]) if turn else 0
        self.count += 1
        arcs: Arcs = arcs_of(self.map, cell, False)
        while next_arc(cython.address(arcs)):
            self._offer(arcs.cell)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _offer(self, cell: cython.int) -> cython.int:
        self.work += 4
        poll(self.work, 4)
        if self.turns[cell] == _NONE and not self.waiting[cell]:
            self.waiting[cell], self.ring[self.tail % self.map.cells] = True, cell
            self.tail += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _window(self) -> cython.int:
        """Return the number of cells in a footprint and the ring round it."""
        return (self.size + 2) * (self.size + 2)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _round(self, cell: cython.int, index: cython.int, back: cython.int) -> cython.int:
        """Return one cell of a window that begins some way up and left of a cell."""
        self.work += 4
        poll(self.work, 4)
        rows, columns, side = self.map.rows, self.map.columns, self.size + 2
        row = wrapped(row_of(self.map, cell) - back + index // side, rows)
        return row * columns + wrapped(cell % columns - back + index % side, columns)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _closes_step(self, position: cython.int) -> cython.bint:
        """Say whether the wall keeps the route from coming to a position on it."""
        if position == 0:
            return not self._has_room(self.route[0])
        return self._way_in(self.route[position], self.route[position - 1]) == _NONE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _way_in(self, cell: cython.int, only: cython.int) -> cython.int:
        """Return a cell from which the wall lets one be entered: `only` that, or any flooded."""
        if not self._has_room(cell):
            return _NONE
        arcs: Arcs = arcs_of(self.map, cell, True)
        while next_arc(cython.address(arcs)):
            wanted: cython.bint = (
                self.turns[arcs.cell] != _NONE if only == _NONE else arcs.cell == only
            )
            if wanted and self._clears_corners(cell, arcs.cell, arcs.direction):
                return arcs.cell
        return _NONE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _clears_corners(
        self, cell: cython.int, other: cython.int, direction: cython.int
    ) -> cython.bint:
        if direction == LINK or not (row_step(direction) and column_step(direction)):
            return True
        across: cython.int = other % self.map.columns - cell % self.map.columns
        free: cython.int = self._has_room(cell + across)
        return free + self._has_room(other - across) + self.map.corners >= 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _has_room(self, cell: cython.int) -> cython.bint:
        row, column = row_of(self.map, cell), cell % self.map.columns
        return is_floor(self.map, row, column) and (
            wrapped(self.wall_row - row, self.map.rows) >= self.size
            or wrapped(self.wall_column - column, self.map.columns) >= self.size
        )
