"""Which pieces of wall belong together as one maze, among captions, frames and clutter."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from clew.cells import Array
from clew.formats.guess.picture.morphology import Pieces, Widths, corner, widths
from clew.formats.masks import Box, Mask

# A piece this many times shorter than the longest is a letter, an arrow or a speck.
SHORT = 8
MOST_PIECES = 60
# Nor does a piece with this many times less edge than a maze complete it.
SLIGHT = 60
# A piece with this part of itself among other walls is one of them.
AMONG = 0.3
# The parts of one maze are no more than so many corridors apart.
APART = 3
# Graph paper has more squares than this.
MESH = 20
# A letter is no longer than so many corridors, and is so many times as broad as a wall.
LETTER = 1.5
# A frame has all but a little of the maze within it.
SURROUNDS = 0.9


class Strand(NamedTuple):
    """One long piece of wall."""

    label: int
    edge: Array[np.int32]
    """Some of its cells, and all the corners of its convex hull."""
    length: float
    """Of all its edges."""
    spare: float
    """How much of that does not run round its hull. A frame or a straight line has none."""
    mesh: bool
    """Whether it is mostly small closed loops, as graph paper is."""

    @property
    def bare(self) -> bool:
        """Whether it has next to no branches."""
        return self.spare < self.length / 100

    @property
    def worth(self) -> float:
        return self.length + self.spare


class Network(NamedTuple):
    """Pieces that may be a whole maze."""

    labels: frozenset[int]
    box: Box
    walls: Mask
    """Within the box."""
    widths: Widths
    framed: bool
    """Whether the last piece that was added goes round the others."""


def strands(parts: Pieces) -> list[Strand]:
    """Return the long pieces, those most like a maze's first."""
    lengths = parts.lengths
    longest = np.argsort(-lengths, kind="stable")[:MOST_PIECES]
    found = []
    for label in longest[lengths[longest] * SHORT > lengths.max()].tolist():
        own = parts.mask(label).view(np.uint8)
        contours = cv2.findContours(own, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        length = sum(cv2.arcLength(contour, closed=True) for contour in contours) + 1
        # The first and last pixel of each row have the same hull as all of them.
        rows, right = np.arange(len(own)), own.shape[1] - 1
        sides = [
            np.column_stack([rows, x]) for x in (own.argmax(1), right - own[:, ::-1].argmax(1))
        ]
        hull = _hull(np.concatenate(sides).astype(np.int32))
        every = max(int(parts.areas[label]) // 100, 1)
        some = np.column_stack(np.divmod(np.flatnonzero(own.view(bool))[::every], own.shape[1]))
        edge = np.concatenate([some, hull])
        spare = length - 2 * cv2.arcLength(hull, closed=True)
        cells = (edge + corner(parts.box(label))).astype(np.int32)
        loops = sorted(map(cv2.contourArea, contours))[:-1] if len(contours) > MESH else [0.0]
        mesh = sum(loops[:-3]) > cv2.contourArea(hull) / 2
        found.append(Strand(label, cells, length, spare, mesh))
    return sorted(found, key=lambda strand: -strand.worth)


def networks(parts: Pieces, seed: Strand, others: list[Strand]) -> Iterator[Network]:
    """Yield a piece with those that lie among its walls, then with each nearest piece added."""
    group, rest = [seed], [strand for strand in others if strand is not seed]
    framed = False
    while True:
        hull = _hull(np.concatenate([strand.edge for strand in group]))
        beyond = [_beyond(hull, strand.edge) for strand in rest]
        among = [np.mean(distance < 1) >= AMONG for distance in beyond]
        if not any(among):
            network = _network(parts, group, framed)
            yield network
            apart = np.array([max(distance.min(), 0) for distance in beyond]) / network.widths.pitch
            least = sum(strand.length for strand in group) / SLIGHT
            near = [
                at for at, strand in enumerate(rest) if apart[at] <= APART and strand.length > least
            ]
            if seed.mesh or not near:
                return
            # The rest of a maze is long and near, and is no frame.
            frames = {at for at in near if _surrounds(rest[at], hull)}
            best = max(near, key=lambda at: (at not in frames, rest[at].worth / (1 + apart[at])))
            among[best], framed = np.True_, best in frames
        group += [strand for strand, taken in zip(rest, among, strict=True) if taken]
        rest = [strand for strand, taken in zip(rest, among, strict=True) if not taken]


def _hull(cells: Array[np.int32]) -> Array[np.int32]:
    return np.asarray(cv2.convexHull(cells)[:, 0], np.int32)


def _surrounds(strand: Strand, cells: Array[np.integer]) -> bool:
    return bool(np.mean(_beyond(_hull(strand.edge), cells) < 1) > SURROUNDS)


def _beyond(hull: Array[np.integer], cells: Array[np.integer]) -> Array[np.float64]:
    """Return about how far outside a convex polygon each cell is."""
    if len(hull) < 3:
        return np.asarray(np.linalg.norm(cells[:, None] - hull, axis=2).min(axis=1))
    along = np.roll(hull, -1, axis=0) - hull
    outward = along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None]
    distances: Array[np.float64] = (cells @ outward.T - (hull * outward).sum(axis=1)).max(axis=1)
    return distances


def _network(parts: Pieces, group: list[Strand], framed: bool) -> Network:
    labels = frozenset(strand.label for strand in group)
    chosen = np.zeros(len(parts.areas), bool)
    chosen[list(labels)] = True
    cells = np.concatenate([strand.edge for strand in group])
    (top, left), (bottom, right) = cells.min(axis=0).tolist(), cells.max(axis=0).tolist()
    box = slice(top, bottom + 1), slice(left, right + 1)
    walls = chosen.take(parts.labels[box])
    return Network(labels, box, walls, widths(walls), framed)


def glyphs(parts: Pieces, size: Widths) -> Mask:
    """Say which pieces are like letters and arrows: free-standing, small, and not a bit of line."""
    least = max(size.corridor / 5, LETTER * size.wall + 1)
    chosen = (parts.lengths < LETTER * size.corridor) & (parts.boxes[:, 2:].min(axis=1) > least)
    for label in np.flatnonzero(chosen)[: 4 * MOST_PIECES].tolist():
        points = np.argwhere(parts.mask(label)).astype(np.int32)
        chosen[label] = min(cv2.minAreaRect(points)[1]) > least
    return np.asarray(chosen)
