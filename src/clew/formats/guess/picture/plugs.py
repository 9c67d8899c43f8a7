"""Arrows and words that touch both sides of a gap, and so seem to close it."""

import numpy as np

from clew.formats.guess.picture.morphology import dilated, opened, pieces
from clew.formats.guess.picture.outline import Outline
from clew.formats.masks import Mask, bounds

# What stands by a gap is no longer than so many pitches.
SIGN = 2.5
# An upright outer wall covers more than this part of its side, and a word less.
SIDE = 0.6
# An arrow's head holds a square with a radius of this part of a wall, and a pixel more.
HEAD = 0.8


def unplugged(walls: Mask, outline: Outline) -> Mask | None:
    """Return the walls without the signs that are stuck to the outer wall, if there are any."""
    size, box = outline.widths, outline.box
    held = walls[box] & ~outline.outside[box]
    kept, beyond = held.copy(), outline.outside[box].copy()
    rows, columns = held.mean(axis=1) > SIDE, held.mean(axis=0) > SIDE
    core = bounds(rows[:, None] & columns)
    if np.subtract(held.shape, held[core].shape).max() < 2 * SIGN * size.pitch:
        beyond[:] = True
        beyond[core] = False
        kept &= ~beyond
    # An arrow's head is much thicker than the walls.
    heads = pieces(opened(np.pad(held, 1), HEAD * size.wall + 1)[1:-1, 1:-1])
    small = (heads.areas > 0) & (heads.lengths < SIGN * size.pitch)
    edge = dilated(np.pad(beyond, 1, constant_values=True), size.wall + size.corridor / 2)
    kept &= ~(dilated(heads.where(small), size.wall + 1) & edge[1:-1, 1:-1])
    if np.count_nonzero(held & ~kept) < size.corridor * size.wall / 2:
        return None
    whole = np.zeros_like(walls)
    whole[box] = kept
    return whole
