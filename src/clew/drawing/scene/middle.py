"""In a picture, move a route from the walls that it hugs to the middle of its corridors.

The route is searched again with cells near a wall made dear, but only within reach of the first
route, so that it takes the same corridors.
"""

from itertools import pairwise
from math import hypot
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from clew.cells import Array
from clew.maze import Maze
from clew.results import Route
from clew.search.distances import distances
from clew.search.solve import solve


class Middle(NamedTuple):
    """Points along the middle of a route's corridors, and how wide those are."""

    points: Array[np.float64]
    corridor: float


def middle(maze: Maze, route: Route) -> Middle:
    cells = route.cells
    clearance = _clearance(maze.walls)
    half = _half_width(clearance, cells)
    if half < 1.5 or len(cells) < 3:
        return Middle(route.waypoints.astype(float), 2 * half - 1)
    # The middle of a bend is this far from its inner corner.
    reach = hypot(half, half) + 1
    floor = Maze(walls=maze.walls, moves=8, cut_corners=maze.cut_corners)
    near = distances(floor, start=cells, limit=reach).values < np.inf
    cost = np.ones(maze.shape)
    cost[near] = (reach / np.minimum(clearance[near], reach)) ** 3
    band = floor.replace(walls=~near, cost=cost)
    centred = solve(band, cells[0], cells[-1], via=cells[list(route._terms.stops)]) or route
    ends = [0, *centred._terms.stops, centred.steps]
    legs = [_rounded(centred.cells[a : b + 1], clearance, half) for a, b in pairwise(ends)]
    return Middle(np.vstack([*legs, cells[-1:]]), 2 * half - 1)


def _clearance(walls: Array[np.bool]) -> Array[np.float64]:
    """Return how many steps each cell is from a wall or the edge.

    Steps have the same middle as straight lines do, and take a quarter of the time to count.
    """
    bounds = walls.copy()
    bounds[[0, -1]] = bounds[:, [0, -1]] = True
    steps = distances(Maze(walls=np.zeros_like(walls), moves=8), start=np.argwhere(bounds)).values
    return np.maximum(steps, 1)


def _rounded(
    cells: Array[np.int32], clearance: Array[np.float64], half: float
) -> Array[np.float64]:
    """Return some points of a smooth curve along the cells, without the last."""
    shift = ndimage.gaussian_filter1d(cells.astype(float), half / 2, axis=0, mode="nearest") - cells
    # No point moves by more than half of the room around it.
    share = np.minimum(clearance[*cells.T] / 2 / np.maximum(np.hypot(*shift.T), 1e-9), 1)
    share[0] = 0
    curve: Array[np.float64] = cells + shift * share[:, None]
    # Points are left out only where the chords between the others stay clear of the walls.
    keep = (np.arange(len(cells)) % max(int(half / 4), 1) == 0) | (clearance[*cells.T] < half / 2)
    return np.compress(keep[:-1], curve[:-1], axis=0)


def _half_width(clearance: Array[np.float64], cells: Array[np.int32]) -> float:
    """Return the usual distance from the middle of a corridor to a wall, by climbing to it."""
    spots = cells[:: -(-len(cells) // 500)]
    around = np.argwhere(np.ones((3, 3))) - 1
    while True:
        choices = (spots[:, None] + around).clip(0, np.subtract(clearance.shape, 1))
        heights = clearance[choices[..., 0], choices[..., 1]]
        # Along the middle the ground is nearly level, and the climb must not follow it to a hall.
        climbing = heights.max(axis=1) > heights[:, 4] + 0.5
        if not climbing.any():
            return float(np.median(heights[:, 4]))
        spots = choices[np.arange(len(spots)), np.where(climbing, heights.argmax(axis=1), 4)]
