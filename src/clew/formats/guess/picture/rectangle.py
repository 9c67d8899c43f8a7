"""The outer wall of an upright rectangle, which is found from little but its edges."""

from itertools import pairwise
from math import dist

import numpy as np

from clew.cells import Array
from clew.formats.guess.picture.morphology import (
    Widths,
    border,
    edge_length,
    share,
    widths,
)
from clew.formats.guess.picture.outline import CRACK, WIDE_GAP, Outline, uniform
from clew.formats.masks import Mask, bounds

# Gaps less than so many pitches apart are one, with an arrow in it.
SPLIT = 0.75


def rectangle(walls: Mask) -> Outline | None:
    """Return the outer wall if it is an upright rectangle. This reads little but its edges."""
    box = bounds(walls)
    held = walls[box]
    # Each side is turned to the top, so that their first rows run clockwise round the maze.
    turned = [np.rot90(held, turns) for turns in range(4)]
    if min(held.shape) < 3 or any(share(side[0]) <= 0.5 for side in turned):
        return None
    size = widths(held)
    # A gap leads in as far as the next wall, which a nick or a missing corner does not.
    depth = int(size.wall + size.corridor / 2) + 1
    deep = np.concatenate([~side[:depth].any(axis=0) for side in turned])
    ring = np.column_stack([border(axis) for axis in np.broadcast_arrays(*np.ogrid[box])])
    first, last = _runs(deep).T
    # At a corner, a look inwards can slide along the outside of a wall that is a little askew.
    corners = np.cumsum([0, *(side.shape[1] for side in turned)])
    at_corner = ((first[:, None] <= corners) & (corners <= last[:, None] + 1)).any(axis=1)
    wide = last - first + 1 >= np.where(at_corner, size.pitch / 2 + 1, CRACK * size.corridor)
    gaps = [(row, column) for row, column in ring[(first + last)[wide] // 2 % len(ring)].tolist()]
    outside = np.ones(walls.shape, bool)
    outside[box] = False
    openings = np.diff(_runs(~border(held))) + 1
    neat = bool((openings < WIDE_GAP * size.pitch).all())
    # From here, an arrow in a gap hides it or makes it look like two.
    hidden = len(gaps) < min(2, int((openings > max(size.corridor / 2, 2)).sum()))
    split = len(gaps) <= 4 and any(dist(*pair) < SPLIT * size.pitch for pair in pairwise(gaps))
    neat = neat and not (hidden or split)
    return Outline(
        box, outside, gaps, size, edge_length(held), len(ring), *uniform(held, size), neat=neat
    )


def _runs(ring: Mask) -> Array[np.intp]:
    """Return the first and last place of each run round a ring, counting on past its end."""
    first = np.flatnonzero(ring & ~np.roll(ring, 1))
    last = np.flatnonzero(ring & ~np.roll(ring, -1))
    if len(first) and last[0] < first[0]:
        last = np.append(last[1:], last[0] + len(ring))
    return np.column_stack([first, last])


def is_frame(held: Mask, size: Widths) -> bool:
    """Say whether a rectangle has a clear lane just inside three of its sides."""
    lanes = 0
    for turns in range(4):
        side = np.rot90(held, turns)
        inset = side.shape[1] // 10
        lanes += not side[: int(3 * size.pitch), inset : -inset or None].any(axis=1).all()
    return lanes >= 3
