"""The arguments that searches share, checked and turned into what the kernels take."""

from numbers import Real

import numpy as np

from clew.cells import Array, Cell, CellLike, Cells, as_cell, as_cells
from clew.errors import CellError, ClewError
from clew.maze import Maze

type Numbers = Array[np.int32]
"""Cells as the kernels know them: row × columns + column."""

NOWHERE: Numbers = np.empty(0, np.int32)

# In the order of `_kernels/plan.pxd`.
METHODS = ("auto", "dfs", "bfs", "dijkstra", "astar", "greedy", "jps")


def start_of(maze: Maze, start: CellLike | None) -> Cell:
    """Return the start that was given, or else the maze's own."""
    check_maze(maze)
    if start is not None:
        return as_cell(start, maze.shape, "start")
    if maze.start is None:
        raise CellError("the maze has no start. Give one with start= (--start ROW,COL).")
    return maze.start


def goals_of(maze: Maze, goal: Cells | None) -> Array[np.int32]:
    """Return the goals that were given, or else the maze's own."""
    goals = as_cells(maze.goals if goal is None else goal, maze.shape, "goal")
    if not len(goals):
        raise CellError("the maze has no goal. Give one with goal= (--goal ROW,COL).")
    return goals


def on_floor(maze: Maze, cells: Cells, role: str) -> Numbers:
    """Return the numbers of cells that must not be walls."""
    given = as_cells(cells, maze.shape, role)
    numbers, wall = maze._grid.number(given)
    if wall >= 0:
        row, column = given[wall].tolist()
        raise CellError(f"{role} ({row}, {column}) is a wall. Choose an open cell.")
    return numbers


def anywhere(maze: Maze, cells: Cells, role: str) -> Numbers:
    """Return the numbers of cells that may be walls."""
    if isinstance(cells, tuple) and not cells:
        return NOWHERE
    return maze._grid.number(as_cells(cells, maze.shape, role))[0]


def method_number(maze: Maze, method: str, offered: tuple[str, ...] = METHODS) -> int:
    """Return the kernels' number for a method that can serve the maze."""
    if method not in offered:
        raise ClewError(f"unknown method {method!r}. Choose from {', '.join(offered)}.")
    if method == "jps":
        obstacles = {
            "four moves": maze.moves == 4,
            "costs": maze.cost is not None,
            "thin walls": maze._grid.thin,
            "cut corners": maze.cut_corners != "never",
        }
        for name, present in obstacles.items():
            if present:
                raise ClewError(f"jps cannot search a maze with {name}. Use astar.")
    return METHODS.index(method)


def amount(value: float, name: str) -> float:
    """Return a number that must be 0 or more."""
    if not isinstance(value, Real) or not float(value) >= 0:
        raise ClewError(f"{name} must be a number, 0 or more, not {value!r}.")
    return float(value)


def check_maze(maze: object) -> None:
    """Refuse an array or a file name where a maze belongs."""
    if not isinstance(maze, Maze):
        raise TypeError(
            f"expected a Maze, not {type(maze).__name__}. Make one with clew.Maze(walls=...), "
            "clew.Maze(cost=...), clew.parse(text) or clew.read(file)."
        )
