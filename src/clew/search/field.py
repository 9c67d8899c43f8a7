"""A field: the cost between every cell and some cells of its own, and the way to go."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np

from clew._kernels.search.descent import Slope
from clew._kernels.search.fields import field, near_field
from clew.cells import Array, CellLike, Cells, as_cell
from clew.errors import ClewError
from clew.maze import Maze
from clew.results import Route, Terms
from clew.search.arguments import Numbers, anywhere, as_workers, avoided
from clew.search.nearest import nearest

# A maze of fewer cells is laid out whole as quickly as a few of its cells are listed.
SMALL = 4096
# A thread for fewer cells would spend much of its time starting, and waiting for the others.
CELLS_A_WORKER = 2**19


class Question(NamedTuple):
    """What a field was asked."""

    own: Numbers
    initial: Array[np.float64] | None
    """The value of each of its own cells, if not 0."""
    avoid: Array[np.int32] | tuple[()]
    inward: bool
    limit: float
    closest: bool
    workers: int | None


class Sources(NamedTuple):
    """The floor cells that a field spreads from."""

    cells: Numbers
    owners: Array[np.intp] | None
    """The position among the field's own cells of the one that each stands for, if not its own."""
    initial: Array[np.float64] | None
    """Their values, in an array of the maze's shape."""
    avoid: Numbers


class Field:
    """The cost between every cell and the nearest of some cells, and the way to go."""

    __slots__ = (
        "_directions",
        "_maze",
        "_near",
        "_nearest",
        "_question",
        "_slope",
        "_sources",
        "_values",
    )

    def __init__(self, maze: Maze, question: Question) -> None:
        self._maze, self._question = maze, question
        self._sources = _sources(maze, question)
        self._values: Array[np.float64] | None = None
        # With a limit, only the numbers of the cells reached and their values, until more is asked.
        self._near: tuple[Numbers, Array[np.float64]] | None = None
        self._slope: Slope | None = None
        self._directions: Array[np.int8] | None = None
        self._nearest: Array[np.int32] | None = None
        cells, _, initial, avoid = self._sources
        if question.limit < inf and initial is None and maze.shape[0] * maze.shape[1] > SMALL:
            self._near = near_field(maze._grid, cells, avoid, question.inward, question.limit)
        if self._near is None:
            self._values = self._spread()

    @property
    def values(self) -> Array[np.float64]:
        """That cost for each cell, and `inf` where nothing is reached."""
        if self._values is None:
            assert self._near is not None
            values = np.full(self._maze.shape, inf)
            values.flat[self._near[0]] = self._near[1]
            self._values = values
        return self._values

    @property
    def cells(self) -> Array[np.int32]:
        """The cells that are reached, row by row, as an n×2 array."""
        numbers = np.flatnonzero(self.values < inf) if self._near is None else self._near[0]
        return np.stack(np.divmod(numbers, self._maze.shape[1]), axis=1, dtype=np.int32)

    def at(self, cells: Cells) -> Array[np.float64]:
        """Return the value of each of some cells."""
        numbers = anywhere(self._maze, cells, "cell")
        if self._near is None or not len(self._near[0]):
            return self.values.take(numbers)
        places = np.searchsorted(self._near[0].ravel(), numbers)
        reached, values = (each.take(places, mode="clip") for each in self._near)
        return np.where(reached == numbers, values, inf)

    @property
    def directions(self) -> Array[np.int8]:
        """The best step from each cell towards the field's own cells, rows×columns×2."""
        if self._maze.links:
            raise ClewError("a link has no direction. On a maze with links, use step(cells).")
        if self._directions is None:
            rows, columns = self._maze.shape
            steps, box = np.empty((rows, columns, 2), np.int8), (0, rows - 1, 0, columns - 1)
            self._directions = self._follow(Slope.directions, steps, box)
        return self._directions

    def step(self, cells: Cells) -> Array[np.int32]:
        """Return the next cell from each of some cells, n×2. With nowhere to go, one stays."""
        return self._follow(Slope.onward, anywhere(self._maze, cells, "cell"))

    @property
    def nearest(self) -> Array[np.int32]:
        """For each cell, the position among the field's own cells of the one it leads to, or -1."""
        if self._nearest is None:
            found, owners = self._follow(Slope.nearest), self._sources.owners
            self._nearest = (
                found if owners is None else np.append(owners, -1).astype(np.int32)[found]
            )
        return self._nearest

    def route(self, cell: CellLike) -> Route | None:
        """Return the route from the start to `cell`, or from `cell` to the goal, or None."""
        row, column = as_cell(cell, self._maze.shape, "cell")
        if self.values[row, column] == inf:
            return None
        route = Route(*self._follow(Slope.route, row * self._maze.shape[1] + column))
        route._terms = Terms(avoid=self._sources.avoid)
        return None if route.cost == inf else route

    @property
    def _inward(self) -> bool:
        return self._question.inward

    def _spread(self) -> Array[np.float64]:
        cells, _, initial, avoid = self._sources
        (rows, columns), limit = self._maze.shape, self._question.limit
        most = rows * columns // CELLS_A_WORKER
        workers = min(most, as_workers(self._question.workers)) if most > 1 else 1
        return field(self._maze._grid, cells, initial, avoid, self._inward, limit, workers)

    def _follow[T, *Arguments](
        self, action: Callable[[Slope, *Arguments], T | None], *arguments: *Arguments
    ) -> T:
        """Read something off the values, working harder each time that they lead nowhere."""
        cells, _, initial, avoid = self._sources
        grid = self._maze._grid
        slope = self._slope or Slope(grid, self.values, cells, initial, avoid, self._inward)
        if (result := action(slope, *arguments)) is None:
            slope.grow_forest()
        if result is None and (result := action(slope, *arguments)) is None:
            # The caller has written to `values`, which are the caller's to keep.
            slope = Slope(grid, self._spread(), cells, initial, avoid, self._inward)
            slope.grow_forest()
            result = action(slope, *arguments)
        assert result is not None
        self._slope = slope
        return result

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        return None, {name: getattr(self, name) for name in Field.__slots__} | {"_slope": None}

    def __repr__(self) -> str:
        rows, columns = self._maze.shape
        way = "to a goal" if self._inward else "from a start"
        reached = np.count_nonzero(self.values < inf) if self._near is None else len(self._near[0])
        return f"<Field {rows}×{columns} {way}, {reached} cells reached>"


def _sources(maze: Maze, question: Question) -> Sources:
    cells, owners, initial = question.own, None, None
    standing = maze._grid.on_floor(cells)
    if not standing.all():
        owners = np.flatnonzero(standing)
        cells, walled = cells[owners], np.flatnonzero(~standing)
        if question.closest:
            given = np.column_stack(np.divmod(question.own[walled], maze.shape[1]))
            near = nearest(maze, ~maze._blocked(), given, each=True)
            cells, owners = np.append(cells, near.cells), np.append(owners, walled[near.owners])
    if question.initial is not None:
        values = question.initial if owners is None else question.initial[owners]
        initial = np.full(maze.shape, inf)
        np.minimum.at(initial.ravel(), cells, np.where(values <= question.limit, values, inf))
        counting = np.flatnonzero((initial.take(cells) == values) & (values <= question.limit))
        cells, owners = cells[counting], counting if owners is None else owners[counting]
    return Sources(cells, owners, initial, avoided(maze, question.avoid, cells))
