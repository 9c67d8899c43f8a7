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
from clew.drawing.scene.bands import cells_where, fill
from clew.maze import Maze
from clew.results import Route
from clew.search.distances import distances
from clew.search.solve import solve

# A corridor under three cells wide has no middle to move to.
NARROWEST_HALF = 1.5
# A cell costs its nearness to a wall to this power, so that the middle outweighs a short cut.
STEEPNESS = 3
# So many cells of a route tell the usual width of its corridors.
SAMPLES = 500
# Towards the middle the clearance rises by about 1 a step, and along it by next to nothing.
LEAST_CLIMB = 0.5
# The curve keeps this many points in each half width, and is smoothed over half of one.
POINTS_A_HALF = 4


class Middle(NamedTuple):
    """Points along the middle of a route's corridors, and how wide those are."""

    points: Array[np.float64]
    corridor: float


def middle(maze: Maze, route: Route) -> Middle:
    cells = route.cells
    clearance = _clearance(maze.walls)
    half = _half_width(clearance, cells)
    if half < NARROWEST_HALF or len(cells) < 3:
        return Middle(route.waypoints.astype(float), 2 * half - 1)
    # The middle of a bend is this far from its inner corner.
    reach = hypot(half, half) + 1
    floor = Maze(walls=maze.walls, moves=8, cut_corners=maze.cut_corners)
    apart = distances(floor, start=cells, limit=reach).values

    def price(apart: Array[np.float64], clearance: Array[np.float64]) -> Array[np.float64]:
        near, cost = apart < np.inf, apart.copy()
        cost[near] = (reach / np.minimum(clearance[near], reach)) ** STEEPNESS
        return cost

    cost = fill(np.empty(maze.shape), price, apart, clearance)
    band = Maze(cost=cost, moves=8, cut_corners=maze.cut_corners)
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
    steps = distances(
        Maze(walls=np.zeros_like(walls), moves=8), start=cells_where(np.asarray, bounds)
    ).values
    return fill(np.empty(walls.shape), lambda steps: np.maximum(steps, 1), steps)


def _rounded(
    cells: Array[np.int32], clearance: Array[np.float64], half: float
) -> Array[np.float64]:
    """Return some points of a smooth curve along the cells, without the last."""
    shift = ndimage.gaussian_filter1d(cells.astype(float), half / 2, axis=0, mode="nearest") - cells
    # No point moves by more than half of the room around it.
    room = clearance[*cells.T] / 2
    share = room / np.maximum(np.hypot(*shift.T), room)
    share[0] = 0
    curve: Array[np.float64] = cells + shift * share[:, None]
    # Points are left out only where the chords between the others stay clear of the walls.
    keep = np.arange(len(cells)) % max(int(half / POINTS_A_HALF), 1) == 0
    keep |= clearance[*cells.T] < half / 2
    return np.compress(keep[:-1], curve[:-1], axis=0)


def _half_width(clearance: Array[np.float64], cells: Array[np.int32]) -> float:
    """Return the usual distance from the middle of a corridor to a wall, by climbing to it."""
    spots = cells[:: -(-len(cells) // SAMPLES)]
    around = np.argwhere(np.ones((3, 3))) - 1
    own = len(around) // 2
    while True:
        choices = (spots[:, None] + around).clip(0, np.subtract(clearance.shape, 1))
        heights = clearance[choices[..., 0], choices[..., 1]]
        # Along the middle the ground is nearly level, and the climb must not follow it to a hall.
        climbing = heights.max(axis=1) > heights[:, own] + LEAST_CLIMB
        if not climbing.any():
            return float(np.median(heights[:, own]))
        spots = choices[np.arange(len(spots)), np.where(climbing, heights.argmax(axis=1), own)]
