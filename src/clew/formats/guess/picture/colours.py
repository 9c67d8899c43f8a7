"""The colours that lie on a picture, besides its two tones."""

from typing import NamedTuple

import numpy as np

from clew._kernels.io.pixels import stray
from clew.cells import Cell
from clew.formats.guess.picture.morphology import Bytes, dilated, eroded, moved, pieces, share
from clew.formats.guess.picture.pixels import lightness
from clew.formats.guess.picture.tones import VIVID, Tones
from clew.formats.masks import Box, Mask, bounds

# The hues that `stray` tells apart, and what it adds to those of a bold colour.
HUES = {1: "red", 2: "green", 3: "blue", 4: "coloured"}
BOLD = 8
ROLE_OF = {"green": "start", "blue": "start", "red": "goal"}
# How far smoothing and JPEG smear a colour, in pixels.
FRINGE = 2
# More patches of a hue than this are a pattern, not marks.
MOST_MARKS = 12
# A mark is no longer than this part of the picture or, if it is solid, than the second.
SMALL, LARGE = 0.1, 0.4
# This part of a solid mark's box is filled, and this part of a thin one is bold.
FILLED = 0.22


class Patch(NamedTuple):
    """Pixels of one hue. A mark is a compact patch, and any other is a stroke."""

    hue: str
    box: Box
    mask: Mask
    """The patch's own pixels within the box."""
    mark: bool

    @property
    def middle(self) -> Cell:
        rows, columns = self.box
        return (rows.start + rows.stop) // 2, (columns.start + columns.stop) // 2

    @property
    def large(self) -> bool:
        """Whether it is a mark that is more than fringe."""
        return self.mark and min(self.mask.shape) > 2 * FRINGE

    def within(self, box: Box, shape: tuple[int, ...]) -> Mask:
        """Return the patch's pixels within a larger box of a picture of this shape."""
        mask = np.zeros(np.broadcast_to(0, shape)[box].shape, bool)
        top, left = self.box[0].start - box[0].start, self.box[1].start - box[1].start
        mask[top:, left:][: len(self.mask), : self.mask.shape[1]] = self.mask
        return mask


class Colours(NamedTuple):
    """A picture taken apart."""

    pixels: Bytes
    grey: Bytes
    tones: Tones
    patches: list[Patch]


def separate(pixels: Bytes, tones: Tones) -> Colours:
    """Return the parts of a grey or RGB picture."""
    patches: list[Patch] = []
    if pixels.ndim == 3:
        tinted = bool(np.ptp(tones.tints[1] - tones.tints[0]) > VIVID)
        hues = np.zeros(pixels.shape[:2], np.uint8)
        for hue, box in stray(np.ascontiguousarray(pixels), tones.tints, VIVID, hues):
            patches += _patches(hue, box, hues[box], pixels, tinted)
    return Colours(pixels, lightness(pixels), tones, patches)


def _patches(hue: int, box: Box, hues: Bytes, pixels: Bytes, tinted: bool) -> list[Patch]:
    """Return the pixels of one hue as marks, or else as one stroke. A short word is one mark."""
    mask, bold, across = hues % BOLD == hue, hues >= BOLD, max(pixels.shape[:2])

    def compact(part: Mask) -> bool:
        short, long = sorted(part.shape)
        solid = long <= min(LARGE * across, 4 * short) and share(part) > FILLED
        return long <= SMALL * across or solid

    def painted(part: Mask, within: Box) -> bool:
        """JPEG leaves thin flecks of colour. They are dull, unless the two tones are tinted."""
        if np.count_nonzero(eroded(np.pad(part, 1), FRINGE)) > np.count_nonzero(part) / 8:
            return True
        flecked = tinted and np.ptp(pixels[box][within][part], axis=0).any()
        return share(bold[within][part]) > FILLED and not (flecked and np.count_nonzero(part) < 12)

    whole = np.s_[0:, 0:]
    if compact(mask) and mask.all():
        return [Patch(HUES[hue], box, mask, True)] if painted(mask, whole) else []
    groups = pieces(dilated(mask, across // 200), corners=True)
    parts = []
    for label in (np.argsort(-groups.areas[1:], kind="stable")[:100] + 1).tolist():
        loose = groups.mask(label) & mask[groups.box(label)]
        tight = bounds(loose)
        if painted(loose[tight], within := moved(tight, groups.box(label))):
            parts.append((loose[tight], within))
    if len(parts) > MOST_MARKS or not all(compact(part) for part, _ in parts):
        return [Patch(HUES[hue], box, mask, False)]
    return [Patch(HUES[hue], moved(within, box), part, True) for part, within in parts]
