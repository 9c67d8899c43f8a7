"""The cells where one new wall would leave no route."""

from itertools import pairwise, product

import numpy as np

from clew._kernels.grid.grid import Grid
from clew._kernels.search.routes import direct
from clew.cells import Array, Cell, CellLike, as_cell
from clew.maze import Maze, still
from clew.movement import STEPS
from clew.results import Route
from clew.search.arguments import goals_of, on_floor, start_of

STRAIGHT, ALL = 0b1111, 0b11111111


def chokepoints(
    maze: Maze, start: CellLike | None = None, goal: CellLike | None = None
) -> Array[np.int32] | None:
    """Return the cells, apart from the ends, where one new wall would leave no route, n×2.

    They are in the order in which a route passes them. If there is no route as it is, return None.

    >>> chokepoints(Maze(walls=[[0, 0, 1], [0, 0, 0]]), (0, 0), (1, 2)).tolist()
    [[1, 1]]
    """
    from clew._kernels.grid.dominators import dominators

    maze = still(maze)
    start, goal = start_of(maze, start), as_cell(goals_of(maze, goal), maze.shape, "goal")
    (source,), (target,) = on_floor(maze, start, "start"), on_floor(maze, goal, "goal")
    # A wall beside a diagonal can close it. But then two straight steps stand in for the diagonal
    # whenever it is open, so it can be left out, unless those are forbidden.
    cornered = maze.moves == 8 and maze.cut_corners != "both"
    factors = maze.direction_cost or {}
    forbidden = any(np.isinf(factors.get(step, 1)).any() for step in STEPS[:4])
    if maze.size > 1 or (cornered and forbidden):
        return _by_trial(maze, start, goal)
    numbers = dominators(maze._grid, source, target, STRAIGHT if cornered else ALL)
    return None if numbers is None else np.stack(np.divmod(numbers, maze.shape[1]), axis=1)


def _by_trial(maze: Maze, start: Cell, goal: Cell) -> Array[np.int32] | None:
    """Try a wall on each cell that every route so far has needed. A way round it clears many."""
    walls, sides = maze.walls.copy(), maze._parts().get("passages")

    def needed() -> dict[Cell, None] | None:
        found = direct(Grid(walls, sides, maze._movement), None, start, goal)  # type: ignore[arg-type]
        return _swept(maze, Route(*found)) if found else None

    if (suspects := needed()) is None:
        return None
    for cell in list(suspects):
        if cell in suspects and cell not in {start, goal} and not walls[cell]:
            walls[cell] = True
            if (others := needed()) is not None:
                suspects = {other: None for other in suspects if other in others and other != cell}
            walls[cell] = False
        else:
            suspects.pop(cell, None)
    return np.array(list(suspects), np.int32).reshape(-1, 2)


def _swept(maze: Maze, route: Route) -> dict[Cell, None]:
    """Return, in order, the cells that the agent covers on a route or passes beside."""
    (rows, columns), links = maze.shape, set(route.links.tolist())
    stands = [route[0]]
    for i, (a, b) in enumerate(pairwise(route)):
        stands += [b] if i in links else [(a[0], b[1]), (b[0], a[1]), b]
    under = list(product(range(maze.size), repeat=2))
    return {
        ((r + down) % rows, (c + across) % columns): None
        for r, c in stands
        for down, across in under
    }
