"""The web page that compares methods on one maze."""

import math

from clew.maze import Maze
from clew.results import Trace
from clew.search.explore import explore

COMPARED = ("dfs", "bfs", "dijkstra", "astar", "greedy")


def save_comparison(out: str, maze: Maze, first: Trace, order: str = "UDLR") -> None:
    """Save a page that opens on the given search and can switch to the other methods."""
    from clew.drawing.replay import MOST_CELLS, save_page

    # A maze that is too large for a page gets its refusal without four more searches.
    others = COMPARED if math.prod(maze.shape) <= MOST_CELLS else ()
    methods = list(dict.fromkeys([*others, first.method]))
    traces = [
        first
        if method == first.method
        else explore(maze, method=method, order=order if method in {"dfs", "bfs"} else "UDLR")
        for method in methods
    ]
    save_page(out, maze, traces, first=methods.index(first.method))
