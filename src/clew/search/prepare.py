"""Preparing a maze for an `Index`, as far as that pays."""

from math import isqrt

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


def prepare(maze: Maze) -> Arrays:
    """Return the maze's connected parts, if they are needed, and then any hierarchy.

    Where hundreds of corners see each other, as along the slanting streets of a city, plain jump
    point search wins. Trial queries decide, by work counted and not by time, so that the same maze
    always gives the same routes.
    """
    grid, joined = maze._grid, maze.regions
    if not suits_hierarchy(maze):
        return (joined,)
    starts, goals = _trials(joined, maze)
    plain = lengths(grid, None, starts, goals)[1]
    arrays = _hierarchy(maze, min(MOST_EFFORT, EFFORT_A_STEP * plain / max(1, len(starts))))
    if lengths(grid, Prepared(grid, joined, arrays), starts, goals)[1] > WORTHWHILE * plain:
        return (joined,)
    # A table knows by itself what cannot be reached.
    return NOWHERE if arrays[-1].size else joined, *arrays


def suits_hierarchy(maze: Maze) -> bool:
    """Say whether every step can be taken both ways, and costs the same wherever it is."""
    return maze._grid.plain and maze._grid.uniform and not maze._grid.one_way


def worth_indexing(maze: Maze, queries: int) -> bool:
    """Say whether an `Index` can serve the maze, and is likely to repay its preparation."""
    if not suits_hierarchy(maze) or queries < 200:
        return False
    from clew._kernels.index.subgoals import find_subgoals

    starts, goals = _trials(maze.regions, maze)
    plain = lengths(maze._grid, None, starts, goals)[1] / max(1, len(starts))
    node = find_subgoals(maze._grid)[0]
    # In steps of work. A subgoal in the open has many neighbours, and one in a corridor two.
    preparation = 20 * node.size + (1e4 if maze._grid.roomy else 400) * (int(node.max()) + 1)
    return queries * plain > preparation


def _trials(joined: Array[np.int32], maze: Maze) -> tuple[Numbers, Numbers]:
    """Return pairs of joined cells, spread evenly over the maze."""
    spread = np.arange(1024) * 0x9E3779B1 % 2**32 * joined.size >> 32
    cells = spread[joined.flat[spread] > 0][:64].astype(np.int32)
    cells = cells[np.argsort(joined.flat[cells], kind="stable")]
    # A few of these would all lie the same way apart, so pair them at differing strides.
    others = cells[np.minimum(np.arange(len(cells)) * 8 // 7 + 1, len(cells) - 1)]
    same = joined.flat[cells] == joined.flat[others]
    return cells[same], others[same]


def _hierarchy(maze: Maze, effort: float) -> Arrays:
    """Return the arrays that `_kernels/index/hierarchy.pxd` describes."""
    from clew._kernels.index.contraction import Graph
    from clew._kernels.index.core_table import tabulate
    from clew._kernels.index.subgoals import find_subgoals
    from clew._kernels.index.unpacking import store_moves

    node, clear = find_subgoals(maze._grid)
    places = np.argwhere(node >= 0).astype(np.int32)
    graph = Graph(maze._grid, node, clear)
    # The last nodes are by far the slowest to contract, so a table takes their place. At six bytes
    # a pair, it may have thirty bytes a cell.
    most = min(isqrt(5 * node.size), LARGE_CORE)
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
