"""A search as an animated GIF: the maze, the stack or queue beside it, and what is happening."""

from math import ceil
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageDraw

from clew.drawing.image.png import Raster, font, key_image, still
from clew.drawing.scene import Scene
from clew.drawing.scene.key import moving_key
from clew.drawing.scene.narration import listing, progress, sentence
from clew.drawing.scene.palette import HEAT, PAPER, VISITED, WAITING, WALL, hex_of, palette, rgb
from clew.drawing.scene.playback import Playback
from clew.errors import ClewError

FRAMES_A_SECOND = 10
# Pixels: the usual and the greatest side of the maze, the margin, the list and each of its lines.
SIDE, LARGEST, MARGIN, PANEL, LINE = 480, 1024, 24, 130, 24
# The colours for soft edges and for an original picture. More would make the file larger.
BLENDS = 64
FAINT = "#6b7280"
# Below the top of the list, entries have a paler form of their cell's colour.
PALE = {WAITING: "#fdf3cd", VISITED: "#e0f1fb"}


def write(stream: BinaryIO, scene: Scene) -> None:
    """Write a search as an animation, and anything else as one frame."""
    playback = scene.playback
    if playback is None:
        image = still(scene)
        if max(image.size) >= 2**16:
            raise ClewError("a GIF is at most 65,535 pixels across. Save this maze as .png.")
        image.save(stream, "GIF")
        return
    film = _Film(scene, playback)
    moments, seconds = playback.schedule(FRAMES_A_SECOND)
    colours = _colours(film.frame(max(playback.end - 1, 0)))
    first, *rest = (
        film.frame(moment).quantize(palette=colours, dither=Image.Dither.NONE) for moment in moments
    )
    durations = [10 * round(100 * duration) for duration in [*seconds[:-1], 3]]
    first.save(stream, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _colours(frame: Image.Image) -> Image.Image:
    """Return one palette for all the frames, so that each holds only what has changed."""
    inks = np.vstack([palette()[:HEAT], *map(rgb, PALE.values())])
    blends = np.reshape(frame.quantize(BLENDS).getpalette() or [], (-1, 3))
    # A blend that is nearly an ink would be taken for it.
    distinct = np.abs(blends[:, None] - inks).max(axis=2).min(axis=1) > 6
    colours = Image.new("P", (1, 1))
    colours.putpalette(np.vstack([inks, blends[distinct]]).astype(np.uint8).tobytes())
    return colours


class _Film:
    def __init__(self, scene: Scene, playback: Playback) -> None:
        self.playback = playback
        longest = max(scene.maze.shape)
        shrink = ceil(longest / LARGEST)
        if scene.maze.passages is not None and 2 * longest > LARGEST:
            shrink = max(shrink, 2)
        self.raster = Raster(scene, SIDE, shrink)
        width, height = self.raster.image(0).size
        self.left, self.bottom = 2 * MARGIN + width, MARGIN + max(height, 7 * LINE)
        legend = key_image(moving_key(scene), 13)
        size = max(self.left + PANEL + MARGIN, 520, legend.width + MARGIN), self.bottom + 92
        self.page = Image.new("RGB", size, hex_of(PAPER))
        self.page.paste(legend, (MARGIN - 13, self.bottom + 54))
        if self.raster.scale >= 18:
            self._number(*scene.maze.shape)

    def frame(self, moment: int) -> Image.Image:
        playback = self.playback
        page = self.page.copy()
        page.paste(self.raster.image(moment), (MARGIN, MARGIN))
        pen = ImageDraw.Draw(page)
        heading, lines = listing(playback, moment, (self.bottom - MARGIN) // LINE - 1)
        pen.text((self.left, MARGIN), heading, hex_of(WALL), font(16))
        for place, line in enumerate(lines):
            top = MARGIN + LINE * (place + 1)
            box = self.left, top + 2, self.left + PANEL, top + LINE - 1
            ink = VISITED if line.stale else WAITING
            pen.rectangle(box, PALE[ink] if place else hex_of(ink))
            pen.text((self.left + 8, top + LINE // 2 + 1), line.text, hex_of(WALL), font(13), "lm")
        pen.text((MARGIN, self.bottom + 12), progress(playback, moment), FAINT, font(13))
        said = sentence(playback, moment)
        size = min(17, int(17 * (page.width - 2 * MARGIN) / font(17).getlength(said)))
        pen.text((MARGIN, self.bottom + 31), said, hex_of(WALL), font(size))
        return page

    def _number(self, rows: int, columns: int) -> None:
        """Number the rows and columns, so that the cells in the list can be found."""
        pen = ImageDraw.Draw(self.page)
        for number in range(max(rows, columns)):
            middle = MARGIN + self.raster.xy(np.full(2, float(number)))[0]
            if number < rows:
                pen.text((MARGIN - 5, middle), str(number), FAINT, font(11), "rm")
            if number < columns:
                pen.text((middle, MARGIN - 5), str(number), FAINT, font(11), "ms")
