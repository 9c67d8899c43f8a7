"""Walls, costs and a field's values as inks."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from clew.cells import Array
from clew.drawing.scene.bands import bands, fill
from clew.drawing.scene.palette import FLOOR, HEAT, HEATS, SHADES, WALL

# Even shades would bleach all but a few dear cells when the dearest is so many times both the
# cheapest and the mean. Then the shades count ratios.
TIMES_CHEAPEST, TIMES_MEAN = 20, 4
# A cost on the boundary of two shades gets the lighter, however its share was rounded.
ROUNDING = 1e-9


class Spread(NamedTuple):
    """A summary of some numbers. All three are 0 if there are none."""

    least: float
    greatest: float
    mean: float


def paid(cost: Array[np.float64], walls: Array[np.bool]) -> Spread:
    return _spread(cost[band][~walls[band]] for band in bands(cost.shape))


def reached(values: Array[np.float64]) -> Spread:
    return _spread(values[band][values[band] < np.inf] for band in bands(values.shape))


def _spread(parts: Iterable[Array[np.float64]]) -> Spread:
    # A sum of the largest costs may overflow, and then they are not a few.
    with np.errstate(over="ignore", invalid="ignore"):
        sums = [(part.min(), part.max(), part.sum(), len(part)) for part in parts if len(part)]
        least, greatest, totals, counts = np.transpose(sums if sums else [[0.0, 0, 0, 1]])
        return Spread(float(least.min()), float(greatest.max()), float(totals.sum() / counts.sum()))


def wall_map(walls: Array[np.bool]) -> Array[np.uint8]:
    return fill(np.empty(walls.shape, np.uint8), lambda walls: walls * np.uint8(WALL), walls)


def cost_map(walls: Array[np.bool], cost: Array[np.float64], paid: Spread) -> Array[np.uint8]:
    uneven = paid.greatest > max(TIMES_CHEAPEST * paid.least, TIMES_MEAN * paid.mean)
    scale = np.log if uneven else np.positive
    low, high = scale([paid.least, paid.greatest])

    def inks(walls: Array[np.bool], cost: Array[np.float64]) -> Array[np.float64]:
        share = (scale(np.where(walls, paid.least, cost)) - low) / (high - low)
        shades = np.ceil(share * (SHADES - 1) - ROUNDING).clip(0, SHADES - 1)
        return np.where(walls, WALL, FLOOR + shades)

    return fill(np.empty(walls.shape, np.uint8), inks, walls, cost)


def heat_map(walls: Array[np.bool], values: Array[np.float64], heat: Spread) -> Array[np.uint8]:
    def inks(walls: Array[np.bool], values: Array[np.float64]) -> Array[np.float64]:
        share = (values - heat.least) / (heat.greatest - heat.least or 1)
        # A wall that is newer than the field still has a value.
        reached = (values < np.inf) & ~walls
        return np.where(reached, HEAT + np.rint(share * (HEATS - 1)), walls * WALL)

    return fill(np.empty(walls.shape, np.uint8), inks, walls, values)
