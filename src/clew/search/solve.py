"""Finding one route."""

from collections.abc import Sized
from math import inf

import numpy as np

from clew._kernels.search.routes import direct
from clew.cells import Array, Cell, CellLike, Cells
from clew.errors import CellError, ClewError, Fix, option
from clew.layers import MAX_COST
from clew.maze import Maze, still
from clew.movement import STEPS, Step
from clew.results import Route
from clew.scalars import amount, quoted
from clew.search.arguments import (
    METHODS,
    Numbers,
    anywhere,
    as_limit,
    avoided,
    goals_of,
    method_number,
    numbered,
    on_floor,
    start_of,
    to_avoid,
)
from clew.search.journey import Journey, Options

__all__ = ["METHODS", "solve"]

_NONE = ()
_FREE = 0.0


def solve(
    maze: Maze,
    start: CellLike | None = None,
    goal: Cells | None = None,
    *,
    method: str = "auto",
    avoid: Cells = _NONE,
    via: Cells = _NONE,
    closest: bool = False,
    limit: float = inf,
    turn_cost: float = _FREE,
    heading: Step | None = None,
) -> Route | None:
    """Return a cheapest route from the start to any goal, or None if none is within the `limit`.

    The route passes through the `via` cells in order and through none of the `avoid` cells, and
    pays `turn_cost` at each change from the `heading` that it has. With `closest`, a start in a
    wall or a goal that cannot be reached gives way to the nearest cell that will do. `bfs` finds
    the fewest steps, `dfs` and `greedy` find some route, and the other methods a cheapest one.

    >>> maze = Maze(walls=[[0, 1, 0], [0, 0, 0]])
    >>> list(solve(maze, (0, 0), (0, 2)))
    [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    """
    # A short search takes less time than checking its arguments, so the usual ones skip that.
    usual = avoid is via is _NONE and turn_cost is _FREE and limit is inf and heading is None
    if usual and not closest and method == "auto" and isinstance(maze, Maze):
        start = maze._start if start is None else start
        goal = maze._goals[0] if goal is None and len(maze._goals) == 1 else goal
        quick = direct(maze._grid, None, start, goal)
        if quick is not False:
            return Route(*quick) if quick else None

    maze = still(maze)
    origin, goals = start_of(maze, start), goals_of(maze, goal)
    sources = _stand_ins(maze, origin) if closest else on_floor(maze, origin, "start")
    stops = None if via is _NONE else on_floor(maze, via, "via")
    bearing = None if heading is None else _bearing(maze, origin, heading, turn_cost is not _FREE)
    options = Options(
        avoided(maze, to_avoid(maze, avoid), sources),
        as_limit(limit),
        method_number(maze, method),
        amount(turn_cost, "turn_cost"),
        bearing,
    )
    _check_method(method, options)
    journeys = [
        Journey(maze._grid, source if stops is None else np.append(source, stops), options)
        for source in sources[:, None]
    ]
    if not closest:
        return journeys[0].to(numbered(maze, goals, "goal"))
    found = [_closest(maze, journey, goals, options.avoid) for journey in journeys]
    routes = [(gap, route.cost, route) for gap, route in found if route]
    return min(routes, key=lambda each: each[:2])[2] if routes else None


def _check_method(method: str, options: Options) -> None:
    if options.turn_cost > MAX_COST:
        raise ClewError(
            t"{option('turn_cost')} must be at most {MAX_COST:g}, not {options.turn_cost:g}."
        )
    if options.turn_cost and method in {"dfs", "bfs", "greedy", "jps"}:
        raise ClewError(
            t"{method} cannot weigh a {option('turn_cost')}. Use auto, astar or dijkstra."
        )
    if options.limit < inf and method in {"dfs", "bfs", "greedy"}:
        raise ClewError(
            t"{method} does not look for the cheapest route, so it cannot keep to a "
            t"{option('limit')}. Use auto, astar or dijkstra."
        )
    if len(options.avoid) and method == "jps":
        raise ClewError("jps cannot avoid cells. Use auto or astar.")


def _bearing(maze: Maze, start: Cell, heading: Step, turning: bool) -> int:
    if not turning:
        raise ClewError(t"{option('heading')} matters only if turns cost. Add {Fix(turn_cost=1)}.")
    bearings = maze._grid.bearings(*start)
    for step, bearing in zip(STEPS, bearings, strict=True):
        if bearing is not None and isinstance(heading, Sized) and np.array_equal(heading, step):
            return bearing
    steps = [step for step, bearing in zip(STEPS, bearings, strict=True) if bearing is not None]
    raise ClewError(
        t"{option('heading')} must be a step that the agent has at the start, one of "
        t"{', '.join(map(str, steps))}, not {quoted(heading)}."
    )


def _stand_ins(maze: Maze, start: Cell) -> Numbers:
    """Return the start or, if the agent cannot stand there, the nearest cells where it can."""
    cells = np.array([start], np.int32)
    numbers, blocked = maze._grid.number(cells)
    if blocked >= 0:
        from clew.search.nearest import nearest

        numbers = np.unique(nearest(maze, ~maze._blocked(), cells, each=True).cells)
    if not len(numbers):
        raise CellError(f"start {start} is a wall, and the maze has no floor to stand on.")
    return numbers


def _closest(
    maze: Maze, journey: Journey, goals: Array[np.int32], avoid: Numbers
) -> tuple[float, Route | None]:
    """Go to the cheapest of the reachable cells that lie nearest to a goal, and say how near."""
    numbers = anywhere(maze, goals, "goal")
    route = journey.to(numbers[maze._grid.on_floor(numbers)])
    if route or not journey.possible:
        return 0, route
    from clew.search.nearest import nearest

    # Beside a wall, the nearest floor can usually be reached, which spares flooding the maze.
    free = ~maze._blocked()
    free.flat[avoid] = free.flat[numbers] = False
    near = nearest(maze, free, goals, each=False)
    if route := journey.to(np.unique(near.cells), goals):
        return near.square, route
    near = nearest(maze, journey.reachable(), goals, each=False)
    return near.square, journey.to(np.unique(near.cells), goals)
