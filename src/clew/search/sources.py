"""What a field is asked, and the floor cells that it then spreads from."""

from math import inf
from typing import NamedTuple

import numpy as np

from clew.cells import Array
from clew.maze import Maze
from clew.search.arguments import Numbers, avoided, unnumbered
from clew.search.nearest import nearest


class Question(NamedTuple):
    """What a field was asked."""

    own: Numbers
    initial: Array[np.float64] | None
    """The value of each of its own cells, if not 0."""
    avoid: Array[np.int32]
    inward: bool
    limit: float
    closest: bool
    workers: int | None


class Sources(NamedTuple):
    """The floor cells that a field spreads from."""

    cells: Numbers
    owners: Array[np.intp] | None
    """The position among the field's own cells of the one that each stands for, if not its own."""
    initial: Array[np.float64] | None
    """Their values, in an array of the maze's shape."""
    avoid: Numbers
    standing: bytes
    """For each of the field's own cells, whether it is floor."""


def sources_of(maze: Maze, question: Question) -> Sources:
    """Return the sources on a maze. An own cell in a wall is left out, or has stand-ins."""
    cells, owners, initial = question.own, None, None
    standing = maze._grid.on_floor(cells)
    if 0 in standing.tobytes():
        owners = np.flatnonzero(standing)
        cells, walled = cells[owners], np.flatnonzero(~standing)
        if question.closest:
            given = unnumbered(maze, question.own[walled])
            near = nearest(maze, ~maze._blocked(), given, each=True)
            cells, owners = np.append(cells, near.cells), np.append(owners, walled[near.owners])
    if question.initial is not None:
        values = question.initial if owners is None else question.initial[owners]
        initial = np.full(maze.shape, inf)
        np.minimum.at(initial.ravel(), cells, np.where(values <= question.limit, values, inf))
        counting = np.flatnonzero((initial.take(cells) == values) & (values <= question.limit))
        cells, owners = cells[counting], counting if owners is None else owners[counting]
    return Sources(cells, owners, initial, avoided(maze, question.avoid, cells), standing.tobytes())
