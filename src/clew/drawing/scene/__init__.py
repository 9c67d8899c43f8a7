"""What there is to draw, decided once for every kind of output."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from clew.cells import Array, Cell, as_cells
from clew.drawing.scene.palette import FLOOR, HEAT, HEATS, SHADES, WALL
from clew.errors import CellError, ClewError, WrongTypeError
from clew.maze import Maze, check_maze
from clew.results import Route, Trace
from clew.search.field import Field

if TYPE_CHECKING:
    from clew.drawing.scene.middle import Middle
    from clew.drawing.scene.playback import Playback


@dataclass
class Smoothed:
    """Waypoints with their route, which knows whether they end at a goal."""

    waypoints: Array[np.int32]
    route: Route


type Result = Route | Field | Trace | Smoothed | Array[np.integer] | None


class Scene:
    """A maze, its ends, and any of a line through it, a field over it and a search of it."""

    def __init__(self, maze: Maze, result: Result = None) -> None:
        check_maze(maze)
        self.maze = maze
        self.start: Cell | None = maze.start
        self.goals: tuple[Cell, ...] = maze.goals
        self.field = result if isinstance(result, Field) else None
        self.trace = result if isinstance(result, Trace) else None
        route = result.route if isinstance(result, Trace) else result
        self.route = route if isinstance(route, Route) else None
        # The cells that the route joins with straight lines.
        self.line: Array[np.int32] = np.empty((0, 2), np.int32)
        if self.field is not None:
            self._take_field(self.field)
        elif self.route is not None:
            self._take_line(self._inside(self.route.cells), self.route._terms.missed)
        elif isinstance(route, Smoothed):
            self._take_line(route.waypoints, route.route._terms.missed)
        elif isinstance(route, np.ndarray | list | tuple):
            self._take_line(as_cells(route, maze.shape, "waypoint"))
        elif route is not None:
            kinds = "a Route, a Field, a Trace or waypoints"
            raise WrongTypeError(f"draw shows {kinds}, not a {type(result).__name__}.")
        if self.trace is not None:
            self._inside(self.trace.trail)
            self._inside(self.trace.added)
            self.start, self.goals = self.trace[0].cell, _listed(self._inside(self.trace.goals))

    def _inside(self, cells: Array[np.int32]) -> Array[np.int32]:
        rows, columns = self.maze.shape
        if len(cells) and (cells[:, 0].max() >= rows or cells[:, 1].max() >= columns):
            raise CellError(
                f"the result leaves the {rows}×{columns} maze. Draw it on the maze it came from."
            )
        return cells

    def _take_line(self, line: Array[np.int32], missed: Array[np.int32] | None = None) -> None:
        self.line = line
        if len(line):
            self.start, end = _listed(line[[0, -1]])
            if missed is not None:
                self.goals = _listed(self._inside(missed))
            elif end not in self.goals:
                self.goals = (end,)

    def _take_field(self, field: Field) -> None:
        if field.values.shape != self.maze.shape:
            raise ClewError(
                f"the field's shape is {field.values.shape}, but the maze's is {self.maze.shape}. "
                "Draw it on the maze it came from."
            )
        sources = _listed(np.argwhere(field.values == 0))
        if field._inward:
            self.goals = sources
        else:
            self.start = sources[0] if len(sources) == 1 else None

    @cached_property
    def playback(self) -> Playback | None:
        if self.trace is None:
            return None
        from clew.drawing.scene.playback import Playback

        return Playback(self.trace, self.maze.shape)

    def walked(self, moment: int | None) -> Array[np.int32]:
        """Return as much of the line as is known at a moment of the search, or all of it."""
        return (
            self.line if self.playback is None or moment is None else self.playback.walked(moment)
        )

    @cached_property
    def middle(self) -> Middle | None:
        """In a picture, the route moved to the middle of its corridors."""
        maze = self.maze
        if self.route is None or maze.source is None or maze.source.picture is None:
            return None
        # On a map, or with costs, a route lies where it does for a reason.
        if maze.frame is not None or maze.cost is not None or maze.passages is not None:
            return None
        from clew.drawing.scene.middle import middle

        return middle(maze, self.route)

    def centred(self, moment: int | None) -> Array[np.float64] | None:
        """Return the line along the middle, if there is one and the whole route is known."""
        whole = len(self.walked(moment)) == len(self.line)
        return self.middle.points if whole and self.middle is not None else None

    def current(self, moment: int | None) -> Cell | None:
        """Return the cell that the search is at, if it is under way."""
        if self.playback is None or moment is None or not 0 < moment < self.playback.end:
            return None
        return self.playback.current(moment)

    @cached_property
    def farthest(self) -> float:
        """The top of a heat map's scale."""
        values = np.zeros(1) if self.field is None else self.field.values
        return float(values.max(where=values < np.inf, initial=0))

    @cached_property
    def prices(self) -> tuple[float, float] | None:
        """The least and greatest cost of a cell, if they differ."""
        cost, floor = self.maze.cost, ~self.maze.walls
        if cost is None:
            return None
        cheapest, dearest = cost.min(where=floor, initial=np.inf), cost.max(where=floor, initial=0)
        return (float(cheapest), float(dearest)) if cheapest < dearest else None

    @cached_property
    def ground(self) -> Array[np.uint8]:
        """The ink of each cell before a search or a route is drawn on it."""
        walls, cost = self.maze.walls, self.maze.cost
        inks = walls * np.uint8(WALL)
        if cost is not None and self.prices is not None and self.field is None:
            # Where a few dear cells would bleach all the others, shades count ratios.
            (cheapest, dearest), paid = self.prices, cost[~walls]
            scale = np.log if dearest > max(20 * cheapest, 4 * paid.mean()) else np.positive
            low, high = scale(self.prices)
            share = (scale(paid) - low) / (high - low)
            inks[~walls] = FLOOR + np.ceil(share * (SHADES - 1) - 1e-9).clip(0, SHADES - 1)
        if self.field is not None:
            reached = self.field.values < np.inf
            levels = self.field.values[reached]
            levels /= self.farthest or 1
            levels *= HEATS - 1
            inks[reached] = HEAT + levels.round(out=levels).astype(np.uint8)
        return inks


def _listed(cells: Array[np.integer]) -> tuple[Cell, ...]:
    return tuple((row, column) for row, column in cells.tolist())
