"""The ways to look at a picture: as it is, or as a photograph of a sheet with a maze on it."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from clew.cells import Cell, Shape
from clew.formats.guess.picture.enclosure import is_photographed_maze
from clew.formats.guess.picture.finding import find_outline
from clew.formats.guess.picture.lighting import WIDEST_WALL, evened, has_light_lines
from clew.formats.guess.picture.morphology import (
    Bytes,
    Widths,
    enlarged,
    pieces,
    shrunk,
    widened,
    widths,
)
from clew.formats.guess.picture.outline import Outline
from clew.formats.guess.picture.pixels import lightness
from clew.formats.guess.picture.straying import NEARBY
from clew.formats.guess.picture.tones import Tones, find_tones
from clew.formats.guess.picture.walls import Ink
from clew.formats.masks import Box, Mask

# A picture is shrunk for reading towards this many pixels across...
ACROSS = 800
# ...but its corridors are left at least so many pixels wide.
CORRIDOR = 8
# A photograph is searched for its maze at these parts of its darkest line's depth.
SEARCH = 0.2, 0.4, 0.62
# The part of the maze's size that is kept round it.
MARGIN = 0.2
# A drawing is left whole up to the first size, and a photograph is searched at the second.
LARGEST_WHOLE, SEARCHED = 2000, 1280


class View(NamedTuple):
    """Part of a picture, made ready for reading."""

    pixels: Bytes
    tones: Tones
    box: Box
    factor: int
    """How many of the original's pixels go to one of these, each way."""
    light: bool | None = None
    """For a photograph, whether its walls were taken to be light."""
    off: Mask | None = None
    """For a photograph, what is off the sheet."""

    @property
    def photo(self) -> bool:
        return self.off is not None

    def cuts(self, box: Box, shape: tuple[int, ...]) -> bool:
        """Say whether a box in the view reaches an edge where a picture of this shape goes on."""
        return any(
            (span.start == 0 and own.start > 0) or (span.stop >= side and own.stop < whole)
            for span, own, side, whole in zip(box, self.box, self.pixels.shape, shape, strict=False)
        )

    def inward(self, cell: Cell) -> Cell:
        """Return where a cell of the original is in the view."""
        rows, columns = self.box
        return (cell[0] - rows.start) // self.factor, (cell[1] - columns.start) // self.factor

    def outward(self, cell: Cell) -> Cell:
        """Return where a cell of the view is in the original."""
        row, column = (
            min(span.start + place * self.factor + self.factor // 2, span.stop - 1)
            for place, span in zip(cell, self.box, strict=True)
        )
        return row, column

    def restored(self, walls: Mask, shape: Shape) -> Mask:
        """Return walls in the original's pixels. All that is out of view is wall."""
        if walls.shape == shape:
            return walls
        whole = np.ones(shape, bool)
        whole[self.box] = enlarged(walls, self.factor, whole[self.box].shape)
        return whole


def as_drawn(pixels: Bytes, tones: Tones) -> View:
    """Return the whole picture, shrunk only if it is large, soft and coarse."""
    factor = 1
    if not tones.crisp and max(pixels.shape) >= LARGEST_WHOLE:
        size = widths(lightness(pixels) < (tones.dark + tones.light) / 2)
        factor = _factor(pixels, Widths(*sorted(size)))
    small = shrunk(pixels, factor)
    return View(small, tones if factor == 1 else find_tones(small), _whole(pixels), factor)


def photographed(pixels: Bytes, ends: Sequence[Cell], light: bool | None) -> Iterator[View]:
    """Yield the maze's part of a photograph, if it can be found, and then all of it."""
    factor = -(-max(pixels.shape) // SEARCHED)
    small = shrunk(pixels, factor)
    may_be_light = light is None and has_light_lines(lightness(small))
    for tone in [True] * may_be_light + [bool(light)]:
        view = _evened(small, _whole(pixels), factor, tone)
        if outline := _search(view, [view.inward(end) for end in ends]):
            yield _cropped(pixels, view, outline, ends)
            break
    yield view


def _whole(pixels: Bytes) -> Box:
    return slice(0, pixels.shape[0]), slice(0, pixels.shape[1])


def _factor(pixels: Bytes, size: Widths) -> int:
    wanted = round(max(pixels.shape) / ACROSS)
    # Halving a very large picture harms no corridor of that width.
    least = 2 if wanted > 3 and size.corridor >= CORRIDOR <= 2 * size.wall else 1
    return max(int(min(wanted, size.corridor / CORRIDOR, size.wall)), least)


def _evened(pixels: Bytes, box: Box, factor: int, light: bool, widest: float = 0) -> View:
    even, off = evened(pixels, widest or max(pixels.shape) * WIDEST_WALL, light=light)
    # A halftone's sharpest edges are within its walls, but most of a sheet is paper.
    tones, paper = find_tones(even), int(np.median(lightness(even[::3, ::3].copy())))
    tones = tones._replace(dark=min(tones.dark, paper), light=max(tones.light, paper))
    return View(even, tones, box, factor, light, off)


def _search(view: View, ends: Sequence[Cell]) -> Outline | None:
    """Return the outline with the most walls, of those that hold corridors and not a mesh."""
    grey = lightness(view.pixels)
    grey = ~grey if view.light else grey
    ink, found = Ink(grey, *find_tones(grey)[:2]), []
    for variant, level in ((v, x) for v in chain([ink], ink.without_hairlines()) for x in SEARCH):
        outline = find_outline(walls := variant.solid(level), ends)
        if outline is None or not is_photographed_maze(outline, light=bool(view.light)):
            continue
        floor = pieces(~(walls | outline.outside)[outline.box]).areas
        if 2 * floor.max() > floor.sum() and all(outline.reaches(end, NEARBY) for end in ends):
            if outline.plain and outline.winding:
                return outline
            found.append(outline)
    return max(found, key=lambda outline: (outline.plain, outline.edges), default=None)


def _cropped(pixels: Bytes, view: View, outline: Outline, ends: Sequence[Cell]) -> View:
    size = Widths(*(view.factor * width for width in outline.widths))
    rows, columns = outline.box
    far = view.outward((rows.stop - 1, columns.stop - 1))
    cells = np.array([view.outward((rows.start, columns.start)), far, *ends])
    (top, left), (bottom, right) = cells.min(axis=0).tolist(), cells.max(axis=0).tolist()
    margin = max(MARGIN * max(bottom - top, right - left), 2 * size.pitch)
    rows, columns = widened((slice(top, bottom), slice(left, right)), int(margin))
    box = slice(*rows.indices(len(pixels))[:2]), slice(*columns.indices(pixels.shape[1])[:2])
    factor = _factor(pixels[box], size)
    # A mark can be as wide as a corridor, and where walls cross they are wider than elsewhere.
    widest = max(4 * size.wall, size.pitch) / factor
    return _evened(shrunk(pixels[box], factor), box, factor, bool(view.light), widest)
