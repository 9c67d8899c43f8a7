"""Which pixels are walls at each threshold, once it is settled whether walls are dark or light."""

from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np

from clew.formats.guess.picture.colours import FRINGE, Colours, Patch
from clew.formats.guess.picture.erasing import LINE, is_wall, rub_out
from clew.formats.guess.picture.morphology import (
    Bytes,
    closed,
    dilated,
    opened,
    share,
    widened,
    widths,
)
from clew.formats.guess.picture.tones import EDGE, SAME_TONE, find_tones
from clew.formats.masks import Mask

# The thresholds that are tried, as parts of the way from the floor's tone to the wall's.
LEVELS = 0.07, 0.11, 0.17, 0.26, 0.38, 0.52, 0.68
# What is wall at this level is surely no noise.
BOLD = 0.52
# Below this level only a line is a wall. A broad patch is a shadow or a tint.
SOLID = 0.38
# A line's blurred edge is floor where it has less than this part of the line's depth.
HALO = 0.4


class Ink:
    """A picture with its walls dark, and its marks and drawn routes rubbed out."""

    def __init__(self, grey: Bytes, ink: int, paper: int, erased: int = 0) -> None:
        self.grey, self.ink, self.paper = grey, ink, paper
        self.erased = erased
        """Lines narrower than this have been erased."""

    @cached_property
    def crisp(self) -> Mask | None:
        """The walls, if no pixel is in doubt."""
        if self.ink == self.paper:
            return self.grey < 128
        slack = int(SAME_TONE * (self.paper - self.ink))
        walls = self.grey <= self.ink + slack
        floor = np.count_nonzero(self.grey >= self.paper - slack)
        return walls if np.count_nonzero(walls) + floor == walls.size else None

    @cached_property
    def thickness(self) -> float:
        """The usual width of the boldest walls."""
        return widths(self.solid(BOLD)).wall

    @cached_property
    def _lines(self) -> Bytes:
        """How much darker each pixel is than both sides of the line that it lies in."""
        depth = closed(self.grey, self.thickness + 1) - self.grey
        blur = 1 + (self.thickness > 3)
        cores = depth * (depth >= cv2.convertScaleAbs(dilated(depth, blur), alpha=HALO))
        # A faint line is whole right up to the bolder one that it joins.
        return np.maximum(np.minimum(closed(cores, blur), depth), closed(self.grey, 1) - self.grey)

    def solid(self, level: float) -> Mask:
        return self.grey < int(self.paper - level * (self.paper - self.ink))

    def walls(self, level: float) -> Mask:
        """Return the walls at a threshold."""
        return self.solid(max(level, SOLID)) | (self._lines > int(level * (self.paper - self.ink)))

    def without_hairlines(self) -> Iterator[Ink]:
        """Yield the picture without lines much thinner than its walls, such as graph paper's."""
        bold = self.solid(BOLD)
        radii = [radius for radius in (1, 2) if share(opened(bold, radius)) > share(bold) / 10]
        if 2 in radii and (widest := round(widths(opened(bold, 2)).wall / 4)) > 2:
            radii.append(widest)
        for radius in radii:
            grey = closed(self.grey, radius)
            tones = find_tones(grey)
            # What is left of the hairlines may still have most of the edges.
            broad = grey[opened(bold, radius + 1)]
            ink = min(tones.dark, int(np.median(broad))) if broad.size else tones.dark
            yield Ink(grey, ink, max(tones.light, self.paper), 2 * radius + 1)


def find_ink(colours: Colours, *, light: bool) -> tuple[Ink, list[Patch]]:
    """Return the walls' ink, and the patches of colour that were taken for floor."""
    grey = ~colours.grey if light else np.array(colours.grey, copy=bool(colours.patches))
    dark, pale = colours.tones[:2]
    ink = Ink(grey, *((255 - pale, 255 - dark) if light else (dark, pale)))
    floor = []
    corridor = widths(ink.solid(BOLD)).corridor if colours.patches else 0
    for patch in colours.patches if dark < pale else []:
        # A camera or a scanner leaves fringes of colour along the walls themselves.
        thin = min(patch.mask.shape) <= min(FRINGE, corridor / 8)
        if thin and (grey[widened(patch.box, 1)] <= ink.ink + EDGE).any():
            continue
        if patch.mark or not is_wall(patch, ink.solid(LINE)):
            rub_out(patch, colours, grey, light=light, ink=ink.ink, paper=ink.paper)
            floor.append(patch)
    return ink, floor
