"""Measuring and reshaping sets of pixels, with OpenCV."""

from typing import Any, NamedTuple, cast

import cv2
import numpy as np

from clew.cells import Array, Cell
from clew.formats.guess.picture.waiting import waited
from clew.formats.masks import Box, Mask

type Bytes = Array[np.uint8]

# Lines across a picture, or pixels in them, that are enough to measure its widths.
SAMPLE_LINES = 40
SAMPLE_PIXELS = 40_000


class Pieces(NamedTuple):
    """Connected components. Each array's place 0 stands for the rest of the picture."""

    labels: Array[np.int32]
    areas: Array[np.int32]
    boxes: Array[np.int32]
    """Left, top, width and height."""

    @property
    def lengths(self) -> Array[np.int32]:
        """The longer side of each box."""
        return np.maximum(self.boxes[:, 2], self.boxes[:, 3])

    def box(self, label: int) -> Box:
        left, top, width, height = self.boxes[label].tolist()
        return slice(top, top + height), slice(left, left + width)

    def mask(self, label: int) -> Mask:
        """Return one piece, within its box."""
        return np.equal(self.labels[self.box(label)], label)

    def where(self, chosen: Mask) -> Mask:
        """Return the pixels of the pieces that are chosen."""
        return waited(chosen.take, self.labels)


class Widths(NamedTuple):
    """How wide the walls and the corridors usually are."""

    wall: float
    corridor: float

    @property
    def pitch(self) -> float:
        return self.wall + self.corridor


def pieces(mask: Mask, *, corners: bool = False) -> Pieces:
    """Return the connected components. `corners` joins pixels that touch only diagonally."""
    _, labels, stats, _ = waited(
        cv2.connectedComponentsWithStats, mask.view(np.uint8), connectivity=8 if corners else 4
    )
    stats[0] = 0
    return Pieces(cast("Array[np.int32]", labels), *cast("Any", (stats[:, 4], stats[:, :4])))


def dilated[T: (np.bool, np.uint8)](pixels: Array[T], radius: float) -> Array[T]:
    """Return the greatest value in the square round each pixel."""
    return morphed(pixels, cv2.MORPH_DILATE, _square(radius))


def eroded[T: (np.bool, np.uint8)](pixels: Array[T], radius: float) -> Array[T]:
    """Return the least value in the square round each pixel."""
    return morphed(pixels, cv2.MORPH_ERODE, _square(radius))


def closed[T: (np.bool, np.uint8)](pixels: Array[T], radius: float) -> Array[T]:
    """Fill whatever is low and too narrow for the square."""
    return morphed(pixels, cv2.MORPH_CLOSE, _square(radius))


def opened[T: (np.bool, np.uint8)](pixels: Array[T], radius: float) -> Array[T]:
    """Remove whatever is high and too narrow for the square."""
    return morphed(pixels, cv2.MORPH_OPEN, _square(radius))


def morphed[T: (np.bool, np.uint8)](pixels: Array[T], operation: int, kernel: Bytes) -> Array[T]:
    result = waited(cv2.morphologyEx, pixels.view(np.uint8), operation, kernel)
    return result.view(pixels.dtype)


def _square(radius: float) -> Bytes:
    return np.ones((2 * int(radius) + 1,) * 2, np.uint8)


def grown(mask: Mask, room: Mask, steps: int) -> Mask:
    """Return the pixels, and those that so many steps through `room` lead to."""
    cross = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], np.uint8)
    room = room | mask
    for _ in range(steps):
        mask = morphed(mask, cv2.MORPH_DILATE, cross) & room
    return mask


def distance_to(mask: Mask) -> Array[np.float32]:
    """Return how far each pixel is from the nearest set one, to within a fiftieth."""
    distances = waited(cv2.distanceTransform, (~mask).view(np.uint8), cv2.DIST_L2, 5)
    return cast("Array[np.float32]", distances)


def shrunk(pixels: Bytes, factor: int) -> Bytes:
    """Return the mean of each square of pixels. Those at the far edges are filled out."""
    if factor == 1:
        return pixels
    rows, columns = (-(-side // factor) for side in pixels.shape[:2])
    below, beside = rows * factor - pixels.shape[0], columns * factor - pixels.shape[1]
    whole = waited(cv2.copyMakeBorder, pixels, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    return cast("Bytes", waited(cv2.resize, whole, (columns, rows), interpolation=cv2.INTER_AREA))


def pooled(mask: Mask, factor: int) -> Mask:
    """Return whether each square of pixels has any that is set."""
    if factor == 1:
        return mask
    kernel = np.ones((factor, factor), np.uint8)
    wide = waited(cv2.dilate, mask.view(np.uint8), kernel, anchor=(0, 0))
    return wide[::factor, ::factor].astype(bool)


def enlarged(mask: Mask, factor: int, shape: tuple[int, ...]) -> Mask:
    """Undo the shrinking of a picture of this shape."""
    if factor == 1:
        return mask
    rows, columns = (side * factor for side in mask.shape)
    whole = waited(
        cv2.resize, mask.view(np.uint8), (columns, rows), interpolation=cv2.INTER_NEAREST
    )
    return whole[: shape[0], : shape[1]].view(bool)


def cells_of(mask: Mask) -> Array[np.intp]:
    """Return the set pixels as n×2, several times sooner than `argwhere` does."""
    return np.column_stack(np.divmod(np.flatnonzero(mask), mask.shape[1]))


def middle(cells: Array[np.intp]) -> Cell:
    """Return the one of the cells that is nearest to their mean."""
    row, column = cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
    return row, column


def around(cell: Cell, radius: float) -> Box:
    """Return the square round a cell, as far as a picture has it."""
    return widened((slice(cell[0], cell[0] + 1), slice(cell[1], cell[1] + 1)), int(radius))


def widened(box: Box, by: int) -> Box:
    """Return the box with more pixels on each side, as far as a picture has them."""
    rows, columns = (slice(max(span.start - by, 0), span.stop + by) for span in box)
    return rows, columns


def moved(box: Box, outer: Box) -> Box:
    """Return where a box that was measured within another lies in the picture."""
    rows, columns = (
        slice(span.start + base.start, span.stop + base.start)
        for span, base in zip(box, outer, strict=True)
    )
    return rows, columns


def corner(box: Box) -> Array[np.intp]:
    """Return the top left cell."""
    return np.array([box[0].start, box[1].start])


def border[T: np.generic](pixels: Array[T]) -> Array[T]:
    """Return the four outer rows and columns, clockwise from the top left."""
    return np.concatenate([pixels[0], pixels[:, -1], pixels[-1, ::-1], pixels[::-1, 0]])


def share(mask: Mask) -> float:
    """Return the part of the pixels that are set."""
    return int(np.count_nonzero(mask)) / max(mask.size, 1)


def edge_length(mask: Mask) -> int:
    """Return the number of places where a set pixel is next to a clear one, from a sample."""
    every = len(mask) // 500 | 1
    across, down = mask[::every, 1:] != mask[::every, :-1], mask[1::every] != mask[:-1:every]
    return every * int(np.count_nonzero(across) + np.count_nonzero(down))


def runs(mask: Mask) -> tuple[Array[np.intp], Array[np.intp]]:
    """Return the lengths of the runs of set pixels, and of clear ones, on some lines across.

    Runs that reach the edge of the picture are left out.
    """
    lengths, tones = [], []
    for view in mask, mask.T:
        count = max(min(SAMPLE_LINES, SAMPLE_PIXELS // max(view.shape[1], 1)), SAMPLE_LINES // 4)
        lines = view[:: len(view) // count | 1]
        line, place = np.nonzero(lines[:, 1:] != lines[:, :-1])
        whole = line[1:] == line[:-1]
        lengths.append(np.diff(place)[whole])
        tones.append(lines[line, place][1:][whole])
    length, is_set = np.concatenate(lengths), np.concatenate(tones)
    return length[is_set], length[~is_set]


def widths(walls: Mask) -> Widths:
    """Measure walls and corridors by the shorter runs, which cross them rather than follow them."""
    across = runs(np.pad(walls, 1) if walls.size < 1e6 else walls)
    return Widths(*(_usual(run) if len(run) else min(walls.shape) / 4 for run in across))


def _usual(lengths: Array[np.intp]) -> float:
    lengths = np.sort(lengths)
    # Flecks and pinholes are many, but hold few of the pixels.
    pixels = lengths.cumsum()
    lengths = lengths[5 * lengths >= lengths[pixels.searchsorted(pixels[-1] / 8)]]
    return float(lengths[len(lengths) // 3])
