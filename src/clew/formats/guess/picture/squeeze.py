"""Holes in walls: finding whether a route slips through one, and shutting them."""

from collections.abc import Iterator, Sequence
from functools import cache

import cv2
import numpy as np

from clew.cells import Cell
from clew.formats.guess.picture.morphology import (
    Bytes,
    Widths,
    around,
    closed,
    dilated,
    distance_to,
    morphed,
    pieces,
)
from clew.formats.guess.picture.network import glyphs
from clew.formats.masks import Mask

# An opening narrower than this part of a corridor is a hole in a wall.
HOLE = 0.3
# A corridor has room for a disc with this part of the usual width, unless it is far away.
ROOMY = 0.75
# In a corridor of fewer pixels than this, a hole cannot be told from a blurred doorway.
WIDE = 8


def holes(walls: Mask, width: float) -> Mask:
    """Return the floor where walls are no more than so far apart, in any direction."""
    reach = int((width - 2) // 2)
    pad = 2 * max(reach, 1)
    padded = np.pad(walls, pad)
    # Walls are fattened first, or a line would have to hit both their tips exactly.
    fat, filled = dilated(padded, 1), closed(padded, 1)
    between = np.zeros_like(fat)
    for kernel in _lines(reach) if reach > 0 else []:
        between |= morphed(fat, cv2.MORPH_CLOSE, kernel)
    filled |= dilated(between & ~fat, 1)
    return filled[pad:-pad, pad:-pad] & ~walls


@cache
def _lines(reach: int) -> list[Bytes]:
    """Return lines that go so far each way from their middles, in up to eight directions."""
    kernels = {}
    for angle in np.arange(8) * np.pi / 8:
        points = np.outer(np.linspace(-reach, reach, 4 * reach + 1), (np.sin(angle), np.cos(angle)))
        cells = np.unique(points.round().astype(int), axis=0)
        cells -= cells.min(axis=0)
        kernel = np.zeros(cells.max(axis=0) + 1, np.uint8)
        kernel[*cells.T] = 1
        kernels[cells.tobytes()] = kernel
    return list(kernels.values())


def patches(
    walls: Mask,
    size: Widths,
    hole: float,
    spared: Sequence[tuple[Cell, float]],
    strokes: Mask | None,
) -> Iterator[Mask]:
    """Yield ways to fill the holes, the most thorough first. `spared` are cells and their reach."""
    room = np.ones_like(walls)
    for cell, reach in spared:
        room[around(cell, reach)] = False

    def filled(lines: Mask) -> Mask:
        # Corridors narrow with distance, and there a hole has to be narrower still.
        roomy = dilated(distance_to(lines) > ROOMY / 2 * size.corridor, size.corridor)
        return (holes(lines, hole / 2) | (holes(lines, hole) & roomy)) & room

    usual = filled(walls)
    if strokes is not None:
        # A route that was drawn across a wall has left a hole of its own width.
        yield usual | (holes(walls, 2 * hole) & dilated(strokes, 2) & room)
    yield usual
    # A letter or a speck that stands in a corridor leaves only a narrow way past it.
    parts = pieces(walls, corners=True)
    specks = (parts.areas > 0) & (parts.lengths < hole)
    if (letters := glyphs(parts, size) | specks).any():
        lines = walls & ~parts.where(letters)
        past = filled(lines)
        # Where there are other holes, what looks like a letter is a scrap of wall.
        joined = len(parts.areas) - letters.sum() - len(pieces(lines | past, corners=True).areas)
        if joined < 2:
            yield past
