"""Making room for an agent that is wider than a cell."""

import math
from numbers import Real

from clew._kernels.grid.distance_transform import widen
from clew.errors import ClewError
from clew.maze import Maze, check_maze

# At the inner edge of the margin, a cell costs this many times as much as it did.
DEAREST = 10


def inflate(maze: Maze, radius: float, *, margin: float = 0.0) -> Maze:
    """Return the maze as the centre of a round agent can use it.

    Cells whose centre is within `radius` of a wall cell's centre become walls. Over a further
    `margin` the cost falls evenly from ten times normal, so routes keep clear where they can.
    Both are in cells, or in metres if the maze has a frame. The maze's edge is not a wall.

    >>> wide = inflate(Maze(walls=[[1, 0, 0, 0, 0, 0]]), 1, margin=3)
    >>> wide.walls.astype(int).tolist(), wide.cost[0, 2:].round(3).tolist()
    ([[1, 1, 0, 0, 0, 0]], [7.0, 4.0, 1.0, 1.0])
    """
    check_maze(maze)
    for name, length in ("radius", radius), ("margin", margin):
        if not (isinstance(length, Real) and 0 <= length < math.inf):
            raise ClewError(f"{name} must be a length of 0 or more, not {length!r}.")
    if not radius and not margin:
        return maze
    if maze.passages is not None:
        raise ClewError(
            "a radius or margin is measured from wall cells, but this maze has thin walls "
            "(passages). Use it as cells: maze.blocks(), or a file of digits."
        )
    cell = 1.0 if maze.frame is None else maze.frame.resolution
    walls, cost = widen(maze.walls, radius / cell, margin / cell, DEAREST)
    if cost is None:
        return maze.replace(walls=walls)
    return maze.replace(walls=walls, cost=cost if maze.cost is None else cost * maze.cost)
