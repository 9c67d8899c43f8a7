"""In a picture, move a route from the walls that it hugs to the middle of its corridors.

The route is searched again with cells near a wall made dear, but only within reach of the first
route, so that it takes the same corridors.
"""

from math import hypot

import numpy as np
from scipy import ndimage

from clew.cells import Array
from clew.maze import Maze
from clew.results import Route
from clew.search.distances import distances
from clew.search.solve import solve


def middle(maze: Maze, route: Route) -> tuple[Array[np.float64], float]:
    """Return points along the middle of the route's corridors, and how wide those are."""
    cells = route.cells
    clearance = ndimage.distance_transform_edt(np.pad(~maze.walls, 1))[1:-1, 1:-1]
    half = _half_width(clearance, cells)
    if half < 1.5 or len(cells) < 3:
        return cells.astype(float), 2 * half - 1
    # The middle of a bend is this far from its inner corner.
    reach = hypot(half, half) + 1
    floor = Maze(walls=maze.walls, moves=8, cut_corners=maze.cut_corners)
    near = distances(floor, start=cells, limit=reach).values < np.inf
    cost = np.ones(maze.shape)
    cost[near] = (reach / np.minimum(clearance[near], reach)) ** 3
    band = floor.replace(walls=~near, cost=cost)
    centred = solve(band, cells[0], cells[-1], via=cells[list(route._terms.stops)]) or route
    points = centred.cells
    rounded = ndimage.gaussian_filter1d(points.astype(float), half / 2, axis=0, mode="nearest")
    # Rounding moves a point by no more than half of the room around it.
    shift = rounded - points
    share = np.minimum(clearance[*points.T] / 2 / np.maximum(np.hypot(*shift.T), 1e-9), 1)
    share[[0, -1]] = 0
    return points + shift * share[:, None], 2 * half - 1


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
