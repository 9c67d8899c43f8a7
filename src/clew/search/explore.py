"""Searching with every step kept."""

from clew._kernels.search.traces import record
from clew.cells import CellLike, Cells
from clew.errors import ClewError
from clew.maze import Maze, still
from clew.results import Route, Trace
from clew.search import arguments
from clew.search.arguments import goals_of, method_number, numbered, on_floor, start_of

METHODS = arguments.METHODS[1:]


def explore(
    maze: Maze,
    start: CellLike | None = None,
    goal: Cells | None = None,
    *,
    method: str = "dfs",
    order: str = "UDLR",
) -> Trace:
    """Search until a goal is taken or nothing is left, and return the record of it.

    `order` is the order in which `dfs` and `bfs` add neighbours: up, down, left and right.

    >>> trace = explore(Maze(walls=[[0, 0, 0]]), (0, 1), (0, 0))
    >>> trace.trail.tolist(), list(trace.route)
    ([[0, 1], [0, 2], [0, 0]], [(0, 1), (0, 0)])
    """
    maze = still(maze)
    origin, goals = start_of(maze, start), goals_of(maze, goal)
    source, targets = on_floor(maze, origin, "start"), numbered(maze, goals, "goal")
    number = method_number(maze, method, METHODS)
    if not isinstance(order, str) or sorted(order.upper()) != sorted("UDLR"):
        raise ClewError(f"order must have each of U, D, L and R once, not {order!r}.")
    if order.upper() != "UDLR" and (method not in {"dfs", "bfs"} or maze.moves != 4):
        raise ClewError("order serves only dfs and bfs with four moves. Leave it out.")
    directions = bytes([*map("UDLR".index, order.upper()), 4, 5, 6, 7])
    trail, added, offsets, keys, costs, answer = record(
        maze._grid, source, targets, number, directions
    )
    return Trace(method, goals, trail, added, offsets, keys, costs, answer and Route(*answer))
