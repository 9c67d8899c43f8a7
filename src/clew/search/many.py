"""Many queries on one maze."""

from threading import Lock

import numpy as np

from clew._kernels.index.prepared import Prepared
from clew._kernels.search.batches import routes
from clew.cells import Cells
from clew.errors import ClewError
from clew.maze import Maze, still
from clew.results import Route
from clew.search.arguments import Numbers, as_workers, on_floor


def solve_many(
    maze: Maze, starts: Cells, goals: Cells, *, workers: int | None = None
) -> list[Route | None]:
    """Return the route from each start to its goal, in order, found on `workers` threads.

    One start, or one goal, serves every query. By default there is a worker for each processor.

    >>> maze = Maze(walls=[[0, 0, 0, 1, 0]])
    >>> [route and route.steps for route in solve_many(maze, (0, 0), [(0, 2), (0, 4)])]
    [2, None]
    """
    maze = still(maze)
    return share_out(maze, None, *paired(maze, starts, goals), workers)


def paired(maze: Maze, starts: Cells, goals: Cells) -> tuple[Numbers, Numbers]:
    """Return as many starts as goals."""
    sources, targets = on_floor(maze, starts, "start"), on_floor(maze, goals, "goal")
    if len(sources) == len(targets):
        return sources, targets
    if 1 not in {len(sources), len(targets)}:
        raise ClewError(
            f"there are {len(sources)} starts and {len(targets)} goals. "
            "Give as many of each, or only one of either."
        )
    sources, targets = np.broadcast_arrays(sources, targets)
    return sources.copy(), targets.copy()


def share_out(
    maze: Maze, prepared: Prepared | None, starts: Numbers, goals: Numbers, workers: int | None
) -> list[Route | None]:
    """Answer the queries in pieces, small enough for the workers to finish together."""
    workers = as_workers(workers)
    cancelled = bytearray(1)
    size = min(4096, len(starts) // (32 * workers) + 1) if workers > 1 else 4096
    # Handing a piece to a thread takes about as long as searching some thousands of cells.
    size = max(size, 128 if prepared else 2**17 // (maze.shape[0] * maze.shape[1]))
    answers: list[Route | None] = [None] * len(starts)
    pieces = iter(range(0, len(starts), size))
    taking = Lock()

    def work() -> None:
        while not cancelled[0]:
            with taking:
                begin = next(pieces, None)
            if begin is None:
                return
            piece = slice(begin, begin + size)
            found = routes(maze._grid, prepared, starts[piece], goals[piece], cancelled)
            answers[piece] = [Route(*each) if each else None for each in found]

    others = min(workers - 1, (len(starts) - 1) // size)
    if others < 1:
        work()
        return answers

    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(others) as pool:
        try:
            shares = [pool.submit(work) for _ in range(others)]
            work()
            for share in shares:
                share.result()
        finally:
            cancelled[0] = True  # Only this thread hears Ctrl-C.
    return answers
