"""Making room for a round agent that is wider than a cell."""

import numpy as np

from clew.cells import Array
from clew.errors import ClewError
from clew.maze import Maze, sourced, still
from clew.scalars import finite_amount

# At the inner edge of the margin, a cell costs this many times as much as it did.
DEAREST = 10
# 0.175 m over cells of 0.05 m may come out a little over 3.5, yet touches a wall 3.5 cells away.
TOUCHING = 1 - 1e-9


def inflate(maze: Maze, radius: float, *, margin: float = 0.0) -> Maze:
    """Return the maze as the centre of a round agent can use it.

    Cells where the agent would overlap a wall become walls; touching one is allowed. Over a further
    `margin` the cost falls evenly from ten times normal, so routes keep clear where they can.
    Both are in cells, or in metres if the maze has a frame. The maze's edge is not a wall.

    >>> wide = inflate(Maze(walls=[[1, 0, 0, 0, 0, 0]]), 1.5, margin=3)
    >>> wide.walls.astype(int).tolist(), wide.cost[0, 2:].round(3).tolist()
    ([[1, 1, 0, 0, 0, 0]], [10.0, 7.0, 4.0, 1.0])
    """
    maze = still(maze)
    cell = 1.0 if maze.frame is None else maze.frame.resolution
    radius = finite_amount(radius, "radius", "a length") / cell
    margin = finite_amount(margin, "margin", "a length") / cell
    if not radius and not margin:
        return maze if type(maze) is Maze else maze.replace()
    room = clearance(maze)
    walls = maze.walls | (room < radius * TOUCHING)
    wide = {
        "walls": walls,
        "links": [link for link in maze.links if not (walls[link[0]] or walls[link[1]])],
        "inflated": maze.inflated or radius > 0,
    }
    if margin:
        with np.errstate(over="ignore", invalid="ignore"):
            cost = (DEAREST - (room - radius) / margin * (DEAREST - 1)).clip(1, DEAREST)
            wide["cost"] = cost if maze.cost is None else cost * maze.cost
    # The picture that it was read from still shows the world that the agent moves in.
    return sourced(maze.replace(**wide), maze.source)  # type: ignore[arg-type]


def clearance(maze: Maze) -> Array[np.float64]:
    """Return the distance, in cells, from each cell's centre to the edge of the nearest wall."""
    if maze.passages is not None:
        raise ClewError(
            "a radius or margin is measured from wall cells, but this maze has thin walls "
            "(passages). Use it as cells: maze.blocks(), or a file of digits."
        )
    maze._movement.refuse("inflate", "layout", "size")
    if maze.lengths and maze.lengths[0] != maze.lengths[1]:
        maze._movement.refuse("inflate, which needs square cells,", "lengths")
    # No wall is further than half way round, across a seam.
    top, left = ((side + 1) // 2 * wraps for side, wraps in zip(maze.shape, maze.wrap, strict=True))
    walls = np.pad(maze.walls, [[top], [left]], "wrap") if top or left else maze.walls
    from clew._kernels.grid.distance_transform import squared_distances

    squares = squared_distances(walls, True)[top:, left:][: maze.shape[0], : maze.shape[1]]
    return np.sqrt(squares, out=squares)
