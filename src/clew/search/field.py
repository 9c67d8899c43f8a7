"""A field: the cost between every cell and some cells of its own, and the way to go."""

from collections.abc import Callable
from functools import wraps
from math import inf
from threading import RLock
from typing import Any, Concatenate

import numpy as np

from clew._kernels.search.fields import field, near_field
from clew._kernels.search.slope import Slope
from clew.cells import Array, CellLike, Cells, as_cell
from clew.errors import ClewError
from clew.layers import read_only
from clew.maze import Maze
from clew.maze.editable import Edit, EditableMaze, Snapshot
from clew.results import Route, Terms
from clew.search.arguments import anywhere, as_workers
from clew.search.sources import Question, sources_of

type Box = tuple[int, int, int, int]
"""The first and last row, and the first and last column."""

# A maze of fewer cells is laid out whole as quickly as a few of its cells are listed.
SMALL = 4096
# A thread for fewer cells would spend much of its time starting, and waiting for the others.
CELLS_A_WORKER = 2**19
# This many cells are listed in one go, so that Ctrl-C is heard in between.
PORTION = 2**18

# A step depends on the values round its cell, and an avoided cell's value on those round it.
REACH_OF_A_VALUE = 2


def _locked[**P, T](
    method: Callable[Concatenate[Field, P], T],
) -> Callable[Concatenate[Field, P], T]:
    """Let one thread at a time into a field, so that none meets it half repaired."""

    @wraps(method)
    def alone(field: Field, /, *arguments: P.args, **named: P.kwargs) -> T:
        with field._lock:
            return method(field, *arguments, **named)

    return alone


class Field:
    """The cost between every cell and the nearest of some cells, and the way to go."""

    __slots__ = (
        *("_maze", "_edit", "_past", "_spoilt", "_question", "_sources", "_lock"),
        *("_values", "_shown", "_near", "_slope", "_directions", "_nearest"),
    )

    def __init__(self, maze: Maze, question: Question, level: EditableMaze | None = None) -> None:
        """Spread over a maze that will not change, which may be a snapshot of a `level`."""
        self._maze, self._question = level or maze, question
        # On an editable maze: the last edit that the values allow for, and the maze as it was then.
        self._edit: Edit | None = maze.edit if level and isinstance(maze, Snapshot) else None
        self._past: Maze | None = None
        self._lock = RLock()
        self._spoilt = False  # By a repair that was interrupted.
        self._sources = sources_of(maze, question)
        # With a limit, there may be only the numbers of the cells reached and their values.
        self._near = self._spread_near(maze)
        self._values = self._spread(maze) if self._near is None else None
        self._shown: Array[np.float64] | None = None
        self._slope: Slope | None = None
        self._directions: Array[np.int8] | None = None
        self._nearest: Array[np.int32] | None = None

    @property
    @_locked
    def values(self) -> Array[np.float64]:
        """That cost for each cell, and `inf` where nothing is reached."""
        if self._shown is None:
            # A repair trusts the values, so then they are not the caller's to change.
            self._shown = self._whole() if self._edit is None else read_only(self._whole().view())
        return self._shown

    @property
    @_locked
    def cells(self) -> Array[np.int32]:
        """The cells that are reached, row by row, as an n×2 array."""
        numbers = np.flatnonzero(self._whole() < inf) if self._near is None else self._near[0]
        cells = np.empty((len(numbers), 2), np.int32)
        for i in range(0, len(numbers), PORTION):
            some = slice(i, i + PORTION)
            cells[some, 0], cells[some, 1] = np.divmod(numbers[some], self._maze.shape[1])
        return cells

    @_locked
    def at(self, cells: Cells) -> Array[np.float64]:
        """Return the value of each of some cells."""
        numbers = anywhere(self._maze, cells, "cell")
        if self._near is None or not len(self._near[0]):
            return self._whole().take(numbers)
        places = np.searchsorted(self._near[0].ravel(), numbers)
        reached, values = (each.take(places, mode="clip") for each in self._near)
        return np.where(reached == numbers, values, inf)

    @property
    @_locked
    def directions(self) -> Array[np.int8]:
        """The best step from each cell towards the field's own cells, rows×columns×2."""
        if self._maze.links:
            raise ClewError("a link has no direction. On a maze with links, use step(cells).")
        if self._directions is None:
            rows, columns = self._maze.shape
            steps, box = np.empty((rows, columns, 2), np.int8), (0, rows - 1, 0, columns - 1)
            self._directions = self._follow(Slope.directions, steps, box)
        return self._directions

    @_locked
    def step(self, cells: Cells) -> Array[np.int32]:
        """Return the next cell from each of some cells, n×2. With nowhere to go, one stays."""
        return self._follow(Slope.onward, anywhere(self._maze, cells, "cell"))

    @property
    @_locked
    def nearest(self) -> Array[np.int32]:
        """For each cell, the position among the field's own cells of the one it leads to, or -1."""
        if self._nearest is None:
            found, owners = self._follow(Slope.nearest), self._sources.owners
            self._nearest = (
                found if owners is None else np.append(owners, -1).astype(np.int32)[found]
            )
        return self._nearest

    @_locked
    def route(self, cell: CellLike) -> Route | None:
        """Return the route from the start to `cell`, or from `cell` to the goal, or None."""
        row, column = as_cell(cell, self._maze.shape, "cell")
        if self._whole()[row, column] == inf:
            return None
        route = Route(*self._follow(Slope.route, row * self._maze.shape[1] + column))
        route._terms = Terms(avoid=self._sources.avoid)
        return None if route.cost == inf else route

    @_locked
    def update(self) -> None:
        """Repair the field, in place, after edits of its maze.

        One of its own cells that has become a wall counts for nothing until it is floor again.
        """
        now = self._maze._still()
        if self._edit is None or not isinstance(now, Snapshot) or now.edit is self._edit:
            return
        edited = [cells for _, cells, *_ in now.since(self._edit)]
        old, question = self._sources, self._question
        standing = now._grid.on_floor(question.own).tobytes()
        if standing != old.standing or (question.closest and 0 in standing):
            self._sources = sources_of(now, question)
            edited += old.cells, self._sources.cells
        by_forest = self._slope is not None and self._slope.has_forest
        self._slope = self._past = self._nearest = None
        box = self._repair(now, np.hstack(edited, dtype=np.int32, casting="unsafe"))
        self._edit, self._past = now.edit, now
        try:
            if self._directions is not None:
                box = None if by_forest or self._sources is not old else box
                self._follow(Slope.directions, self._directions, _around(now, box))
        finally:
            self._past = None

    @property
    def _inward(self) -> bool:
        return self._question.inward

    def _whole(self) -> Array[np.float64]:
        if self._values is None:
            assert self._near is not None
            values = np.full(self._maze.shape, inf)
            values.flat[self._near[0]] = self._near[1]
            self._values = values
        return self._values

    def _spread(self, maze: Maze) -> Array[np.float64]:
        cells, _, initial, avoid, _ = self._sources
        most = maze.shape[0] * maze.shape[1] // CELLS_A_WORKER
        workers = min(most, as_workers(self._question.workers)) if most > 1 else 1
        return field(maze._grid, cells, initial, avoid, self._inward, self._question.limit, workers)

    def _spread_near(self, maze: Maze) -> tuple[Array[np.int32], Array[np.float64]] | None:
        (cells, _, initial, avoid, _), limit = self._sources, self._question.limit
        if limit == inf or initial is not None or maze.shape[0] * maze.shape[1] <= SMALL:
            return None
        return near_field(maze._grid, cells, avoid, self._inward, limit)

    def _repair(self, maze: Maze, edited: Array[np.int32]) -> Box | None:
        """Bring the values up to date, and return any box that is known to hold the changes."""
        from clew._kernels.edit.repair import repair

        cells, _, initial, avoid, _ = self._sources
        if self._values is None and (near := self._spread_near(maze)):
            self._near = near
            return None
        values, limit = self._whole(), self._question.limit
        self._near, spoilt, self._spoilt = None, self._spoilt, True
        box = (
            None
            if spoilt
            else repair(maze._grid, values, cells, initial, avoid, self._inward, limit, edited)
        )
        if box is None:
            values[...] = self._spread(maze)
        self._spoilt = False
        return box

    def _then(self) -> Maze:
        """Return the maze as it was when the values were last right."""
        if self._edit is None or self._past is not None:
            return self._past or self._maze
        now = self._maze._still()
        assert isinstance(now, Snapshot)
        if now.edit is self._edit:
            return now
        self._past = now.before(self._edit)
        return self._past

    def _follow[T, *Arguments](
        self, action: Callable[[Slope, *Arguments], T | None], *arguments: *Arguments
    ) -> T:
        """Read something off the values, working harder each time that they lead nowhere."""
        maze, slope, (cells, _, initial, avoid, _) = self._then(), self._slope, self._sources
        if slope is None or slope.grid is not maze._grid:
            slope = Slope(maze._grid, self._whole(), cells, initial, avoid, self._inward)
        if (result := action(slope, *arguments)) is None:
            slope.grow_forest()
        if result is None and (result := action(slope, *arguments)) is None:
            # The caller has written to `values`, which are the caller's to keep.
            slope = Slope(maze._grid, self._spread(maze), cells, initial, avoid, self._inward)
            slope.grow_forest()
            result = action(slope, *arguments)
        assert result is not None
        self._slope = slope
        return result

    @_locked
    def __getstate__(self) -> dict[str, Any]:
        state = {name: getattr(self, name) for name in Field.__slots__}
        if self._edit is not None:
            state |= {"_maze": self._then().replace(), "_edit": None, "_past": None, "_shown": None}
        return state | {"_slope": None, "_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in (state | {"_lock": RLock()}).items():
            setattr(self, name, value)

    def __repr__(self) -> str:
        rows, columns = self._maze.shape
        way = "to a goal" if self._inward else "from a start"
        reached = (
            np.count_nonzero(self._whole() < inf) if self._near is None else len(self._near[0])
        )
        return f"<Field {rows}×{columns} {way}, {reached} cells reached>"


def _around(maze: Maze, box: Box | None) -> Box:
    """Return the box of cells whose steps may depend on the values in another, or on any."""
    sides: list[int] = []
    for axis, (size, joined) in enumerate(zip(maze.shape, maze.wrap, strict=True)):
        first, last = box[2 * axis : 2 * axis + 2] if box else (0, size)
        first, last = first - REACH_OF_A_VALUE, last + REACH_OF_A_VALUE
        across_a_seam = joined and (first < 0 or last >= size)
        sides += (0, size - 1) if across_a_seam else (max(first, 0), min(last, size - 1))
    top, bottom, left, right = sides
    return top, bottom, left, right
