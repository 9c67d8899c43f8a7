"""Finding one route."""

from itertools import accumulate

import numpy as np

from clew._kernels.search.fields import reachable
from clew._kernels.search.routes import direct
from clew.cells import Array, CellLike, Cells
from clew.errors import ClewError, option
from clew.layers import MAX_COST
from clew.maze import Maze
from clew.results import Route, Terms
from clew.scalars import amount
from clew.search.arguments import (
    METHODS,
    anywhere,
    goals_of,
    method_number,
    numbered,
    on_floor,
    start_of,
)
from clew.search.journey import Journey, Way
from clew.search.nearest import nearest

__all__ = ["METHODS", "solve"]

_NONE = ()


def solve(
    maze: Maze,
    start: CellLike | None = None,
    goal: Cells | None = None,
    *,
    method: str = "auto",
    avoid: Cells = (),
    via: Cells = (),
    closest: bool = False,
    turn_cost: float = 0.0,
) -> Route | None:
    """Return a cheapest route from the start to any goal, or None if there is none.

    The route passes through the `via` cells in order and through none of the `avoid` cells, and
    pays `turn_cost` at each change of heading. With `closest`, a goal that cannot be reached gives
    way to the nearest cell that can. Of the methods, `bfs` finds the fewest steps, `dfs` and
    `greedy` find some route, and the others a cheapest one.

    >>> maze = Maze(walls=[[0, 1, 0], [0, 0, 0]])
    >>> list(solve(maze, (0, 0), (0, 2)))
    [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    """
    # A short search takes less time than checking its arguments, so the usual ones skip that.
    usual = method == "auto" and avoid is _NONE and via is _NONE and turn_cost == 0
    if usual and not closest and type(maze) is Maze:
        start = maze._start if start is None else start
        goal = maze._goals[0] if goal is None and len(maze._goals) == 1 else goal
        quick = direct(maze._grid, None, start, goal)
        if quick is not False:
            return quick and Route(*quick)

    origin = start_of(maze, start)
    goals = goals_of(maze, goal)
    stops = on_floor(maze, origin, "start")
    avoided = anywhere(maze, avoid, "avoid")
    if len(avoided):
        avoided = avoided[avoided != stops[0]]
    if via is not _NONE:
        stops = np.append(stops, on_floor(maze, via, "via"))
    turn_cost = amount(turn_cost, "turn_cost")
    _check_method(method, turn_cost, len(avoided))
    journey = Journey(maze._grid, stops, avoided, method_number(maze, method), turn_cost)
    if closest:
        walls = maze.walls[*goals.T]
        open_goals = anywhere(maze, goals[~walls], "goal")
        answer = journey.to(open_goals)
    else:
        answer = journey.to(numbered(maze, goals, "goal"))
    reached = answer is not None
    if closest and not reached:
        answer = _closest(maze, journey, goals)
    if answer is None:
        return None
    legs, cost = answer.legs(), answer.cost
    terms = Terms(tuple(accumulate(map(len, legs[:-1]))), avoided, None if reached else goals)
    return Route(origin, b"".join(legs), cost, reached, terms)


def _check_method(method: str, turn_cost: float, avoided: int) -> None:
    if turn_cost > MAX_COST:
        raise ClewError(t"{option('turn_cost')} must be at most {MAX_COST:g}, not {turn_cost:g}.")
    if turn_cost and method in {"dfs", "bfs", "greedy", "jps"}:
        raise ClewError(
            t"{method} cannot weigh a {option('turn_cost')}. Use auto, astar or dijkstra."
        )
    if avoided and method == "jps":
        raise ClewError("jps cannot avoid cells. Use auto or astar.")


def _closest(maze: Maze, journey: Journey, goals: Array[np.int32]) -> Way | None:
    """Go to the cheapest of the reachable cells that lie nearest to a goal."""
    # Beside a wall, the nearest floor can usually be reached, which spares flooding the maze.
    free = ~maze.walls
    free.flat[journey.avoid] = free[*goals.T] = False
    answer = journey.to(anywhere(maze, nearest(free, goals), "goal"))
    if answer is not None or not journey.possible:
        return answer
    free = reachable(maze._grid, journey.stops[-1:], journey.avoid)
    return journey.to(anywhere(maze, nearest(free, goals), "goal"))
