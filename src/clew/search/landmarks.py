"""Choosing landmarks for an `Index` of a maze that no hierarchy suits, and measuring from them."""

from math import inf
from typing import NamedTuple

import numpy as np

from clew._kernels.search.fields import field, field_work
from clew.cells import Array
from clew.maze import Maze
from clew.search.arguments import NOWHERE, Numbers, unnumbered

# Each takes two fields and four bytes a cell. Where fields are slow, there are half as many.
LANDMARKS = 28
# Landmarks are dropped, four at a time, to keep their table within this many bytes.
MOST_BYTES = 2**31
# Potentials are stored this many at a time, which is one vector of them and sixteen bytes a cell.
BATCH = 8
# Landmarks are chosen among about this many cells, for each region that has this share of them.
SAMPLES, LEAST_SHARE = 2**14, 1 / 16
GREATEST = np.iinfo(np.uint16).max


class Landmarks(NamedTuple):
    """For each cell, its cost to each landmark and, counted down, from each; and their unit."""

    potentials: Array[np.uint16]
    unit: float


def measure(maze: Maze) -> Landmarks | None:
    """Return the landmarks of a maze, or None if it is too large or has no floor to speak of."""
    cells = maze.shape[0] * maze.shape[1]
    wanted = LANDMARKS if field_work(maze._grid) <= cells else LANDMARKS // 2
    count = 2 * min(wanted, MOST_BYTES // (4 * cells)) // BATCH * BATCH
    if not count or not (chosen := _round_the_edge(maze, count // 2)):
        return None
    potentials, batch = np.empty((cells, count), np.uint16), np.empty((BATCH, cells), np.uint16)
    unit = 0.0
    for i in range(count):
        outward = i % 2
        values = field(maze._grid, chosen[i // 2], None, NOWHERE, not outward, inf).ravel()
        # No two cells are much further apart than twice the furthest from one of them. Any that are
        # share the greatest value, which only weakens the bound.
        unit = unit or max(2 * _farthest(values), maze._grid.prices[0]) / GREATEST
        with np.errstate(over="ignore", divide="ignore", invalid="ignore"):
            batch[i % BATCH] = np.fmin(np.divide(values, unit, out=values), GREATEST, out=values)
        if outward:
            np.invert(batch[i % BATCH], out=batch[i % BATCH])
        if (i + 1) % BATCH == 0:
            potentials[:, i + 1 - BATCH : i + 1] = batch.T
    return Landmarks(potentials, unit)


def _farthest(values: Array[np.float64]) -> float:
    """Return about the greatest value, leaving out a few that may lie behind a very dear cell."""
    some = values[:: len(values) // SAMPLES | 1]
    return float(np.quantile(some[some < inf], 0.99)) if (some < inf).any() else 0.0


def _round_the_edge(maze: Maze, count: int) -> list[Numbers]:
    """Return landmarks evenly round the edge, each with a cell in every large region.

    A landmark helps the routes that run towards it or away from it.
    """
    regions = maze.regions.ravel()
    sample = np.arange(0, len(regions), len(regions) // SAMPLES | 1, dtype=np.int32)
    sample = sample[regions[sample] > 0]
    labels, sizes = np.unique(regions[sample], return_counts=True)
    turns = np.arange(count) / count * 4
    # Points on the sides of a square from 0 to 1, starting from a corner.
    points = np.clip([1.5 - abs(turns - 2.5), 1.5 - abs(turns - 1.5)], 0, 1).T
    chosen = []
    for label in labels[sizes >= LEAST_SHARE * len(sample)]:
        numbers = sample[regions[sample] == label]
        places = unnumbered(maze, numbers)
        targets = places.min(axis=0) + points * np.ptp(places, axis=0)
        chosen.append(
            [numbers[((places - target) ** 2).sum(axis=1).argmin()] for target in targets]
        )
    return list(np.array(chosen, np.int32).T.copy())
