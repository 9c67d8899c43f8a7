"""What there is to draw, decided once for every kind of output."""

from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from clew.cells import MAX_CELLS, Array, Cell, as_cells
from clew.drawing.scene import shading
from clew.drawing.scene.bands import cells_where, spans, where
from clew.drawing.scene.lattice import Lattice
from clew.drawing.scene.line import along, through
from clew.errors import CellError, ClewError, WrongTypeError
from clew.maze import Maze, still
from clew.results import Route, Trace

if TYPE_CHECKING:
    from clew.drawing.scene.middle import Middle
    from clew.drawing.scene.playback import Playback
    from clew.search.field import Field

# In cells. The largest square maze leans over 1.3 times its own area when it is axial.
LARGEST_AREA = 2 * MAX_CELLS
# More goals than this are a region, and are coloured in rather than marked.
MOST_MARKS = 64


@dataclass
class Smoothed:
    """Waypoints with their route, which knows whether they end at a goal."""

    waypoints: Array[np.int32]
    route: Route


type Result = Route | Field | Trace | Smoothed | Array[np.integer] | None


class Scene:
    """A maze, its ends, and any of a line through it, a field over it and a search of it."""

    def __init__(self, maze: Maze, result: Result = None) -> None:
        self.maze = maze = still(maze)
        self.lattice = Lattice(maze.shape, maze.layout)
        if self.lattice.width * self.lattice.height > LARGEST_AREA:
            raise ClewError(
                f"the {maze.shape[0]:,} rows of this axial maze lean too far to be drawn. "
                "Draw a part of it."
            )
        self.start: Cell | None = maze.start
        self.goals: Array[np.int32] = np.fromiter(
            (number for goal in maze.goals for number in goal), np.int32
        ).reshape(-1, 2)
        self.field = None if result is None or isinstance(result, Route) else _as_field(result)
        if self.field is not None and self.field._edit is not None:
            # Like the maze, it is drawn as it is now, whatever `update` does later.
            self.field = deepcopy(self.field)
        self.trace = result if isinstance(result, Trace) else None
        route = result.route if isinstance(result, Trace) else result
        self.route = route if isinstance(route, Route) else None
        cells: Array[np.int32] = np.empty((0, 2), np.int32)
        if self.field is not None:
            self._take_field(self.field)
        elif self.route is not None:
            self._take_ends(cells := self._inside(self.route.cells), self.route._terms.missed)
        elif isinstance(route, Smoothed):
            self._take_ends(cells := route.waypoints, route.route._terms.missed)
        elif isinstance(route, np.ndarray | list | tuple):
            self._take_ends(cells := as_cells(route, maze.shape, "waypoint"))
        elif route is not None:
            kinds = "a Route, a Field, a Trace or waypoints"
            raise WrongTypeError(f"draw shows {kinds}, not a {type(result).__name__}.")
        self.line = along(maze, self.lattice, self.route) if self.route else through(maze, cells)
        if self.trace is not None:
            self._inside(self.trace.trail)
            self._inside(self.trace.added)
            self.start, self.goals = self.trace[0].cell, self._inside(self.trace.goals)

    def _inside(self, cells: Array[np.int32]) -> Array[np.int32]:
        rows, columns = self.maze.shape
        for band in spans(len(cells)):
            if cells[band, 0].max() >= rows or cells[band, 1].max() >= columns:
                raise CellError(
                    f"the result leaves the {rows}×{columns} maze. "
                    "Draw it on the maze it came from."
                )
        return cells

    def _take_ends(self, cells: Array[np.int32], missed: Array[np.int32] | None = None) -> None:
        if len(cells):
            self.start = _cell(cells[0])
            if missed is not None:
                self.goals = self._inside(missed)
            elif not len(where(lambda goals: (goals == cells[-1]).all(axis=1), self.goals)):
                self.goals = cells[-1:]

    def _take_field(self, field: Field) -> None:
        if field.values.shape != self.maze.shape:
            raise ClewError(
                f"the field's shape is {field.values.shape}, but the maze's is {self.maze.shape}. "
                "Draw it on the maze it came from."
            )
        initial = field._sources.initial
        if initial is not None:
            # Any cell may have a starting value. Its goals are those that gain nothing by leaving.
            kept = cells_where(lambda v, first: (v == first) & (v < np.inf), field.values, initial)
            self.goals = kept[: len(kept) * (len(kept) <= MOST_MARKS)]
            return
        sources = cells_where(lambda values: values == 0, field.values)
        if field._inward:
            self.goals = sources
        else:
            self.start = _cell(sources[0]) if len(sources) == 1 else None

    @cached_property
    def links(self) -> Array[np.int32]:
        """The two ends of each of the maze's links, n×2×2."""
        numbers = (n for origin, end, _ in self.maze.links for n in (*origin, *end))
        return np.fromiter(numbers, np.int32).reshape(-1, 2, 2)

    @property
    def marked_goals(self) -> list[Cell]:
        """The goals, if they are few enough to get a mark each."""
        return list(map(_cell, self.goals)) if len(self.goals) <= MOST_MARKS else []

    @cached_property
    def picture(self) -> Array[np.uint8] | None:
        """The original to draw on. Its square pixels would not lie under hexagons."""
        source = self.maze.source
        return None if source is None or self.lattice.hexagonal else source.picture

    @cached_property
    def playback(self) -> Playback | None:
        if self.trace is None:
            return None
        from clew.drawing.scene.playback import Playback

        return Playback(self.trace, self.maze.shape)

    def unknown(self, moment: int | None) -> int:
        """Return how many cells at the head of the line a search has yet to walk back to."""
        if self.playback is None or moment is None:
            return 0
        return len(self.line) - len(self.playback.walked(moment))

    @cached_property
    def middle(self) -> Middle | None:
        """In a picture, the route moved to the middle of its corridors."""
        maze = self.maze
        if self.route is None or self.picture is None:
            return None
        # On a map, or with any of these, a route lies where it does for a reason.
        reasons = maze.frame, maze.cost, maze.passages, maze.direction_cost
        if any(reason is not None for reason in reasons):
            return None
        if maze.links or any(maze.wrap) or maze.size > 1:
            return None
        from clew.drawing.scene.middle import middle

        return middle(maze, self.route)

    def centred(self, moment: int | None) -> Array[np.float64] | None:
        """Return the line along the middle, if there is one and the whole route is known."""
        return None if self.unknown(moment) or self.middle is None else self.middle.points

    def current(self, moment: int | None) -> Cell | None:
        """Return the cell that the search is at, if it is under way."""
        if self.playback is None or moment is None or not 0 < moment < self.playback.end:
            return None
        return self.playback.current(moment)

    @cached_property
    def heat(self) -> shading.Spread:
        """The values of the field, which set the two ends of a heat map's scale."""
        assert self.field is not None
        return shading.reached(self.field.values)

    @cached_property
    def _paid(self) -> shading.Spread | None:
        cost = self.maze.cost
        paid = None if cost is None else shading.paid(cost, self.maze.walls)
        return paid if paid and paid.least < paid.greatest else None

    @property
    def prices(self) -> tuple[float, float] | None:
        """The least and greatest cost of a cell, if they differ."""
        return self._paid and (self._paid.least, self._paid.greatest)

    @cached_property
    def ground(self) -> Array[np.uint8]:
        """The ink of each cell before a search or a route is drawn on it."""
        walls, cost = self.maze.walls, self.maze.cost
        if self.field is not None:
            return shading.heat_map(walls, self.field.values, self.heat)
        if cost is not None and self._paid is not None:
            return shading.cost_map(walls, cost, self._paid)
        return shading.wall_map(walls)


def _cell(pair: Array[np.int32]) -> Cell:
    row, column = pair.tolist()
    return row, column


def _as_field(result: object) -> Field | None:
    # Imported here, as drawing a route is most of what a short run of the command does.
    from clew.search.field import Field

    return result if isinstance(result, Field) else None
