"""Many queries on one maze."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf

import numpy as np

from clew._kernels.index.prepared import Prepared
from clew._kernels.search.batches import lengths, routes
from clew._kernels.search.fields import field, field_work
from clew._kernels.search.slope import Slope
from clew._kernels.support.threads import in_threads
from clew.cells import Array, Cells
from clew.errors import ClewError
from clew.maze import Maze, still
from clew.results import Route
from clew.search.arguments import NOWHERE, Numbers, as_workers, on_floor

# Enough pieces for the workers to finish together, and few enough queries to hold their routes.
PIECES_A_WORKER, MOST_A_PIECE = 32, 4096
# Handing a piece to a thread takes as long as searching this many cells, or this many look-ups.
CELLS_A_PIECE, LEAST_INDEXED = 2**17, 128
# With fewer cells, or fewer queries to one end, finding out whether a field pays would cost more.
SMALL, LEAST_GROUP, TRIALS = 2**14, 8, 2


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
    workers, cells = as_workers(workers), maze.shape[0] * maze.shape[1]
    answers: list[Route | None] = [None] * len(starts)
    groups, rest = _groups(maze, prepared, starts, goals)
    size = min(MOST_A_PIECE, len(rest) // (PIECES_A_WORKER * workers) + 1)
    least = LEAST_INDEXED if prepared else CELLS_A_PIECE // cells
    size = max(size if workers > 1 else MOST_A_PIECE, least)

    def search_each(queries: Array[np.intp], cancelled: bytearray) -> None:
        found = routes(maze._grid, prepared, starts[queries], goals[queries], cancelled)
        for query, each in zip(queries.tolist(), found, strict=True):
            answers[query] = Route(*each) if each else None

    def follow_field(queries: Array[np.intp], inward: bool, cancelled: bytearray) -> None:
        own, others = (goals, starts) if inward else (starts, goals)
        source = own[queries[:1]]
        values = field(maze._grid, source, None, NOWHERE, inward, inf, 1, cancelled)
        slope = Slope(maze._grid, values, source, None, NOWHERE, inward)
        for query, cell in zip(queries.tolist(), others[queries].tolist(), strict=True):
            if cancelled[0] or values.flat[cell] == inf:
                continue
            if (found := slope.route(cell)) is None:
                slope.grow_forest()
                found = slope.route(cell)
            answers[query] = Route(*found or ())

    tasks = [partial(follow_field, *group) for group in groups]
    tasks += [partial(search_each, rest[i : i + size]) for i in range(0, len(rest), size)]
    perform(tasks, workers)
    return answers


def perform(tasks: Sequence[Callable[[bytearray], None]], workers: int) -> None:
    """Run the tasks on some threads. Each is given a flag that is set when it should stop."""
    cancelled, waiting = bytearray(1), deque(tasks)

    def work(_: int) -> None:
        with suppress(InterruptedError):
            while not cancelled[0]:
                try:
                    task = waiting.popleft()
                except IndexError:
                    return
                task(cancelled)

    in_threads(work, min(workers, len(tasks)), partial(cancelled.__setitem__, 0, True))


def _groups(
    maze: Maze, prepared: Prepared | None, starts: Numbers, goals: Numbers
) -> tuple[list[tuple[Array[np.intp], bool]], Array[np.intp]]:
    """Return the groups that one field serves sooner, to a goal or else from a start, and the rest.

    Trial searches decide, by work counted and not by time, so that the routes are always the same.
    """
    groups: list[tuple[Array[np.intp], bool]] = []
    rest, (rows, columns) = np.arange(len(starts)), maze.shape
    if rows * columns <= SMALL or (prepared and prepared.has_hierarchy):
        return groups, rest
    for inward, ends in (True, goals), (False, starts):
        if len(rest) < LEAST_GROUP:
            break
        _, group, counts = np.unique(ends[rest], return_inverse=True, return_counts=True)
        if not len(sharing := rest[counts[group] >= LEAST_GROUP]):
            continue
        # A search takes work in proportion to the square of the distance between its ends.
        down, across = np.subtract(
            np.divmod(starts, columns), np.divmod(goals, columns), dtype=float
        )
        areas = 1 + down * down + across * across
        trials = sharing[np.argsort(areas[sharing])[len(sharing) // 3 :][:TRIALS]]
        rate = lengths(maze._grid, prepared, starts[trials], goals[trials])[1] / areas[trials].sum()
        work = np.bincount(group, areas[rest]) * rate
        worth = (counts >= LEAST_GROUP) & (work > field_work(maze._grid))
        order = np.argsort(group, kind="stable")
        chosen = rest[order[worth[group[order]]]]
        groups += [(each, inward) for each in np.split(chosen, counts[worth].cumsum())[:-1]]
        rest = rest[~worth[group]]
    return groups, rest
