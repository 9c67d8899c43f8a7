"""What searches return."""

import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple, overload

import numpy as np

from clew._kernels.search.walk import follow, pointers, walk
from clew.cells import Array, Cell, CellLike, as_cell
from clew.numerals import number

if TYPE_CHECKING:
    from numpy.typing import DTypeLike


class Terms(NamedTuple):
    """What a route was asked to respect, and smoothing must respect too."""

    stops: tuple[int, ...] = ()
    """The positions in the route of its `via` cells."""
    avoid: Array[np.int32] | None = None
    missed: Array[np.int32] | None = None
    """The goals that it stopped short of, n×2."""


NO_TERMS = Terms()


class Route:
    """A way through a maze, both ends included. It iterates as (row, column) cells.

    `cost` is what it pays in all. `reached` is false when `closest=True` stopped short of the goal.
    """

    __slots__ = ("_cells", "_moves", "_start", "_terms", "cost", "reached")

    def __init__(
        self, start: Cell, moves: bytes, cost: float, reached: bool = True, terms: Terms = NO_TERMS
    ) -> None:
        self._start = start
        self._moves = moves
        self._terms = terms
        self._cells: Array[np.int32] | None = None
        self.cost = cost
        self.reached = reached

    @property
    def cells(self) -> Array[np.int32]:
        """Every cell in order, as a read-only n×2 array."""
        if self._cells is None:
            self._cells = walk(self._start, self._moves)
        return self._cells

    @property
    def steps(self) -> int:
        """The number of moves, which is one less than the number of cells."""
        return len(self._moves)

    @property
    def waypoints(self) -> Array[np.int32]:
        """The two ends and each cell where the heading changes, as an n×2 array."""
        moves = np.frombuffer(self._moves, np.uint8)
        keep = np.ones(len(self), bool)
        keep[1:-1] = moves[1:] != moves[:-1]
        return self.cells[keep]

    def __len__(self) -> int:
        return len(self._moves) + 1

    def __iter__(self) -> Iterator[Cell]:
        return zip(*self.cells.T.tolist(), strict=True)

    @overload
    def __getitem__(self, position: int) -> Cell: ...
    @overload
    def __getitem__(self, position: slice) -> list[Cell]: ...
    def __getitem__(self, position: int | slice) -> Cell | list[Cell]:
        if isinstance(position, slice):
            return [(row, column) for row, column in self.cells[position].tolist()]
        row, column = self.cells[operator.index(position)].tolist()
        return row, column

    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> Array[np.int32]:
        return np.array(self.cells, dtype, copy=copy)

    def __reduce__(self) -> tuple[type[Route], tuple[Cell, bytes, float, bool, Terms]]:
        return Route, (self._start, self._moves, self.cost, self.reached, self._terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Route) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[Cell, bytes, float, bool]:
        return self._start, self._moves, self.cost, self.reached

    def __repr__(self) -> str:
        short = "" if self.reached else ", short of the goal"
        return f"<Route {self[0]} to {self[-1]}, {_steps(self)}, cost {number(self.cost)}{short}>"


def _steps(route: Route) -> str:
    return "1 step" if route.steps == 1 else f"{route.steps} steps"


class Step(NamedTuple):
    """One turn of a search: the cell it took, and the cells it put on the stack or queue."""

    cell: Cell
    added: tuple[Cell, ...]


class Trace:
    """A recorded search. It iterates as Steps.

    `trail` is the cells in the order taken, and `route` what is left without the detours, or None.
    `goals` is the cells that it looked for.
    Step `i` added `added[offsets[i]:offsets[i + 1]]`. For a priority queue, `keys` has the
    priority of each added cell, least first out; adding a cell again replaces its earlier entry.
    """

    __slots__ = ("added", "goals", "keys", "method", "offsets", "route", "trail")

    def __init__(
        self,
        method: str,
        goals: Array[np.int32],
        trail: Array[np.int32],
        added: Array[np.int32],
        offsets: Array[np.int32],
        keys: Array[np.float64] | None,
        route: Route | None,
    ) -> None:
        self.method = method
        self.goals = goals
        self.trail = trail
        self.added = added
        self.offsets = offsets
        self.keys = keys
        self.route = route

    def __len__(self) -> int:
        return len(self.trail)

    @overload
    def __getitem__(self, position: int) -> Step: ...
    @overload
    def __getitem__(self, position: slice) -> list[Step]: ...
    def __getitem__(self, position: int | slice) -> Step | list[Step]:
        if isinstance(position, slice):
            return [self[each] for each in range(len(self))[position]]
        position = range(len(self))[position]
        row, column = self.trail[position].tolist()
        added = self.added[self.offsets[position] : self.offsets[position + 1]]
        return Step((row, column), tuple(map(tuple, added.tolist())))

    def __iter__(self) -> Iterator[Step]:
        return (self[position] for position in range(len(self)))

    def __repr__(self) -> str:
        outcome = "no route" if self.route is None else f"route of {_steps(self.route)}"
        return f"<Trace {self.method}, {len(self)} cells taken, {outcome}>"


class Field:
    """The cost between every cell and the nearest of some cells, and the way to go.

    `values` is that cost for each cell, and `inf` where nothing is reached.
    """

    __slots__ = ("_directions", "_inward", "_marks", "_terms", "values")

    def __init__(
        self, values: Array[np.float64], marks: Array[np.uint8], inward: bool, terms: Terms
    ) -> None:
        self.values = values
        self._marks = marks
        self._inward = inward
        self._terms = terms
        self._directions: Array[np.int8] | None = None

    @property
    def directions(self) -> Array[np.int8]:
        """The best step from each cell towards the field's own cells, rows×columns×2."""
        if self._directions is None:
            self._directions = pointers(self._marks)
        return self._directions

    def route(self, cell: CellLike) -> Route | None:
        """Return the route from the start to `cell`, or from `cell` to the goal, or None."""
        rows, columns = self._marks.shape
        cell = as_cell(cell, (rows, columns), "cell")
        cost = float(self.values[cell])
        if cost == np.inf:
            return None
        start, moves = follow(self._marks, cell, self._inward)
        return Route(start, moves, cost, terms=self._terms)

    def __repr__(self) -> str:
        rows, columns = self.values.shape
        way = "to a goal" if self._inward else "from a start"
        return f"<Field {rows}×{columns} {way}, {np.isfinite(self.values).sum()} cells reached>"
