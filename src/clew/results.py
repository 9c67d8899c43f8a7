"""Routes, and recordings of searches."""

import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple, overload

import numpy as np

from clew._kernels.search.paths import LINK_MOVE, walk
from clew.cells import Array, Cell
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

    __slots__ = ("_cells", "_entered", "_moves", "_start", "_terms", "cost", "reached")

    def __init__(
        self,
        start: Cell,
        moves: bytes,
        cost: float,
        entered: bytes = b"",
        reached: bool = True,
        terms: Terms = NO_TERMS,
    ) -> None:
        self._start = start
        self._moves = moves
        self._entered = entered  # The cells after the start, where the moves do not say.
        self._terms = terms
        self._cells: Array[np.int32] | None = None
        self.cost = cost
        self.reached = reached

    @property
    def cells(self) -> Array[np.int32]:
        """Every cell in order, as a read-only n×2 array."""
        if self._cells is None:
            self._cells = walk(self._start, self._moves, self._entered)
        return self._cells

    @property
    def steps(self) -> int:
        """The number of moves, which is one less than the number of cells."""
        return len(self._moves)

    @property
    def links(self) -> Array[np.intp]:
        """The positions of the cells that it leaves by a link."""
        return np.flatnonzero(np.frombuffer(self._moves, np.uint8) == LINK_MOVE)

    @property
    def waypoints(self) -> Array[np.int32]:
        """The ends, the turns, and both cells of a link or of a step across a seam, n×2."""
        moves = np.frombuffer(self._moves, np.uint8)
        keep = np.ones(len(self), bool)
        keep[1:-1] = (moves[1:] != moves[:-1]) | (moves[1:] == LINK_MOVE)
        if self._entered:
            leaps = abs(np.diff(self.cells, axis=0)).max(axis=1) > 1
            keep[:-1] |= leaps
            keep[1:] |= leaps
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

    def __reduce__(self) -> tuple[object, ...]:
        return Route, (*self._identity(), self._terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Route) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[Cell, bytes, float, bytes, bool]:
        return self._start, self._moves, self.cost, self._entered, self.reached

    def __repr__(self) -> str:
        short = "" if self.reached else ", short of the goal"
        return f"<Route {self[0]} to {self[-1]}, {_steps(self)}, cost {number(self.cost)}{short}>"


def joined(first: Route, second: Route) -> Route:
    """Return a route on one maze that goes on from the end of the first along the second."""
    both = first._entered + second._entered
    stops = tuple(first.steps + stop for stop in second._terms.stops)
    terms = second._terms._replace(stops=first._terms.stops + stops)
    moves, cost = first._moves + second._moves, first.cost + second.cost
    return Route(first._start, moves, cost, both, second.reached, terms)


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
    priority of each added cell, least first out, and `costs` its cost so far. Adding a cell again
    replaces its earlier entry.
    """

    __slots__ = ("added", "costs", "goals", "keys", "method", "offsets", "route", "trail")

    def __init__(
        self,
        method: str,
        goals: Array[np.int32],
        trail: Array[np.int32],
        added: Array[np.int32],
        offsets: Array[np.int32],
        keys: Array[np.float64] | None,
        costs: Array[np.float64] | None,
        route: Route | None,
    ) -> None:
        self.method = method
        self.goals = goals
        self.trail = trail
        self.added = added
        self.offsets = offsets
        self.keys = keys
        self.costs = costs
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
