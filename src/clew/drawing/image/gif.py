"""A search as an animated GIF: the maze, the stack or queue beside it, and what is happening."""

from math import ceil
from types import SimpleNamespace
from typing import BinaryIO, cast

import numpy as np
from PIL import Image, ImageDraw

from clew.drawing.image import pixels
from clew.drawing.image.honeycomb import LEAST_PITCH
from clew.drawing.image.png import key_image, still
from clew.drawing.image.raster import Raster, font
from clew.drawing.scene import Scene
from clew.drawing.scene.key import moving_key
from clew.drawing.scene.lattice import Lattice
from clew.drawing.scene.narration import listing, progress, sentence
from clew.drawing.scene.palette import HEAT, PAPER, VISITED, WAITING, WALL, hex_of, palette, rgb
from clew.drawing.scene.playback import Playback
from clew.errors import ClewError

FRAMES_A_SECOND = 10
# Pixels: the usual and the greatest side of the maze, the margin, the list and each of its lines.
SIDE, LARGEST, MARGIN, PANEL, LINE = 480, 1024, 24, 130, 24
# The colours for soft edges and for an original picture. More would make the file larger.
BLENDS = 64
# A blend this near to an ink, in every channel, would be taken for it.
NEAR_AN_INK = 6
# A square of so many pixels shows which colours a picture has.
SAMPLE_SIDE = 512
# The format's limit, in pixels.
LONGEST_SIDE = 65_535
# The last frame stays long enough to read.
LAST_SECONDS = 3
# Pixels: the least width, which holds a sentence, and the least lines of the list.
LEAST_WIDTH, LEAST_LINES = 520, 7
# Pixels under the maze at which the step, the sentence and the key begin, and the page ends.
STEP_AT, SENTENCE_AT, KEY_AT, FOOT = 12, 31, 54, 92
# Sizes of letters, and the space beside a number or a line of the list.
TINY, SMALL, HEADING, SENTENCE, GAP, INDENT = 11, 13, 16, 17, 5, 8
# With fewer pixels between them, the numbers of the columns would run together.
NUMBERED_PITCH = 18
FAINT = "#6b7280"
# Below the top of the list, entries have a paler form of their cell's colour.
PALE = {WAITING: "#fdf3cd", VISITED: "#e0f1fb"}


def write(stream: BinaryIO, scene: Scene) -> None:
    """Write a search as an animation, and anything else as one frame."""
    playback = scene.playback
    if playback is None:
        image = still(scene)
        if max(image.size) > LONGEST_SIDE:
            raise ClewError("a GIF is at most 65,535 pixels across. Save this maze as .png.")
        if image.mode == "RGB" and image.width * image.height > pixels.PIXEL_BAND:
            image = _indexed(image)
        # Given a real file, Pillow encodes it all in one call, and Ctrl-C has to wait.
        image.save(cast(BinaryIO, SimpleNamespace(write=stream.write)), "GIF", optimize=False)
        return
    film = _Film(scene, playback)
    moments, seconds = playback.schedule(FRAMES_A_SECOND)
    colours = _colours(film.frame(max(playback.end - 1, 0)))
    first, *rest = (
        film.frame(moment).quantize(palette=colours, dither=Image.Dither.NONE) for moment in moments
    )
    # The format counts in hundredths of a second.
    durations = [10 * round(100 * duration) for duration in [*seconds[:-1], LAST_SECONDS]]
    first.save(stream, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _indexed(image: Image.Image) -> Image.Image:
    """Return a large picture in 256 colours, chosen from a sample of it."""
    size = min(image.width, SAMPLE_SIDE), min(image.height, SAMPLE_SIDE)
    colours = image.resize(size, Image.Resampling.NEAREST).quantize()
    indexed = pixels.assembled(
        "P",
        image.size,
        lambda box: image.crop(box).quantize(palette=colours, dither=Image.Dither.NONE),
    )
    indexed.putpalette(colours.getpalette() or [])
    return indexed


def _colours(frame: Image.Image) -> Image.Image:
    """Return one palette for all the frames, so that each holds only what has changed."""
    inks = np.vstack([palette()[:HEAT], *map(rgb, PALE.values())])
    blends = np.reshape(frame.quantize(BLENDS).getpalette() or [], (-1, 3))
    distinct = np.abs(blends[:, None] - inks).max(axis=2).min(axis=1) > NEAR_AN_INK
    colours = Image.new("P", (1, 1))
    colours.putpalette(np.vstack([inks, blends[distinct]]).astype(np.uint8).tobytes())
    return colours


class _Film:
    def __init__(self, scene: Scene, playback: Playback) -> None:
        self.playback = playback
        lattice = scene.lattice
        longest = max(lattice.width, lattice.height)
        shrink = ceil(longest * (LEAST_PITCH if lattice.hexagonal else 1) / LARGEST)
        if scene.maze.passages is not None and 2 * longest > LARGEST:
            shrink = max(shrink, 2)
        self.raster = Raster(scene, SIDE, shrink)
        width, height = self.raster.size
        self.left, self.bottom = 2 * MARGIN + width, MARGIN + max(height, LEAST_LINES * LINE)
        legend = key_image(moving_key(scene), SMALL)
        size = (
            max(self.left + PANEL + MARGIN, LEAST_WIDTH, legend.width + MARGIN),
            self.bottom + FOOT,
        )
        self.page = Image.new("RGB", size, hex_of(PAPER))
        self.page.paste(legend, (MARGIN - SMALL, self.bottom + KEY_AT))
        if self.raster.scale >= NUMBERED_PITCH:
            self._number(lattice)

    def frame(self, moment: int) -> Image.Image:
        playback = self.playback
        page = self.page.copy()
        page.paste(self.raster.image(moment), (MARGIN, MARGIN))
        pen = ImageDraw.Draw(page)
        heading, lines = listing(playback, moment, (self.bottom - MARGIN) // LINE - 1)
        pen.text((self.left, MARGIN), heading, hex_of(WALL), font(HEADING))
        for place, line in enumerate(lines):
            top = MARGIN + LINE * (place + 1)
            box = self.left, top + 2, self.left + PANEL, top + LINE - 1
            ink = VISITED if line.stale else WAITING
            pen.rectangle(box, PALE[ink] if place else hex_of(ink))
            pen.text(
                (self.left + INDENT, top + LINE // 2 + 1),
                line.text,
                hex_of(WALL),
                font(SMALL),
                "lm",
            )
        pen.text((MARGIN, self.bottom + STEP_AT), progress(playback, moment), FAINT, font(SMALL))
        said = sentence(playback, moment)
        size = int(SENTENCE * min((page.width - 2 * MARGIN) / font(SENTENCE).getlength(said), 1))
        pen.text((MARGIN, self.bottom + SENTENCE_AT), said, hex_of(WALL), font(size))
        return page

    def _number(self, lattice: Lattice) -> None:
        """Number the rows and columns, so that the cells in the list can be found."""
        pen = ImageDraw.Draw(self.page)
        rows, columns = lattice.shape
        for row in range(rows):
            _, y = MARGIN + self.raster.xy(lattice.centres(np.array([row, 0])))
            pen.text((MARGIN - GAP, y), str(row), FAINT, font(TINY), "rm")
        for column in range(columns):
            x, _ = MARGIN + self.raster.xy(lattice.centres(np.array([0, column])))
            pen.text((x, MARGIN - GAP), str(column), FAINT, font(TINY), "ms")
