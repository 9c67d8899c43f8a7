"""A pictured maze's outer wall: what lies outside it, and where its gaps are."""

from collections.abc import Sequence
from itertools import islice, pairwise
from math import dist
from typing import NamedTuple

import numpy as np

from clew.cells import Array, Cell
from clew.formats.guess.picture.morphology import (
    Pieces,
    Widths,
    border,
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
    runs,
    share,
    widths,
)
from clew.formats.guess.picture.network import Network, glyphs, networks, strands
from clew.formats.guess.picture.squeeze import WIDE
from clew.formats.masks import Box, Mask, bounds

# With more gaps than this, an outline that is not a rectangle is no outer wall.
MOST_GAPS = 8
# Nor is one that is open for more than this part of its length.
MOST_OPEN = 0.27
# Half a maze is open for more than this part.
WHOLE = 0.03
# The edges of a maze's walls are at least so many times as long as its outline.
WINDING = 2.5
# The radius, in pitches, of a disc that can enter no gap.
DISC = 3
# An opening narrower than this part of a corridor is a crack, not a gap.
CRACK = 0.3
# A gap wider than so many pitches suggests that a piece of the outer wall is still to be found.
WIDE_GAP = 2.5
# How many pieces are tried as the seed of a maze, and how many neighbours are added to each.
SEEDS = 4
NEIGHBOURS = 6


class Outline(NamedTuple):
    """An outer wall, or the nearest thing to one."""

    box: Box
    outside: Mask
    gaps: list[Cell]
    widths: Widths
    edges: int
    """The length of the edges of the walls within it."""
    length: int
    lined: bool
    """Whether the walls are lines of about one thickness, as obstacles are not."""
    regular: bool
    """Whether the corridors are of about one width too, as a floor plan's rooms are not."""
    openness: float = 0
    """The part of its length that opens on to corridors."""
    slack: float = 0
    """The part of its length that follows no wall, whether at a gap or a dent."""
    neat: bool = True
    """False if a gap is too wide for one, or needs a closer look."""
    rivals: int = 0
    """How many more mazes the picture has."""

    @property
    def winding(self) -> bool:
        """Whether it holds a maze, rather than being the edge of an obstacle or two."""
        return self.edges > WINDING * self.length

    @property
    def encloses(self) -> bool:
        return self.openness <= MOST_OPEN

    @property
    def plain(self) -> bool:
        """Whether it is whole but for one or two gaps."""
        return self.encloses and self.neat and len(self.gaps) <= 2 and self.slack < 3 * WHOLE

    @property
    def thin(self) -> bool:
        """Whether its walls are lines, with room between them for holes and signs to show."""
        return self.lined and self.widths.corridor >= max(2 * self.widths.wall, WIDE)

    def reaches(self, cell: Cell, pitches: float = 1) -> bool:
        """Say whether a cell is inside, or near a gap."""
        return not self.outside[cell] or self.gap_near(cell, pitches) is not None

    def gap_near(self, cell: Cell, pitches: float) -> Cell | None:
        """Return the nearest gap, if it is within so many pitches."""
        gap = min(self.gaps, key=lambda gap: dist(gap, cell), default=None)
        return gap if gap and dist(gap, cell) <= pitches * self.widths.pitch else None


def find_outline(walls: Mask, ends: Sequence[Cell] = ()) -> Outline | None:
    """Return the maze's outer wall, which is not any frame round the page, or None."""
    upright = rectangle(walls)
    if upright is not None and not _is_frame(walls[upright.box], upright.widths):
        # With the ends known to be inside a rectangle, its dents are caves, not the outside.
        if upright.neat or (ends and not any(upright.outside[end] for end in ends)):
            return upright
        upright = None
    found = _any_shape(walls, ends)
    is_maze = found and found.encloses and found.gaps and all(map(found.reaches, ends))
    return found if is_maze or upright is None else upright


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
    split = len(gaps) <= 4 and any(dist(*pair) < 0.75 * size.pitch for pair in pairwise(gaps))
    neat = neat and not (hidden or split)
    return Outline(
        box, outside, gaps, size, edge_length(held), len(ring), *_uniform(held, size), neat=neat
    )


def _uniform(walls: Mask, size: Widths) -> tuple[bool, bool]:
    """Say whether the walls are of about one width, and whether the corridors are as well."""
    walled, floored = (
        share((run >= 0.7 * usual - 1) & (run <= 1.4 * usual + 1))
        for run, usual in zip(runs(walls), size, strict=True)
    )
    lined = walled > 0.45 and size.wall < max(walls.shape) / 9
    return lined, lined and floored > 0.2


def _runs(ring: Mask) -> Array[np.intp]:
    """Return the first and last place of each run round a ring, counting on past its end."""
    first = np.flatnonzero(ring & ~np.roll(ring, 1))
    last = np.flatnonzero(ring & ~np.roll(ring, -1))
    if len(first) and last[0] < first[0]:
        last = np.append(last[1:], last[0] + len(ring))
    return np.column_stack([first, last])


def _is_frame(held: Mask, size: Widths) -> bool:
    """Say whether a rectangle has a clear lane just inside three of its sides."""
    lanes = 0
    for turns in range(4):
        side = np.rot90(held, turns)
        inset = side.shape[1] // 10
        lanes += not side[: int(3 * size.pitch), inset : -inset or None].any(axis=1).all()
    return lanes >= 3


def _any_shape(walls: Mask, ends: Sequence[Cell]) -> Outline | None:
    """Grow a maze from each of the likeliest pieces, and return the outline of the best."""
    parts = pieces(walls, corners=True)
    long = strands(parts)
    tried: dict[frozenset[int], Outline] = {}
    found: list[tuple[Outline, bool]] = []
    for seed in long[:SEEDS]:
        if seed.length * 8 < long[0].length:
            break
        # The rest of a maze that is plainly whole is not worth growing another from.
        inside = [other for other, bare in found if not other.outside[*seed.edge[0]] and not bare]
        if any(other.plain and other.gaps for other in inside):
            continue
        steps: list[Outline] = []
        for network in islice(networks(parts, seed, long), NEIGHBOURS):
            if network.framed and any(step.encloses for step in steps):
                break
            if network.labels not in tried:
                tried[network.labels] = _round(network, parts)
            steps.append(outline := tried[network.labels])
            if outline.encloses and outline.slack < WHOLE and outline.neat:
                break
        best = min(steps, key=lambda outline: (not outline.encloses, outline.slack))
        if not any(best is other for other, _ in found):
            found.append((best, seed.spare < seed.length / 10))
    return _chosen(found, ends) if found else None


def _chosen(found: list[tuple[Outline, bool]], ends: Sequence[Cell]) -> Outline:
    """Choose among outlines, each given with whether it grew from a line that has no branches."""
    found.sort(key=lambda pair: -pair[0].edges)
    closed = [pair for pair in found if pair[0].encloses]
    if not closed:
        return found[0][0]
    holding = [pair for pair in closed if all(pair[0].reaches(end, 2) for end in ends)]
    (best, bare), *others = holding or closed
    rivals = 0
    for other, _ in others:
        if (other.outside | best.outside).all():
            rivals += other.winding and 3 * other.edges > best.edges
        elif len(other.gaps) in {1, 2} and other.neat and _is_framed(other, best, bare, ends):
            best, bare = other, False
    for other, bare in found:
        if not other.encloses and not bare and _is_part(best, other):
            return other
    return best._replace(rivals=rivals)


def _is_part(part: Outline, whole: Outline) -> bool:
    """Say whether an outline is only a part of a maze whose outer wall is broken."""
    alike = all(
        0.5 < ours / theirs < 2 for ours, theirs in zip(part.widths, whole.widths, strict=True)
    )
    larger = whole.edges > (2.5 if part.plain else 1.3) * part.edges
    return alike and larger and share(whole.outside[~part.outside]) < 0.2


def _is_framed(inner: Outline, outer: Outline, bare: bool, ends: Sequence[Cell]) -> bool:
    """Say whether an outline is only a frame round another, rather than its outermost ring."""
    if len(ends) > 1 and all(inner.gap_near(end, 1) for end in ends):
        return len(inner.gaps) == 2
    if not bare and 2 * inner.edges < outer.edges:
        return False
    if outer.neat and 0 < len(outer.gaps) <= 2 and (not bare or len(outer.gaps) >= len(inner.gaps)):
        return False
    return inner.edges > 1.1 * 2 * inner.length * (1 - inner.openness) or inner.winding


def _round(network: Network, parts: Pieces) -> Outline:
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
        box, outside, [], size, edges, len(around), *_uniform(network.walls, size), openness, slack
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
