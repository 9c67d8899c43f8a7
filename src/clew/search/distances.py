"""The cost of every cell, from a start or to a goal."""

from math import inf

from clew._kernels.search.fields import field
from clew.cells import Cells
from clew.errors import CellError, ClewError
from clew.maze import Maze, check_maze
from clew.results import Field, Terms
from clew.search.arguments import anywhere, as_limit, goals_of, numbered, on_floor


def distances(
    maze: Maze,
    *,
    start: Cells | None = None,
    goal: Cells | None = None,
    limit: float = inf,
    avoid: Cells = (),
) -> Field:
    """Return the cheapest cost from any `start`, or to any `goal`, for all cells within `limit`.

    With neither, the field runs to the maze's own goals. A cell to `avoid` gets a value and a
    direction, but no route passes through it.

    >>> distances(Maze(cost=[[1, 2, 4, 8]]), start=(0, 0), limit=10).values.tolist()
    [[0.0, 2.0, 6.0, inf]]
    """
    check_maze(maze)
    if start is not None and goal is not None:
        raise ClewError("a field runs from a start or to a goal. Give only one of them.")
    inward = start is None
    if start is None:
        sources = numbered(maze, goals_of(maze, goal), "goal")
    elif not len(sources := on_floor(maze, start, "start")):
        raise CellError("start is empty. Give at least one (row, column).")
    avoided = anywhere(maze, avoid, "avoid")
    values, marks = field(maze._grid, sources, avoided, inward, as_limit(limit))
    return Field(values, marks, inward, Terms(avoid=avoided))
