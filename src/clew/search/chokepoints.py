"""The cells where one new wall would leave no route."""

import numpy as np

from clew.cells import Array, CellLike, as_cell
from clew.maze import Maze, still
from clew.movement import STEPS
from clew.search.arguments import goals_of, on_floor, start_of, unnumbered

STRAIGHT, ALL = 0b1111, 0b11111111


def chokepoints(
    maze: Maze, start: CellLike | None = None, goal: CellLike | None = None
) -> Array[np.int32] | None:
    """Return the cells, apart from the ends, where one new wall would leave no route, n×2.

    They are in the order in which a route passes them. If there is no route as it is, return None.

    >>> chokepoints(Maze(walls=[[0, 0, 1], [0, 0, 0]]), (0, 0), (1, 2)).tolist()
    [[1, 1]]
    """
    from clew._kernels.grid.dominators import dominators, fewest_steps
    from clew._kernels.grid.trial_walls import trial_walls

    maze = still(maze)
    start, goal = start_of(maze, start), as_cell(goals_of(maze, goal), maze.shape, "goal")
    (source,), (target,) = on_floor(maze, start, "start"), on_floor(maze, goal, "goal")
    # A wall beside a diagonal can close it. But then two straight steps stand in for the diagonal
    # whenever it is open, so it can be left out, unless those are forbidden.
    cornered = maze.moves == 8 and maze.cut_corners != "both"
    factors = maze.direction_cost or {}
    forbidden = any(np.isinf(factors.get(step, 1)).any() for step in STEPS[:4])
    by_trial = maze.size > 1 or (cornered and forbidden)
    directions = STRAIGHT if cornered and not by_trial else ALL
    if (route := fewest_steps(maze._grid, source, target, directions)) is None:
        return None
    numbers = (
        trial_walls(maze._grid, route) if by_trial else dominators(maze._grid, route, directions)
    )
    return unnumbered(maze, numbers)
