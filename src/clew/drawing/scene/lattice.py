"""Where cells lie in the plane, as squares or as hexagons.

Points are (x, y) from the top left, and the centres of neighbours are 1 apart. Hexagons lie in
ranks, which are rows or columns, and each rank is shifted along itself by some half cells.
"""

from math import sqrt

import numpy as np

from clew.cells import Array, Shape

# From a hexagon's centre to a corner, and from one rank to the next.
RADIUS, SPACING = 1 / sqrt(3), sqrt(3) / 2
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
HEXAGON = np.array([(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]) * (0.5, RADIUS / 2)


class Lattice:
    """The cells of a maze with one of the hexagonal layouts, or with None for squares."""

    def __init__(self, shape: Shape, layout: str | None) -> None:
        self.shape, self.layout = shape, layout
        self.hexagonal = layout is not None
        # The axis that counts the ranks: 1 where they are columns.
        self.axis = int(layout in {"odd-q", "even-q"})
        self.corners: Array[np.float64] = self._turned(HEXAGON) if layout else SQUARE
        ranks, places = shape[self.axis], shape[1 - self.axis]
        self.greatest_shift = int(self.shifts(np.array([max(ranks - 2, 0), ranks - 1])).max())
        size = places + self.greatest_shift / 2, (ranks - 1) * SPACING + 2 * RADIUS
        extent: list[float] = self._turned(np.array(size)).tolist() if layout else [*shape[::-1]]
        self.width, self.height = extent

    def shifts[T: np.integer](self, ranks: Array[T]) -> Array[T]:
        """Return the half cells by which each rank is shifted, right or down."""
        if self.layout is None:
            return np.zeros_like(ranks)
        shifts: Array[T] = (
            ranks if self.layout == "axial" else (ranks + ("even" in self.layout)) % 2
        )
        return shifts

    def centres(self, cells: Array[np.integer] | Array[np.float64]) -> Array[np.float64]:
        """Return the middle of each cell, even of one beyond the edge."""
        if not self.hexagonal:
            return np.add(cells[..., ::-1], 0.5, dtype=float)
        ranks, places = cells[..., self.axis].astype(int), cells[..., 1 - self.axis]
        along = places + 0.5 + self.shifts(ranks) / 2
        return self._turned(np.stack([along, ranks * SPACING + RADIUS], axis=-1))

    def cells_at(self, points: Array[np.float64]) -> Array[np.intp]:
        """Return the cell that holds each point, even one beyond the edge."""
        if not self.hexagonal:
            return np.floor(points[..., ::-1]).astype(np.intp)
        along, across = np.moveaxis(self._turned(points), -1, 0)
        # A point is in the nearer of the nearest cells of the ranks on either side of it.
        before = np.floor((across - RADIUS) / SPACING).astype(np.intp)
        ranks = np.stack([before, before + 1])
        places = np.floor(along - self.shifts(ranks) / 2).astype(np.intp)
        cells = self._turned(np.stack([ranks, places], axis=-1))
        misses = ((self.centres(cells) - points) ** 2).sum(axis=-1, keepdims=True)
        nearest: Array[np.intp] = np.where(misses[0] <= misses[1], cells[0], cells[1])
        return nearest

    def slant(self, cells: Array[np.int32]) -> Array[np.int32]:
        """Return what to add to cells for axial coordinates, in which a line's steps are equal."""
        slant = np.zeros_like(cells)
        if self.hexagonal:
            ranks = cells[:, self.axis]
            slant[:, 1 - self.axis] = (self.shifts(ranks) - ranks) // 2
        return slant

    def outline(self, corner: Shape, extent: Shape, wrap: tuple[bool, bool]) -> Array[np.float64]:
        """Return the sides, n×2×2, that bound a block of cells. A seam is no side."""
        rows, columns = extent
        rim = [(row, column) for row in {0, rows - 1} for column in range(columns)]
        rim += [(row, column) for row in range(1, rows - 1) for column in {0, columns - 1}]
        cells = np.add(rim, corner)
        centres = self.centres(np.where(wrap, cells % self.shape, cells))[:, None]
        sides = np.stack([self.corners, np.roll(self.corners, 1, axis=0)], axis=1)
        beyond = self.cells_at(centres + sides.sum(axis=1)) - corner
        beyond = np.where(wrap, beyond % self.shape, beyond)
        outer: Array[np.float64] = (centres[:, None] + sides)[
            ((beyond < 0) | (beyond >= extent)).any(axis=-1)
        ]
        return outer

    def _turned[T: np.generic](self, pairs: Array[T]) -> Array[T]:
        """Swap the two of each pair if the ranks are columns."""
        return pairs[..., ::-1] if self.axis else pairs
