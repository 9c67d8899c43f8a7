"""Arrowheads and arcs, many at a time, as arrays of points."""

import numpy as np

from clew.cells import Array
from clew.drawing.scene.lattice import Lattice

# Shapes of length 1 that point along x.
TRIANGLE = np.array([(17, 0), (-13, 20), (-13, -20)]) / 30
DART = np.array([(0.55, 0), (-0.45, 0.36), (-0.22, 0), (-0.45, -0.36)])

# An arc is a parabola through so many points. Its control point is aside by a share of its length,
# and by at least enough cells to tell a link from a step.
ARC_POINTS, BEND, LEAST_BEND = 25, 0.25, 0.7
# The head is past the middle, clear of the marks and of the head of a link back.
HEAD_POINT = 15
# An arc keeps this many cells inside the picture.
CLEARANCE = 0.25


def placed(
    shape: Array[np.float64], points: Array[np.float64], ahead: Array[np.float64]
) -> Array[np.float64]:
    """Return a copy of a shape at each point, turned and scaled to the vector `ahead`."""
    copies: Array[np.float64] = points[:, None] + shape @ np.stack([ahead, _left(ahead)], axis=1)
    return copies


def arcs(lattice: Lattice, links: Array[np.int32]) -> Array[np.float64]:
    """Return an arc for each pair of cells. Each bends to its left, unless the edge is there."""
    origins, ends = np.moveaxis(lattice.centres(links), 1, 0)
    chords, middles = ends - origins, (origins + ends) / 2
    # A link from a cell to itself has no length, and stays a dot.
    lengths = np.linalg.norm(chords, axis=1, keepdims=True).clip(min=1)
    # A parabola's top is half as far from its chord as its control point is.
    rise = _left(chords) * np.maximum(BEND, LEAST_BEND / lengths) / 2
    low, high = CLEARANCE, np.subtract((lattice.width, lattice.height), CLEARANCE)
    left, right = ((middles + side * rise).clip(low, high) - middles for side in (1, -1))
    # It goes round the other way only if the edge takes over half of its bend.
    room_left, room_right = (np.linalg.norm(top, axis=1, keepdims=True) for top in (left, right))
    rise = np.where(2 * room_left < room_right, right, left)
    share = np.linspace(0, 1, ARC_POINTS)[:, None]
    points: Array[np.float64] = (
        origins[:, None] + share * chords[:, None] + 4 * share * (1 - share) * rise[:, None]
    )
    return points


def heads(arcs: Array[np.float64], length: float) -> Array[np.float64]:
    """Return an arrowhead on each arc."""
    ahead = arcs[:, HEAD_POINT + 1] - arcs[:, HEAD_POINT - 1]
    lengths = np.linalg.norm(ahead, axis=1, keepdims=True)
    return placed(DART, arcs[:, HEAD_POINT], ahead * length / np.where(lengths, lengths, 1))


def _left(vectors: Array[np.float64]) -> Array[np.float64]:
    """Turn vectors a quarter to the left, where y runs down."""
    return vectors[..., ::-1] * (1, -1)
