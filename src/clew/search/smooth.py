"""Straight lines at any angle."""

from itertools import pairwise

import numpy as np

from clew._kernels.search.line_of_sight import tauten
from clew._kernels.search.line_of_sight import visible as in_sight
from clew.cells import Array, CellLike, Cells, as_cell
from clew.errors import ClewError, WrongTypeError
from clew.maze import Maze, still
from clew.results import Route
from clew.search.arguments import NOWHERE, Numbers, anywhere, on_floor, unnumbered


def smooth(maze: Maze, route: Route) -> Array[np.int32]:
    """Return the route's corners after pulling it taut, like a thread.

    No line between them crosses a wall or an avoided cell, breaks the corner rule or misses a
    `via` cell. With costs, none is dearer along its length than the stretch that it replaces.

    >>> from clew import solve
    >>> maze = Maze(walls=[[0, 0, 0], [0, 0, 0]])
    >>> smooth(maze, solve(maze, (0, 0), (1, 2))).tolist()
    [[0, 0], [1, 2]]
    """
    maze = _with_lines(maze, "smooth")
    if not isinstance(route, Route):
        raise WrongTypeError(f"expected a Route, not {route!r:.40}. Check that solve found one.")
    cells = anywhere(maze, route.cells, "the route's cell")
    if not maze._grid.on_floor(cells).all():
        raise ClewError("the route passes a cell that is a wall in this maze. Solve it again.")
    stops, avoid, _ = route._terms
    kept = [cells[:1]]
    # A line cannot follow a link or cross a seam, so both ends of such a step are kept.
    leaps = np.flatnonzero(abs(np.diff(route.cells, axis=0)).max(axis=1, initial=0) > 1)
    leaping = {*leaps.tolist(), *route.links.tolist()} if maze.links or any(maze.wrap) else set()
    ends = sorted({0, route.steps, *stops, *leaping, *(begin + 1 for begin in leaping)})
    for begin, end in pairwise(ends):
        leg = cells[begin : end + 1]
        kept.append((leg if begin in leaping else _taut(maze, leg, avoid))[1:])
    return unnumbered(maze, np.concatenate(kept))


def visible(maze: Maze, cell: CellLike, cells: Cells) -> Array[np.bool]:
    """Return for each of the cells whether a straight line from `cell` reaches it, as in `smooth`.

    >>> visible(Maze(walls=[[0, 1, 0], [0, 0, 0]]), (1, 0), [(0, 2), (1, 2)]).tolist()
    [False, True]
    """
    maze = _with_lines(maze, "visible")
    maze._movement.refuse("visible", "wrap")
    (origin,) = on_floor(maze, as_cell(cell, maze.shape, "cell"), "cell")
    return in_sight(maze._grid, origin, anywhere(maze, cells, "cell"))


def _with_lines(maze: Maze, what: str) -> Maze:
    """Return a maze on which a straight line has a meaning and a price."""
    maze = still(maze)
    maze._movement.refuse(what, "layout", "direction_cost")
    return maze


def _taut(maze: Maze, cells: Numbers, avoid: Numbers | None) -> Numbers:
    while True:
        fewer = tauten(maze._grid, cells, NOWHERE if avoid is None else avoid)
        if fewer is None:
            raise ClewError("the route takes a step that this maze does not allow. Solve it again.")
        if len(fewer) == len(cells):
            return cells
        cells = fewer
