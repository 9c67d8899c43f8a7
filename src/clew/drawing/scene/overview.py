"""A maze too large for its picture, with each square of cells combined into one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from clew.cells import Array
from clew.drawing.scene.bands import bands
from clew.drawing.scene.palette import SHADES, WALL

# Pooling makes two calls for each cell along a square's side, so its bands are larger than usual.
POOLED_BAND = 2**22
# With walls in fewer than this share of the squares, as in a picture, they can be thickened to
# whole squares and still leave the corridors.
SPARSE = 0.6


def overview(ground: Array[np.uint8], shrink: int) -> Array[np.uint8]:
    """Shrink the ground. Walls too close together to draw become a shade."""
    count = pooled(ground, shrink, np.add, lambda inks: (inks == WALL).astype(np.float32))
    share = count / np.outer(*(np.diff([*range(0, n, shrink), n]) for n in ground.shape))
    floor = pooled(ground, shrink, np.maximum, lambda inks: inks * (inks != WALL))
    shade = np.ceil(share * (SHADES - 1)).astype(np.uint8)
    solid = share > 0 if (share > 0).mean() < SPARSE else share == 1
    return np.where(solid, np.uint8(WALL), np.maximum(floor, shade))


def pooled(
    cells: Array[Any],
    shrink: int,
    combine: np.ufunc,
    value: Callable[[Array[Any]], Array[Any]] = np.asarray,
) -> Array[Any]:
    """Combine the values of each square of cells into one."""
    if shrink == 1:
        return value(cells)
    out = np.empty([-(-n // shrink) for n in cells.shape], value(cells[:0]).dtype)
    for band in bands(out.shape, max(POOLED_BAND // shrink**2, 1)):
        part = value(cells[*(slice(span.start * shrink, span.stop * shrink) for span in band)])
        out[band] = _pooled_rows(_pooled_rows(part, shrink, combine).T, shrink, combine).T
    return out


def _pooled_rows(cells: Array[Any], shrink: int, combine: np.ufunc) -> Array[Any]:
    rows = cells[::shrink].copy("K")
    for offset in range(1, min(shrink, len(cells))):
        part = cells[offset::shrink]
        combine(rows[: len(part)], part, out=rows[: len(part)])
    return rows
