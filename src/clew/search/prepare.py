"""Preparing a maze for an `Index`, as far as that pays."""

from math import isqrt
from typing import NamedTuple

import numpy as np

from clew._kernels.index.prepared import Prepared
from clew._kernels.search.batches import lengths
from clew.cells import Array
from clew.maze import Maze
from clew.search.arguments import NOWHERE, Numbers

type Arrays = tuple[Array[np.generic], ...]

# The nodes left for the table, when they are quick to contract and when they are not.
SMALL_CORE, LARGE_CORE = 1024, 4096
# The most effort to give to contraction, in all and for each step of work in a plain search.
MOST_EFFORT, EFFORT_A_STEP = 1e9, 4e4
# The bytes a cell for arcs' moves. Most maps need less, and more gains little on the rest.
STORED_A_CELL = 16
# The share of a plain search's work above which a hierarchy is not worth keeping.
WORTHWHILE = 0.8
# The work of a query's first step, for each subgoal in sight of a cell: 6 at either end.
SEEING = 12
# Estimates in steps of work, fitted to rooms, mazes, cities, lakes and 0.02% to 30% scattered
# walls. They are mostly right to within a factor of three.
LOOKING_UP, LOOKING_UP_A_SUBGOAL = 200, 25
PREPARING_A_CELL, PREPARING_A_PAIR, TABULATING_A_PAIR = 20, 100, 8
# Fewer queries would not repay even the survey, which makes 64 of its own.
FEWEST_QUERIES = 200
# Preparation that would take over about a second must be repaid within this many queries.
BRIEF, MOST_QUERIES = 2e8, 100_000
SAMPLED_SUBGOALS = 256


class Survey(NamedTuple):
    """What can be learnt of a maze before the long work of contraction."""

    trials: tuple[Numbers, Numbers]
    plain: float
    """The mean work of a trial without an index."""
    node: Array[np.int32]
    clear: Array[np.uint16]
    in_sight: float
    """How many subgoals a cell sees, on average."""
    pairs: float
    """The pairs of arcs that meet at a subgoal, for each of which contraction may need a search."""

    @property
    def saving(self) -> float:
        """About how much work a hierarchy would spare each query."""
        return self.plain - (LOOKING_UP + LOOKING_UP_A_SUBGOAL * self.in_sight)

    @property
    def preparation(self) -> float:
        """About how much work it would take to build."""
        tabled = min(int(self.node.max()) + 1, SMALL_CORE)
        return (
            PREPARING_A_CELL * self.node.size
            + PREPARING_A_PAIR * self.pairs
            + TABULATING_A_PAIR * tabled**2
        )


def prepare(maze: Maze) -> Arrays:
    """Return the maze's connected parts, if they are needed, and then any hierarchy.

    Where hundreds of corners see each other, as along the slanting streets of a city, plain jump
    point search wins. Trial queries decide, by work counted and not by time, so that the same maze
    always gives the same routes.
    """
    grid, joined = maze._grid, maze.regions
    if not suits_hierarchy(maze):
        return (joined,)
    survey = _survey(maze)
    most = WORTHWHILE * survey.plain
    in_vain = survey.preparation > max(BRIEF, MOST_QUERIES * survey.saving)
    if in_vain or SEEING * survey.in_sight > most:
        return (joined,)
    arrays = _hierarchy(maze, survey)
    if _mean_work(maze, Prepared(grid, joined, arrays), survey.trials) > most:
        return (joined,)
    # A table knows by itself what cannot be reached.
    return NOWHERE if arrays[-1].size else joined, *arrays


def suits_hierarchy(maze: Maze) -> bool:
    """Say whether every step can be taken both ways, and costs the same wherever it is."""
    return maze._grid.plain and maze._grid.uniform and not maze._grid.one_way


def worth_indexing(maze: Maze, queries: int, workers: int = 1) -> bool:
    """Say whether an `Index` is likely to repay its preparation, which only one worker does."""
    if not suits_hierarchy(maze) or queries < FEWEST_QUERIES:
        return False
    survey = _survey(maze)
    return queries * survey.saving / workers > survey.preparation


def _survey(maze: Maze) -> Survey:
    from clew._kernels.index.subgoals import count_in_sight, find_subgoals

    trials = _trials(maze.regions, maze)
    node, clear = find_subgoals(maze._grid)
    subgoals = np.flatnonzero(node >= 0)
    some = subgoals[:: len(subgoals) // SAMPLED_SUBGOALS + 1]
    in_sight = _mean(count_in_sight(maze._grid, node, clear, trials[0]))
    pairs = len(subgoals) * _mean([n * n for n in count_in_sight(maze._grid, node, clear, some)])
    return Survey(trials, _mean_work(maze, None, trials), node, clear, in_sight, pairs)


def _mean(counts: list[int]) -> float:
    return sum(counts) / max(1, len(counts))


def _mean_work(maze: Maze, prepared: Prepared | None, trials: tuple[Numbers, Numbers]) -> float:
    return lengths(maze._grid, prepared, *trials)[1] / max(1, len(trials[0]))


def _trials(joined: Array[np.int32], maze: Maze) -> tuple[Numbers, Numbers]:
    """Return pairs of joined cells, spread evenly over the maze."""
    spread = np.arange(1024) * 0x9E3779B1 % 2**32 * joined.size >> 32
    cells = spread[joined.flat[spread] > 0][:64].astype(np.int32)
    cells = cells[np.argsort(joined.flat[cells], kind="stable")]
    # A few of these would all lie the same way apart, so pair them at differing strides.
    others = cells[np.minimum(np.arange(len(cells)) * 8 // 7 + 1, len(cells) - 1)]
    same = joined.flat[cells] == joined.flat[others]
    return cells[same], others[same]


def _hierarchy(maze: Maze, survey: Survey) -> Arrays:
    """Return the arrays that `_kernels/index/hierarchy.pxd` describes."""
    from clew._kernels.index.contraction import Graph
    from clew._kernels.index.core_table import tabulate
    from clew._kernels.index.unpacking import store_moves

    node, clear = survey.node, survey.clear
    places = np.argwhere(node >= 0).astype(np.int32)
    graph = Graph(maze._grid, node, clear)
    # The last nodes are by far the slowest to contract, so a table takes their place. At six bytes
    # a pair, it may have thirty bytes a cell.
    most = min(isqrt(5 * node.size), LARGE_CORE)
    effort = min(MOST_EFFORT, EFFORT_A_STEP * survey.plain)
    low = graph.contract(min(most, SMALL_CORE), most, effort)
    core = np.setdiff1d(np.arange(len(places), dtype=np.int32), low)
    # Nodes that are near in the maze are looked up together, so keep them near in the table.
    core = core[np.lexsort((places[core, 1], places[core, 0] // (maze.shape[0] // 8 + 1)))]
    order = np.concatenate([low, core])
    first, arcs = graph.arcs(order)
    places = places[order]
    node[*places.T] = np.arange(len(places))
    tables = tabulate(first, arcs, len(low) if len(core) <= most else len(places))
    moves = store_moves(maze._grid, places, first, arcs, min(STORED_A_CELL * node.size, 2**30))
    return node, clear, np.array(len(low)), places, first, arcs, *moves, *tables
