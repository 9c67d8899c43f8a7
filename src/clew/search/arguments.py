"""The arguments that searches share, checked and turned into what the kernels take."""

import os

import numpy as np

from clew.cells import Array, Cell, CellLike, Cells, as_cell, as_cells
from clew.errors import CELL, CellError, ClewError, Fix
from clew.maze import Maze
from clew.scalars import amount, as_float, quoted

type Numbers = Array[np.int32]
"""Cells as the kernels know them: row × columns + column."""

NOWHERE: Numbers = np.empty(0, np.int32)
NO_CELLS = np.empty((0, 2), np.int32)

# Three costs of 0.1 add up to more than 0.3, and as float32 by a part in ten million.
LIMIT_ALLOWANCE = 1e-6

# In the order of `_kernels/search/choose.pxd`.
METHODS = ("auto", "dfs", "bfs", "dijkstra", "astar", "greedy", "jps")


def start_of(maze: Maze, start: CellLike | None) -> Cell:
    """Return the start that was given, or else the maze's own."""
    if start is not None:
        return as_cell(start, maze.shape, "start")
    if maze.start is None:
        raise _missing(maze, "start")
    return maze.start


def goals_of(maze: Maze, goal: Cells | None) -> Array[np.int32]:
    """Return the goals that were given, or else the maze's own."""
    if goal is None:
        if not maze.goals:
            raise _missing(maze, "goal")
        goal = maze.goals[0] if len(maze.goals) == 1 else maze.goals
    goals = as_cells(goal, maze.shape, "goal")
    if not len(goals):
        raise CellError("goal is empty. Give at least one (row, column).")
    return goals


def _missing(maze: Maze, role: str) -> CellError:
    roles = [role, "goal"] if role == "start" and not maze.goals else [role]
    fix = Fix(**dict.fromkeys(roles, CELL))
    return CellError(t"the maze has no {' or '.join(roles)} of its own. Give {fix}.")


def on_floor(maze: Maze, cells: Cells, role: str) -> Numbers:
    """Return the numbers of cells that must not be walls."""
    return numbered(maze, as_cells(cells, maze.shape, role), role)


def numbered(maze: Maze, given: Array[np.int32], role: str) -> Numbers:
    """Do as `on_floor`, for cells that are known to be in the maze."""
    numbers, wall = maze._grid.number(given)
    if wall >= 0:
        row, column = given[wall].tolist()
        which = f" It is at position {wall} of those given." if len(given) > 1 else ""
        if maze.walls[row, column]:
            near = ", or too near one for the agent" * maze.inflated
            raise CellError(
                f"{role} ({row}, {column}) is a wall{near}.{which} Choose an open cell."
            )
        raise CellError(
            f"{role} ({row}, {column}) has no room for an agent of size {maze.size}, which reaches "
            f"down and right from it.{which} Choose a cell with more room."
        )
    return numbers


def anywhere(maze: Maze, cells: Cells, role: str) -> Numbers:
    """Return the numbers of cells that may be walls."""
    if isinstance(cells, tuple) and not cells:
        return NOWHERE
    return maze._grid.number(as_cells(cells, maze.shape, role))[0]


def unnumbered(maze: Maze, numbers: Numbers) -> Array[np.int32]:
    """Return numbered cells as an n×2 array."""
    return np.column_stack(np.divmod(numbers, maze.shape[1]))


def to_avoid(maze: Maze, avoid: Cells) -> Array[np.int32]:
    """Return the cells on which the agent would cover one that it must avoid, n×2."""
    if isinstance(avoid, tuple) and not avoid:
        return NO_CELLS
    cells = as_cells(avoid, maze.shape, "avoid")
    if maze.size == 1:
        return cells
    if len(cells) * maze.size**2 > maze.shape[0] * maze.shape[1]:
        return _covering(maze, cells)
    under = np.argwhere(np.ones((maze.size, maze.size)))
    stands = (cells[:, None] - under).reshape(-1, 2)
    stands = np.where(maze.wrap, stands % maze.shape, stands)
    return stands[(stands >= 0).all(axis=1)].astype(np.int32)


def _covering(maze: Maze, cells: Array[np.int32]) -> Array[np.int32]:
    """Do as `to_avoid` on a mask, for so many cells that their footprints must overlap."""
    mask = np.zeros(maze.shape, bool)
    mask[*cells.T] = True
    for lines, wraps in zip((mask, mask.T), maze.wrap, strict=True):
        reach = 1
        while shift := min(reach, maze.size - reach):
            moved = np.roll(lines, -shift, axis=0)
            moved[-shift:] &= wraps
            lines[...] |= moved
            reach += shift
    return np.argwhere(mask).astype(np.int32, order="C")


def avoided(maze: Maze, cells: Array[np.int32], but: Numbers) -> Numbers:
    """Return the numbers of cells to avoid, apart from some that are never blocked."""
    return maze._grid.number_but(cells, but) if len(cells) else NOWHERE


def as_workers(workers: int | None) -> int:
    """Return the number of threads to use."""
    if workers is None:
        return os.process_cpu_count() or 1
    if not isinstance(workers, int | np.integer) or workers < 1:
        raise ClewError(f"workers must be a whole number, 1 or more, not {quoted(workers)}.")
    return int(workers)


def method_number(maze: Maze, method: str, offered: tuple[str, ...] = METHODS) -> int:
    """Return the kernels' number for a method that can serve the maze."""
    if not isinstance(method, str) or method not in offered:
        raise ClewError(f"unknown method {quoted(method)}. Choose from {', '.join(offered)}.")
    if method == "jps":
        obstacles = {
            "costs": maze.cost is not None,
            "thin walls": maze._thin,
            "cut corners": maze.cut_corners != "never",
        }
        if not maze._grid.plain:
            maze._movement.refuse("jps", "layout", "lengths", "direction_cost", "links", "wrap")
        for name, present in obstacles.items():
            if present:
                raise ClewError(f"jps cannot search a maze with {name}. Use astar.")
        if maze.moves == 4:
            raise ClewError(
                t"jps cannot search a maze with four moves. Add {Fix(moves=8)}, or use astar."
            )
    return METHODS.index(method)


def as_limit(limit: float, signed: bool = False) -> float:
    """Return the greatest cost that counts as within a limit, which may be `signed` like values."""
    if signed and (number := as_float(limit)) < 0:
        return number * (1 - LIMIT_ALLOWANCE)
    return amount(limit, "limit") * (1 + LIMIT_ALLOWANCE)
