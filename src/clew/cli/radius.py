"""`--radius` and `--margin`, and telling apart the ways in which an agent can be too wide."""

from argparse import Namespace
from collections.abc import Iterable, Sequence

import clew
from clew.cells import Cell, as_cell
from clew.errors import CellError, ClewError
from clew.maze import Maze


def widened(maze: Maze, options: Namespace, **ends: Iterable[Cell | None]) -> Maze:
    """Return the maze as the agent can use it, once each of the ends is known to have room."""
    if options.radius is None and options.margin is None:
        return maze
    if maze.passages is not None and (options.radius or options.margin):
        raise ClewError(
            "--radius and --margin are measured from wall cells, and this maze has thin walls. "
            "Leave them out."
        )
    wide = clew.inflate(maze, options.radius or 0.0, margin=options.margin or 0.0)
    walls, too_near = maze.walls, wide.walls
    for role, cells in ends.items():
        for cell in filter(None, cells):
            if too_near[as_cell(cell, maze.shape, role)] and not walls[cell]:
                raise CellError(
                    f"{role} {cell} is too near a wall for {_radius(maze, options)}. "
                    "Move it further out, or use a smaller --radius."
                )
    return wide


def no_route(maze: Maze, options: Namespace, via: Sequence[Cell] = ()) -> str:
    """Say that there is no route, and whether the radius is to blame."""
    if options.radius and (route := clew.solve(maze, via=via, closest=True)) and route.reached:
        return f"No route: every way is too narrow for {_radius(maze, options)}."
    return "No route."


def _radius(maze: Maze, options: Namespace) -> str:
    return f"a radius of {options.radius:g}{'' if maze.frame is None else ' m'}"
