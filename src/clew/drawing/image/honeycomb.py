"""Hexagonal cells as pixels."""

from functools import cached_property
from math import ceil

import numpy as np

from clew.cells import Array
from clew.drawing.image.pixels import Box
from clew.drawing.scene.bands import spans
from clew.drawing.scene.lattice import SPACING, Lattice
from clew.drawing.scene.palette import PAPER

# Two pixels are the fewest that can show a shift of half a cell.
LEAST_PITCH = 2
# The lines between the cells are this share of a cell wide. Under a pixel wide they fade instead.
RULE_WIDTH = 1 / 32
# Finding a pixel's cell takes some fifty steps of arithmetic, so its bands are small.
SEARCH_BAND = 2**16


class Honeycomb:
    """Says which cell each pixel is in, with `pitch` pixels a cell and a margin all round.

    Along a rank the pattern repeats with each cell, so only a strip one cell wide is worked out.
    """

    def __init__(self, lattice: Lattice, pitch: int, margin: int) -> None:
        self.lattice, self.pitch, self.margin = lattice, pitch, margin
        width, height = (ceil(n * pitch) + 2 * margin for n in (lattice.width, lattice.height))
        self.size = width, height
        across = self.size[1 - lattice.axis]
        self._cells = np.empty((across, pitch, 2), np.int32)
        for band in spans(across, SEARCH_BAND // pitch):
            self._cells[band] = lattice.cells_at(self._points(band))

    def inks(self, cells: Array[np.uint8], box: Box) -> Array[np.uint8]:
        """Return the ink of each pixel in a box, given that of each cell."""
        axis = self.lattice.axis
        across, along = (box[1::2], box[::2]) if axis == 0 else (box[::2], box[1::2])
        repeat, phase = np.divmod(np.arange(*along, dtype=np.int32), self.pitch)
        strip = self._cells[slice(*across)]
        ranks, places = strip[..., axis][:, phase], strip[..., 1 - axis][:, phase] + repeat
        ranked = cells.T if axis else cells
        # Below 0, unsigned numbers are large.
        inside = (ranks.view(np.uint32) < len(ranked)) & (places.view(np.uint32) < ranked.shape[1])
        inks = np.where(inside, ranked[ranks * inside, places * inside], np.uint8(PAPER))
        return inks.T if axis else inks

    @cached_property
    def rules(self) -> Array[np.uint8]:
        """How much of each pixel the lines between the cells cover, from 0 to 255."""
        lattice, axis = self.lattice, self.lattice.axis
        offsets = np.abs(self._points(slice(0, len(self._cells))) - lattice.centres(self._cells))
        along, across = offsets[..., axis], offsets[..., 1 - axis]
        to_side = (0.5 - np.maximum(along, along / 2 + across * SPACING)) * self.pitch
        width = RULE_WIDTH * self.pitch
        cover = (max(width, 1) / 2 + 0.5 - to_side).clip(0, 1) * min(width, 1)
        strip = (255 * cover).astype(np.uint8)[:, np.arange(self.size[axis]) % self.pitch]
        inside = self.inks(np.zeros(lattice.shape, np.uint8), (0, 0, *self.size)) != PAPER
        rules: Array[np.uint8] = (strip.T if axis else strip) * inside
        return rules

    def _points(self, across: slice) -> Array[np.float64]:
        """Return the middles of some pixels of the strip, in the lattice's units."""
        pixels = np.stack(np.meshgrid(range(self.pitch), range(across.start, across.stop)), axis=-1)
        middles = np.add(pixels[..., ::-1] if self.lattice.axis else pixels, 0.5 - self.margin)
        points: Array[np.float64] = middles / self.pitch
        return points
