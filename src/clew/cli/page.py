"""The web pages that the commands save: a comparison of methods, or one result."""

from collections.abc import Sequence
from math import inf

from clew.cells import Cell
from clew.cli import output
from clew.drawing.scene import Result, Scene
from clew.maze import Maze
from clew.results import Trace
from clew.search.distances import distances
from clew.search.explore import explore


def fits(maze: Maze) -> bool:
    """Say whether a page can replay a search of the maze."""
    from clew.drawing import replay

    return replay.fits(maze)


def save_comparison(
    out: str, maze: Maze, first: Trace, order: str = "UDLR", *, solved: bool = False
) -> None:
    """Save a page that opens on the given search and can switch to the other methods."""
    from clew.drawing.replay import COMPARED, save_page

    # A maze that is too large for a page gets its refusal without four more searches.
    methods = list(dict.fromkeys([*(COMPARED if fits(maze) else ()), first.method]))
    traces = [
        first
        if method == first.method
        else explore(maze, method=method, order=order if method in {"dfs", "bfs"} else "UDLR")
        for method in methods
    ]
    save_page(out, maze, traces, first=methods.index(first.method), solved=solved)


def save_result(
    out: str,
    maze: Maze,
    result: Result,
    outcome: str,
    via: Sequence[Cell] = (),
    stuck_in: Maze | None = None,
) -> None:
    """Save a still page. If no route was found, `stuck_in` is the maze that was searched."""
    from clew.drawing.replay import still

    unreached = None
    if stuck_in is not None and fits(maze) and maze.start and not stuck_in.walls[maze.start]:
        unreached = (distances(stuck_in, start=maze.start).values == inf) & ~maze.walls
    output.write([still(Scene(maze, result), outcome, via, unreached).encode()], out)
