"""The cost of every cell, from a start or to a goal."""

from math import inf
from typing import TYPE_CHECKING

import numpy as np

from clew.cells import Cells, as_cells
from clew.errors import CellError, ClewError
from clew.layers import as_initial
from clew.maze import Maze, still
from clew.maze.editable import EditableMaze
from clew.search.arguments import (
    Numbers,
    anywhere,
    as_limit,
    as_workers,
    goals_of,
    numbered,
    to_avoid,
)
from clew.search.field import Field
from clew.search.sources import Question

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def distances(
    maze: Maze,
    *,
    start: Cells | None = None,
    goal: Cells | None = None,
    initial: ArrayLike | None = None,
    limit: float = inf,
    avoid: Cells = (),
    closest: bool = False,
    workers: int | None = None,
) -> Field:
    """Return the cheapest cost from any `start`, or to any `goal`, for all cells within `limit`.

    With `initial`, each cell that has a value there is a goal, and that value is added to the cost.
    With none of the three, the field runs to the maze's own goals. A cell to `avoid` gets a value
    and a direction, but no route passes through it. With `closest`, an end in a wall stands for the
    floor nearest to it.

    >>> distances(Maze(cost=[[1, 2, 4, 8]]), start=(0, 0), limit=10).values.tolist()
    [[0.0, 2.0, 6.0, inf]]
    """
    now = still(maze)
    if (start is not None) + (goal is not None) + (initial is not None) > 1:
        raise ClewError(
            "a field runs from a start, to a goal or from initial values. Give only one of them."
        )
    own: Numbers
    values = None
    if initial is not None:
        table = as_initial(initial, now._blocked())
        own = np.flatnonzero(table < inf).astype(np.int32)
        values = table.take(own)
    else:
        role = "goal" if start is None else "start"
        cells = goals_of(now, goal) if start is None else as_cells(start, now.shape, role)
        if not len(cells):
            raise CellError("start is empty. Give at least one (row, column).")
        own = anywhere(now, cells, role) if closest else numbered(now, cells, role)
    question = Question(
        own,
        values,
        to_avoid(now, avoid),
        start is None,
        as_limit(limit, signed=initial is not None),
        bool(closest),
        workers if workers is None else as_workers(workers),
    )
    return Field(now, question, maze if isinstance(maze, EditableMaze) else None)
