"""Any-angle waypoints."""

from itertools import pairwise

import numpy as np

from clew._kernels.search.line_of_sight import tauten
from clew.cells import Array
from clew.errors import ClewError, WrongTypeError
from clew.maze import Maze, check_maze
from clew.results import Route
from clew.search.arguments import NOWHERE, Numbers, on_floor


def smooth(maze: Maze, route: Route) -> Array[np.int32]:
    """Return the route's corners after pulling it taut, like a thread.

    No line between them crosses a wall or an avoided cell, breaks the corner rule or misses a
    `via` cell. With costs, none is dearer along its length than the stretch that it replaces.

    >>> from clew import solve
    >>> maze = Maze(walls=[[0, 0, 0], [0, 0, 0]])
    >>> smooth(maze, solve(maze, (0, 0), (1, 2))).tolist()
    [[0, 0], [1, 2]]
    """
    check_maze(maze)
    if not isinstance(route, Route):
        raise WrongTypeError(f"expected a Route, not {route!r:.40}. Check that solve found one.")
    cells = on_floor(maze, route.cells, "the route's cell")
    stops, avoid, _ = route._terms
    kept = [cells[:1]]
    for begin, end in pairwise([0, *stops, route.steps]):
        kept.append(_taut(maze, cells[begin : end + 1], NOWHERE if avoid is None else avoid)[1:])
    return np.column_stack(np.divmod(np.concatenate(kept), maze.shape[1]))


def _taut(maze: Maze, cells: Numbers, avoid: Numbers) -> Numbers:
    while True:
        fewer = tauten(maze._grid, cells, avoid)
        if fewer is None:
            raise ClewError("the route takes a step that this maze does not allow. Solve it again.")
        if len(fewer) == len(cells):
            return cells
        cells = fewer
