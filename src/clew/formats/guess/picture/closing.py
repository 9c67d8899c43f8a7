"""The outer wall of any shape, as the morphological closing of its walls by a disc."""

import numpy as np

from clew.cells import Array, Cell
from clew.formats.guess.picture.morphology import (
    Pieces,
    Widths,
    cells_of,
    corner,
    dilated,
    distance_to,
    edge_length,
    enlarged,
    grown,
    middle,
    pieces,
    pooled,
    share,
)
from clew.formats.guess.picture.network import Network, glyphs
from clew.formats.guess.picture.outline import CRACK, MOST_GAPS, WIDE_GAP, Outline, uniform
from clew.formats.masks import Mask

# The radius, in pitches, of a disc that can enter no gap.
DISC = 3


def outline_round(network: Network, parts: Pieces) -> Outline:
    """Return the outline of some walls."""
    box, size = network.box, network.widths
    beyond = _beyond(network.walls, size)
    rim = (dilated(beyond, 1) & ~beyond)[1:-1, 1:-1]
    beyond = beyond[1:-1, 1:-1]
    kept = ~glyphs(parts, size)
    kept[0] = False
    kept[list(network.labels)] = True
    main = kept.take(parts.labels[box]) & ~beyond
    outside = np.ones(parts.labels.shape, bool)
    outside[box] = beyond

    # Dents in the wall are floor too, but they are shallow and cut off from the corridors.
    floor = pieces(~main & ~beyond)
    around = cells_of(rim)
    contact = np.bincount(floor.labels[*around.T], minlength=len(floor.areas))
    total = int(floor.areas.sum())
    corridors = (floor.areas > total / 20) & (floor.areas > contact * size.corridor)
    dents = (contact > 0) & ~corridors & (floor.areas > 0)
    cells = around[corridors[floor.labels[*around.T]]]
    openness = len(cells) / max(len(around), 1)
    if floor.areas[corridors].sum() <= max(total / 3, share(~beyond) * beyond.size / 8):
        openness = 1
    slack = 1 - share(dilated(main, size.corridor / 4 + 1)[*around.T])
    edges = edge_length(np.pad(main, 1))
    outline = Outline(
        box, outside, [], size, edges, len(around), *uniform(network.walls, size), openness, slack
    )
    if outline.encloses:
        outside[box] |= floor.where(dents)
    if not outline.encloses or not len(cells):
        return outline
    gaps, widest = _gaps(cells, rim, main, size)
    if len(gaps) > MOST_GAPS:
        return outline._replace(openness=1)
    top, left = corner(box).tolist()
    gaps = [(row + top, column + left) for row, column in gaps]
    return outline._replace(gaps=gaps, neat=widest < WIDE_GAP * size.pitch)


def _beyond(walls: Mask, size: Widths) -> Mask:
    """Roll a disc round the walls, and return what it covers, with a margin of one pixel."""
    across = max(walls.shape)
    factor = max(int(min(size.pitch / 8, across / 160)), 1)
    coarse = pooled(walls, factor)
    # In a maze of few cells, a disc that sagged into a gap would cut off much of the way.
    radius = min(DISC * size.pitch * max(10 * size.pitch / across, 1), across) / factor
    pad = int(radius) + 2
    centres = pieces(distance_to(np.pad(coarse, pad)) > radius).labels == 1
    covered = (distance_to(centres) <= radius)[pad:-pad, pad:-pad] & ~coarse
    beyond = np.pad(enlarged(covered, factor, walls.shape), 1, constant_values=True)
    # A coarse pixel can leave a sliver of the outside along a wall.
    return grown(beyond, ~np.pad(walls, 1), 2 * factor if factor > 1 else 0)


def _gaps(cells: Array[np.intp], rim: Mask, walls: Mask, size: Widths) -> tuple[list[Cell], int]:
    """Group the cells where corridors meet the outside. Return each gap, and the most in one."""
    clear = cells[~dilated(walls, CRACK / 2 * size.corridor - 0.5)[*cells.T]]
    mouths = np.zeros_like(rim)
    mouths[*cells.T] = True
    # An arrow or a speck in a gap does not make it two.
    gap_of = pieces(dilated(mouths, size.corridor / 4), corners=True).labels[*clear.T]
    groups = [clear[gap_of == gap] for gap in np.unique(gap_of)]
    return [middle(group) for group in groups], max(map(len, groups), default=0)
