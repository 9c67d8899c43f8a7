"""`--radius` and `--margin`: where a round agent fits, and how it gets clear of a wall to begin."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from math import inf

import numpy as np

import clew
from clew.cells import Array, Cell, as_cell
from clew.errors import CellError, ClewError
from clew.inflate import TOUCHING, clearance
from clew.maze import Maze
from clew.numerals import counted, number
from clew.results import Route

# Each costs a byte a cell, and starts beside walls have only a few different amounts of room.
_KEPT_MAZES = 8
# The way out is looked for this far at first, and then twice as far each time.
_FIRST_REACH = 16.0


class Agent:
    """A maze, and the `wide` one in which the centre of the agent moves."""

    def __init__(self, maze: Maze, options: Namespace) -> None:
        self.maze, self._radius = maze, options.radius or 0.0
        if maze.passages is not None and (options.radius or options.margin):
            raise ClewError(
                "--radius and --margin are measured from wall cells, and this maze has thin walls. "
                "Leave them out."
            )
        self.wide = clew.inflate(maze, self._radius, margin=options.margin or 0.0)
        self._with_room = lru_cache(_KEPT_MAZES)(self._with_room_of)

    def check(self, **ends: Iterable[Cell]) -> None:
        """Refuse any of the ends that is on floor, but too near a wall."""
        for role, cells in ends.items() if self._radius else ():
            for cell in cells:
                if self._is_cramped(as_cell(cell, self.maze.shape, role)):
                    raise self._too_near(role, cell)

    def way_out(self, start: Cell | None, goals: Sequence[Cell] = ()) -> Route | None:
        """Return the shortest way from a start that is too near a wall to where there is room.

        It passes no cell with less room than the start has. Ties go to the best for the goals.
        """
        if start is None or not self._radius or not self._is_cramped(start):
            return None
        narrow, reach, reached = self._with_room(self._room[start]), _FIRST_REACH, 0
        while True:
            field = clew.distances(narrow, start=start, limit=reach)
            roomy = field.cells[~self._too_narrow[*field.cells.T]]
            if len(roomy):
                break
            if reach == inf:
                raise self._too_near("start", start)
            # Once it stops growing, one search without a limit settles the matter.
            reach, reached = 2 * reach if len(field.cells) > reached else inf, len(field.cells)
        lengths = field.at(roomy)
        exits = roomy[lengths * TOUCHING <= lengths.min()]
        open_goals = [goal for goal in goals if not self._too_narrow[goal]]
        if len(exits) > 1 and open_goals:
            onward = [clew.solve(self.wide, cell, open_goals) for cell in exits]
            exits = exits[
                np.argsort([route.cost if route else inf for route in onward], stable=True)
            ]
        way = field.route(exits[0])
        assert way is not None
        if self.wide.cost is not None:
            costs = self.wide.cost[*way.cells.T]
            paid = costs[1:] if self.maze.pay == "entered" else (costs[1:] + costs[:-1]) / 2
            way.cost = float(np.diff(field.at(way.cells)) @ paid)
        return way

    def no_route(self, via: Sequence[Cell] = (), limit: float = inf) -> str:
        """Say that there is no route, and whether the limit or the radius is to blame."""
        if limit < inf:
            return f"No route that costs {number(limit)} or less."
        if (
            self._radius
            and (route := clew.solve(self.maze, via=via, closest=True))
            and route.reached
        ):
            return f"No route: every way is too narrow for {self._named}."
        return "No route."

    @cached_property
    def _too_narrow(self) -> Array[np.bool]:
        return self.wide.walls

    @cached_property
    def _room(self) -> Array[np.float64]:
        return clearance(self.maze)

    @property
    def _named(self) -> str:
        return f"a radius of {self._radius:g}{'' if self.maze.frame is None else ' m'}"

    def _is_cramped(self, cell: Cell) -> bool:
        return bool(self._too_narrow[cell] and self._room[cell] > 0)

    def _with_room_of(self, least: float) -> Maze:
        return self.maze.replace(walls=self._room < least, cost=None, links=self.wide.links)

    def _too_near(self, role: str, cell: Cell) -> CellError:
        return CellError(
            f"{role} {cell} is too near a wall for {self._named}. "
            "Move it further out, or use a smaller --radius."
        )


def told(way: Route | None) -> str:
    """Return the sentence that a summary begins with if the start had to get clear of a wall."""
    if way is None:
        return ""
    return (
        f"The start is too near a wall, and gets clear at {way[-1]} in "
        f"{counted(way.steps, 'step')}. "
    )
