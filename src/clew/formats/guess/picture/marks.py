"""Coloured marks: which of them count, and what they do to the walls that they touch."""

from collections.abc import Sequence
from math import dist

import cv2
import numpy as np

from clew.cells import Cell
from clew.formats.guess.picture.colours import FRINGE, ROLE_OF, Patch
from clew.formats.guess.picture.morphology import (
    Widths,
    border,
    cells_of,
    dilated,
    edge_length,
    pieces,
    share,
    widened,
)
from clew.formats.masks import Mask

# A mark that fills this part of its box is square.
TILE = 0.9
# Tiles touch if their centres are no more than so many sides apart.
TOUCHING = 1.2
# A mark from this part of a corridor across, up to this part of a pitch, fills its room.
FILLS = 0.8
OVERFLOWS = 1.3
# A mark is on one side of a wall if it shows this many times as much edge there.
LOPSIDED = 1.4
# In a soft picture, colour narrower than this part of a corridor is a fleck.
FLECK = 1 / 16
# A small patch that is more times as long as it is wide is a fringe.
OBLONG = 2.5


def true_marks(
    marks: list[Patch], size: Widths, shape: tuple[int, ...], *, soft: bool
) -> list[Patch]:
    """Return the marks that may be ends: no fleck, no thin fringe, and no player's trail."""

    def counts(mark: Patch) -> bool:
        short, long = sorted(mark.mask.shape)
        least = max(FRINGE, FLECK * size.corridor) if soft else 0
        return short >= size.corridor / 3 or (short > least and long <= OBLONG * short)

    marks = [mark for mark in marks if counts(mark)]
    if len(marks) == 2:
        side = max(np.count_nonzero(mark.mask) for mark in marks) ** 0.5
        touch = dist(marks[0].middle, marks[1].middle) <= TOUCHING * side + FRINGE * (side > 1)
        # In a maze of a few cells, the ends may well be neighbours.
        if touch and max(shape) >= 5 * side:
            return [mark for mark in marks if ROLE_OF.get(mark.hue) == "start"][:1]
    return marks


def remove_rim(mark: Patch, walls: Mask) -> None:
    """Clear a line drawn round a mark, if it stands free of the walls."""
    if not mark.large:
        return
    box = widened(mark.box, FRINGE + max(mark.mask.shape) // 4)
    own = mark.within(box, walls.shape)
    if np.count_nonzero(walls[box] & dilated(own, FRINGE)) > edge_length(np.pad(own, 1)) / 2:
        parts = pieces(walls[box], corners=True)
        rims = parts.lengths >= min(mark.mask.shape) / 2
        rims[border(parts.labels)] = False
        walls[box] &= ~parts.where(rims)


def restore_walls(
    mark: Patch, walls: Mask, size: Widths, ends: Sequence[Cell], *, soft: bool
) -> bool:
    """Draw in the walls that a mark lies across. Return False if they cannot be told.

    The ring round a mark is cut by walls into ways out. One that is narrow, and shorter than
    another, is where the mark shows on the far side of a wall.
    """
    across = max(mark.mask.shape)
    large = across >= FILLS * size.corridor
    overflows = min(mark.mask.shape) > OVERFLOWS * size.pitch + FRINGE
    if min(mark.mask.shape) <= FRINGE or (share(mark.mask) > TILE and large and not overflows):
        return True
    box = widened(mark.box, FRINGE + 2)
    cover = np.zeros_like(walls[box])
    points = cells_of(mark.within(box, walls.shape))[:, ::-1].astype(np.int32)
    cv2.fillConvexPoly(cover.view(np.uint8), cv2.convexHull(points), 1)
    cover = dilated(cover, soft)
    ring = dilated(cover, 1) & ~cover
    # An end's mark that is wider than a room may hide a wall of that room whole.
    if overflows and any(dist(end, mark.middle) < across / 2 for end in ends):
        return not (ring & walls[box]).any()
    exits = pieces(ring & ~walls[box])
    wide = []
    for label in range(1, len(exits.areas)):
        cells = cells_of(exits.labels == label)
        one = cells[np.hypot(*(cells - cells.mean(axis=0)).T).argmax()]
        other = cells[np.hypot(*(cells - one).T).argmax()]
        lesser = exits.areas[label] * LOPSIDED < exits.areas.max()
        if lesser and dist(one, other) < FILLS * size.corridor:
            line = np.zeros(cover.shape, np.uint8)
            cv2.line(line, one[::-1].tolist(), other[::-1].tolist(), 1, 2)
            walls[box] |= line.view(bool)
        else:
            wide.append(cells[0])
    if len(wide) < 2 or (large and across <= size.corridor + FRINGE):
        return True
    # Ways out that meet again elsewhere would make a loop, so one of them may be a wall.
    floor = ~walls
    floor[box] &= ~cover
    regions = pieces(floor).labels[box][*np.transpose(wide)]
    return len(set(regions.tolist())) == len(wide)
