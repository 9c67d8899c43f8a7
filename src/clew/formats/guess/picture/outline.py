"""A pictured maze's outer wall: what lies outside it, and where its gaps are."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

import numpy as np

from clew.cells import Array, Cell
from clew.formats.masks import (
    Mask,
    between,
    border,
    bounds,
    edge_length,
    labelled,
    largest,
    middle,
    pieces,
    sides,
    spread,
)

# With more gaps than this, an outline that is not a rectangle is no outer wall.
MOST_GAPS = 8
# The edges of a maze's walls are at least so many times as long as its outline.
WINDING = 2.5


class Outline(NamedTuple):
    """An outer wall."""

    outside: Mask
    gaps: list[Cell]
    pitch: float
    """About how far it is from one corridor to the next."""
    winding: bool
    """Whether it holds a maze, rather than being the edge of an obstacle or two."""
    neat: bool = True
    """False for a rectangle whose gaps need a closer look, as when a dent is too wide for one."""


def find_outline(walls: Mask, ends: Sequence[Cell] = ()) -> Outline | None:
    """Return the maze's outer wall, which is not any frame round the page, or None."""
    outline = _outermost(walls, ends)
    return outline if outline is None or outline.gaps else _within_frame(walls, outline)


def _outermost(walls: Mask, ends: Sequence[Cell] = ()) -> Outline | None:
    outline = rectangle(walls)
    if outline is None:
        return _any_shape(walls)
    # With the ends known to be inside a rectangle, its dents are caves rather than the outside.
    held = ends and not any(outline.outside[end] for end in ends)
    return outline if outline.neat or held else _any_shape(walls)


def rectangle(walls: Mask) -> Outline | None:
    """Return the outer wall if it is an upright rectangle. This reads little but its edges."""
    box = bounds(walls)
    held = walls[box]
    # Each side is turned to the top, so that their first rows run clockwise round the maze.
    turned = [np.rot90(held, turns) for turns in range(4)]
    if min(held.shape) < 3 or any(side[0].mean() <= 0.5 for side in turned):
        return None
    edges = max(edge_length(held), 1)
    pitch = 2 * held.size / edges
    # A gap leads in as far as the next wall, which a nick or a missing corner does not.
    depth = max(int(0.7 * pitch), 1) + 1
    deep = np.concatenate([~side[:depth].any(axis=0) for side in turned])
    ring = np.column_stack([border(axis) for axis in np.broadcast_arrays(*np.ogrid[box])])
    first, last = _runs(deep).T
    # At a corner, a look inwards can slide along the outside of a wall that is a little askew.
    corners = np.cumsum([0, *(side.shape[1] for side in turned)])
    at_corner = ((first[:, None] <= corners) & (corners <= last[:, None] + 1)).any(axis=1)
    middles = ring[(first + last)[~at_corner | (last - first > pitch / 2)] // 2 % len(ring)]
    gaps = [(row, column) for row, column in middles.tolist()]
    outside = np.ones(walls.shape, bool)
    outside[box] = False
    neat = bool((np.diff(_runs(~border(held))) < 2.5 * pitch).all())
    # An arrow in a gap makes it look like two from here.
    split = len(gaps) <= 4 and any(dist(*pair) < 0.75 * pitch for pair in pairwise(gaps))
    return Outline(outside, gaps, pitch, edges > WINDING * len(ring), neat and not split)


def _runs(ring: Mask) -> Array[np.intp]:
    """Return the first and last place of each run round a ring, counting on past its end."""
    first = np.flatnonzero(ring & ~np.roll(ring, 1))
    last = np.flatnonzero(ring & ~np.roll(ring, -1))
    if len(first) and last[0] < first[0]:
        last = np.append(last[1:], last[0] + len(ring))
    return np.column_stack([first, last])


def _any_shape(walls: Mask) -> Outline | None:
    """Slide a square, too wide for any corridor, round the walls. What it covers is outside."""
    long = _long_walls(walls)
    box = bounds(long)
    long = long[box]
    upright, across = between(long, 0), between(long, 1)
    # A short wall among the long ones is part of the maze.
    main = walls[box] & (upright | across)
    edges = edge_length(main)
    if not edges:
        return None
    pitch = 2 * int(np.count_nonzero(upright & across)) / edges
    radius = min(round(3 * pitch), max(main.shape))
    pad = radius + 1
    reached = labelled(~spread(np.pad(main, pad), radius)) == 1
    beyond = spread(reached, radius)
    rim = (spread(beyond, 1) & ~beyond)[pad:-pad, pad:-pad]
    beyond = beyond[pad:-pad, pad:-pad]

    # Dents in the wall are floor too, but they are cut off from the corridors.
    labels, areas = pieces(~main & ~beyond)
    around = np.column_stack(np.divmod(np.flatnonzero(rim), rim.shape[1]))
    cells = around[areas[labels[*around.T]] > areas.sum() / 20]
    if areas.max() < areas.sum() / 4 or len(cells) > len(around) / 4:
        return None
    mouths = np.zeros_like(rim)
    mouths[*cells.T] = True
    # An arrow or a speck in a gap does not make it two.
    gap_of = labelled(spread(mouths, int(pitch / 3)) & rim & ~long, corners=True)[*cells.T]
    if len(np.unique(gap_of)) > MOST_GAPS:
        return None
    cells += box[0].start, box[1].start
    gaps = [middle(cells[gap_of == gap]) for gap in np.unique(gap_of)]
    outside = np.ones(walls.shape, bool)
    outside[box] = beyond
    return Outline(outside, gaps, pitch, edges > WINDING * len(around))


def _long_walls(walls: Mask) -> Mask:
    """Return the walls without captions, arrows and specks."""
    labels, areas = pieces(walls, corners=True)
    lengths = np.zeros(len(areas), int)
    for label, box in largest(labels, areas, 200):
        lengths[label] = max(sides(box))
    long: Mask = (lengths > lengths.max() / 4)[labels]
    return long


def _within_frame(walls: Mask, closed: Outline) -> Outline:
    """Return the wall of a maze with two gaps that lies loose in a closed wall, or else that."""
    # The frame's own edge may be ragged by a pixel or two.
    rows, columns = bounds(~(walls | closed.outside))
    page = slice(rows.start + 2, rows.stop - 2), slice(columns.start + 2, columns.stop - 2)
    if min(sides(page)) < 1 or border(walls[page]).any():
        return closed
    inner = _outermost(walls[page])
    if inner is None or len(inner.gaps) != 2 or not inner.winding:
        return closed
    outside = np.ones(walls.shape, bool)
    outside[page] = inner.outside
    gaps = [(row + page[0].start, column + page[1].start) for row, column in inner.gaps]
    return inner._replace(outside=outside, gaps=gaps)
