"""The cost from each of some cells to each of some others."""

from functools import partial
from math import inf

import numpy as np

from clew._kernels.search.batches import lengths
from clew._kernels.search.fields import field, near_field
from clew.cells import Array, Cells
from clew.maze import Maze, still
from clew.search.arguments import NOWHERE, Numbers, as_workers, on_floor
from clew.search.many import perform

# A field round cells that are close together is tried first if it should cover under this share.
NEAR_SHARE = 1 / 64
# Up to this many routes from one cell take less time than a field from it.
FEW = 2


def cost_matrix(
    maze: Maze, starts: Cells, goals: Cells, *, workers: int | None = None
) -> Array[np.float64]:
    """Return the cost from every start to every goal, a row for each start, with `inf` for none.

    >>> cost_matrix(Maze(cost=[[1, 2, 4]]), [(0, 0), (0, 2)], [(0, 1), (0, 2)]).tolist()
    [[2.0, 6.0], [2.0, 0.0]]
    """
    maze = still(maze)
    sources, rows = np.unique(on_floor(maze, starts, "start"), return_inverse=True)
    targets, columns = np.unique(on_floor(maze, goals, "goal"), return_inverse=True)
    costs = np.empty((len(sources), len(targets)))
    inward = len(targets) < len(sources)
    own, others, lines = (targets, sources, costs.T) if inward else (sources, targets, costs)

    def fill(i: int, cancelled: bytearray) -> None:
        lines[i] = _costs(maze, own[i : i + 1], others, inward, cancelled)

    perform([partial(fill, i) for i in range(len(own))], as_workers(workers))
    return costs.take(rows, axis=0).take(columns, axis=1)


def _costs(
    maze: Maze, cell: Numbers, others: Numbers, inward: bool, cancelled: bytearray
) -> Array[np.float64]:
    grid, (rows, columns) = maze._grid, maze.shape
    if len(others) <= FEW:
        ends = cell.repeat(len(others)), others
        starts, goals = ends[::-1] if inward else ends
        return lengths(grid, None, starts, goals, cancelled)[0]
    steps = 1 + int(abs(np.subtract(np.divmod(others, columns), np.divmod(cell, columns))).max())
    limit, reached = 2 * steps * grid.prices[0], 0
    while (4 * steps) ** 2 < NEAR_SHARE * rows * columns:
        near = near_field(grid, cell, NOWHERE, inward, limit)
        if near is None or len(near[0]) == reached:
            break
        cells, values = near
        places = np.searchsorted(cells.ravel(), others)
        if np.array_equal(cells.take(places, mode="clip"), others):
            return values.take(places)
        limit, reached = 2 * limit, len(cells)
    return field(grid, cell, None, NOWHERE, inward, inf, 1, cancelled).take(others)
