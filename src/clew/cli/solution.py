"""The route that the options of `clew solve` ask for, and what is said about it."""

import math
from argparse import Namespace
from collections.abc import Mapping

import numpy as np

import clew
from clew.cells import Array
from clew.cli import radius, records
from clew.drawing.scene import Result, Smoothed
from clew.maze import Maze
from clew.numerals import counted, number
from clew.results import Route, joined


class Solution:
    """A `route`, which begins with any `way` clear of a wall, and its smoothed line, `taut`."""

    def __init__(self, maze: Maze, options: Namespace) -> None:
        self.maze, self._options, self._via = maze, options, options.via or ()
        self.agent = radius.Agent(maze, options)
        self.agent.check(goal=() if options.closest else maze.goals, via=self._via)
        self.way = self.agent.way_out(maze.start, self._via[:1] or maze.goals)
        self.route, self.taut = _search(self.agent.wide, self.way, options)
        self.reached = self.route is not None and self.route.reached

    @property
    def shown(self) -> Result:
        """What to draw."""
        route, taut = self.route, self.taut
        return Smoothed(taut, route) if route and taut is not None else route

    def record(self, origin: Mapping[str, object]) -> bytes:
        """Return the line of JSON, which begins with where the maze came from."""
        maze, route, taut = self.maze, self.route, self.taut
        last = route[-1] if route else maze.goals[0]
        goal = min(maze.goals, key=lambda goal: math.dist(goal, last))
        about: dict[str, object] = {**origin, "shape": maze.shape, "method": self._options.method}
        more: dict[str, object] = {}
        if maze.frame is not None:
            corners = route.waypoints if route and taut is None else taut
            # To a nanometre, which drops the noise of binary fractions.
            metres = None if corners is None else maze.frame.to_world(corners).round(9).tolist()
            more["waypoints"] = metres
        elif self._options.smooth:
            more["waypoints"] = None if taut is None else taut.tolist()
        return records.line(about, maze.start, goal, route, more)

    def outcome(self) -> str:
        """Return the sentences that end the summary."""
        maze, route, said = self.maze, self.route, radius.told(self.way)
        if not self.reached:
            said += self.agent.no_route(self._via, self._options.limit)
        if route is None:
            return said
        facts = [counted(route.steps, "step")]
        if route.cost != route.steps:
            facts.append(f"cost {number(route.cost)}")
        if self.taut is not None:
            facts.append(f"smoothed to {counted(len(self.taut), 'waypoint')}")
        if not self.reached:
            return f"{said} The closest cell is {route[-1]}: {', '.join(facts)}."
        # The summary of the file has the ends, unless they were in metres or there was a choice.
        plain = maze.frame is None and len(maze.goals) == 1 and route[0] == maze.start
        ends = "" if plain else f" from {route[0]} to {route[-1]}"
        return f"{said}Route{ends}: {', '.join(facts)}."


def _search(
    wide: Maze, way: Route | None, options: Namespace
) -> tuple[Route | None, Array[np.int32] | None]:
    """Return the route, which goes on from the `way` out if there is one, and its smoothed line."""
    heading, spent = options.heading, 0.0
    if way is not None and options.turn_cost is not None:
        steps = np.diff(way.cells, axis=0)
        # A step across a seam goes the other way from how it looks.
        steps = np.where(abs(steps) > 1, -np.sign(steps), steps)
        turns = np.diff(steps, axis=0, prepend=[heading or steps[0]]).any(axis=1).sum()
        way.cost += options.turn_cost * int(turns)
        heading = tuple(steps[-1].tolist())
    if way is not None and (spent := way.cost) > options.limit:
        return None, None
    turning = {} if options.turn_cost is None else {"turn_cost": options.turn_cost}
    route = clew.solve(
        wide,
        way[-1] if way else None,
        method=options.method,
        via=options.via or (),
        closest=options.closest,
        limit=options.limit - spent if spent else options.limit,
        heading=heading,
        **turning,
    )
    taut = clew.smooth(wide, route) if route and options.smooth else None
    if route is None or way is None:
        return route, taut
    return joined(way, route), None if taut is None else np.concatenate([way.waypoints[:-1], taut])
