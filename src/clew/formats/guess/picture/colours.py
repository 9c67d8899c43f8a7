"""The two tones that a picture is drawn in, and the other colours that lie on it."""

from typing import NamedTuple

import numpy as np

from clew._kernels.io.pixels import lightness, stray
from clew.cells import Array
from clew.formats.masks import (
    Box,
    Mask,
    labelled,
    largest,
    moved,
    share,
    spread,
)

# The hues that `stray` tells apart.
HUES = {1: "red", 2: "green", 3: "blue", 4: "other"}
BOLD = 8
# A colour is this far from grey, and from every blend of the two tones.
VIVID = 40
# How far smoothing and JPEG smear a colour, in pixels.
FRINGE = 2
SAMPLE = 20_000
# More patches of a hue than this are a pattern, not marks.
MOST_MARKS = 12


class Patch(NamedTuple):
    """Pixels of one hue. A mark is a compact patch, and any other is a stroke."""

    hue: str
    box: Box
    mask: Mask
    """The patch's own pixels within the box."""
    mark: bool

    def within(self, box: Box, shape: tuple[int, ...]) -> Mask:
        """Return the patch's pixels within a larger box of a picture of this shape."""
        mask = np.zeros(np.broadcast_to(0, shape)[box].shape, bool)
        top, left = self.box[0].start - box[0].start, self.box[1].start - box[1].start
        mask[top:, left:][: len(self.mask), : self.mask.shape[1]] = self.mask
        return mask


class Colours(NamedTuple):
    """A picture taken apart."""

    pixels: Array[np.uint8]
    grey: Array[np.uint8]
    dark: int
    light: int
    tints: Array[np.float64]
    """The red, green and blue of the dark tone and of the light one."""
    patches: list[Patch]

    def large_marks(self) -> list[Patch]:
        """Return the marks that are more than fringe."""
        return [mark for mark in self.patches if mark.mark and min(mark.mask.shape) > 2 * FRINGE]


def separate(pixels: Array[np.uint8]) -> Colours:
    """Return the parts of a grey or RGB picture."""
    grey = pixels if pixels.ndim == 2 else lightness(pixels)
    ends = _sharpest_edges(grey)
    dark, light = (int(np.median(grey[end])) for end in ends)
    tones = np.array([np.median(pixels[end], axis=0) for end in ends])
    patches: list[Patch] = []
    if pixels.ndim == 3:
        tinted = bool(np.ptp(tones[1] - tones[0]) > VIVID)
        hues = np.zeros(grey.shape, np.uint8)
        for hue, box in stray(pixels, tones, VIVID, hues):
            patches += _patches(hue, box, hues[box], pixels, tinted)
    return Colours(pixels, grey, dark, light, tones, patches)


def _sharpest_edges(grey: Array[np.uint8]) -> list[tuple[Array[np.intp], ...]]:
    """Return pixels on the dark side of the edges, and pixels on the light side.

    Most edges part a wall from the floor, however large the margin or the marks are.
    """
    rows, columns = grey.shape
    pairs = []
    for count, along, length, across in (rows, columns, columns, 1), (columns, 1, rows, columns):
        lines = np.linspace(0, count - 1, min(count, SAMPLE // length + 8)).astype(np.intp)
        places = lines[:, None] * along + np.arange(length) * across
        pairs += [[places[:, gap:].ravel(), places[:, :-gap].ravel()] for gap in (1, 3)]
    one, other = np.concatenate(pairs, axis=1)
    rise = grey.take(one).astype(np.int16) - grey.take(other)
    height = np.abs(rise)
    if (clear := height[height > 20]).size:
        sharp = np.flatnonzero(height >= np.percentile(clear, 90) / 2)
        one, other, rising = one[sharp], other[sharp], rise[sharp] > 0
        ends = np.where(rising, other, one), np.where(rising, one, other)
    else:
        ends = np.array([grey.argmin()]), np.array([grey.argmax()])
    return [np.unravel_index(end, grey.shape) for end in ends]


def _patches(
    hue: int, box: Box, hues: Array[np.uint8], pixels: Array[np.uint8], tinted: bool
) -> list[Patch]:
    """Return the pixels of one hue as marks, or else as one stroke. A short word is one mark."""
    mask, bold, across = hues % BOLD == hue, hues >= BOLD, max(pixels.shape[:2])

    def compact(part: Mask) -> bool:
        short, long = sorted(part.shape)
        return long <= across / 10 or (long <= min(across / 2.5, 4 * short) and share(part) > 0.25)

    def painted(part: Mask, within: Box) -> bool:
        """JPEG leaves thin flecks of colour. They are dull, unless the two tones are tinted."""
        if np.count_nonzero(~spread(~np.pad(part, 1), FRINGE)) > np.count_nonzero(part) / 8:
            return True
        flecked = tinted and np.ptp(pixels[box][within][part], axis=0).any()
        return share(bold[within][part]) > 0.2 and not (flecked and np.count_nonzero(part) < 12)

    whole = np.s_[0:, 0:]
    if compact(mask) and (mask.all() or max(mask.shape) <= across / 10):
        return [Patch(HUES[hue], box, mask, True)] if painted(mask, whole) else []
    labels = labelled(spread(mask, across // 200), corners=True)
    labels[~mask] = 0
    boxes = largest(labels, np.bincount(labels[mask]), 100)
    parts = [(labels[within] == label, within) for label, within in boxes]
    parts = [(part, within) for part, within in parts if painted(part, within)]
    if len(parts) > MOST_MARKS or not all(compact(part) for part, _ in parts):
        return [Patch(HUES[hue], box, mask, False)]
    return [Patch(HUES[hue], moved(within, box), part, True) for part, within in parts]
