"""Pillow's work on a large image, a band at a time so that Ctrl-C is heard."""

from collections.abc import Callable, Iterator
from math import isqrt

import numpy as np
from PIL import Image, ImageDraw

from clew.cells import Array
from clew.drawing.scene.bands import bands
from clew.drawing.scene.palette import hex_of, palette

type Size = tuple[int, int]
type Box = tuple[int, int, int, int]

# Pillow has no soft edges, so a mask is drawn up to this many times as large and then shrunk, as
# long as it has at most so many pixels.
SUPERSAMPLING, MOST_SAMPLES = 4, 12_000_000
# Pillow's simplest steps are several times as quick as NumPy's arithmetic.
PIXEL_BAND = 2**21


def boxes(size: Size) -> Iterator[Box]:
    """Yield the left, top, right and bottom of each band of an image."""
    for rows, columns in bands(size[::-1], PIXEL_BAND):
        yield columns.start, rows.start, columns.stop, rows.stop


def assembled(mode: str, size: Size, part: Callable[[Box], Image.Image | int | str]) -> Image.Image:
    """Return an image from the picture, or the one colour, of each band. Mode P holds inks."""
    image = Image.new(mode, size, None)
    for box in boxes(size):
        image.paste(part(box), box)
    if mode == "P":
        image.putpalette(palette().tobytes())
    return image


def from_array(values: Array[np.uint8], mode: str) -> Image.Image:
    def part(box: Box) -> Image.Image:
        return wrapped(values[box[1] : box[3], box[0] : box[2]], mode)

    return assembled(mode, (values.shape[1], len(values)), part)


def wrapped(values: Array[np.uint8], mode: str) -> Image.Image:
    """Return a small array as an image."""
    return Image.frombytes(mode, (values.shape[1], len(values)), values.tobytes())


def paste(page: Image.Image, image: Image.Image, left: int, top: int) -> None:
    for box in boxes(image.size):
        page.paste(image.crop(box), (left + box[0], top + box[1]))


def soft(size: Size, draw: Callable[[ImageDraw.ImageDraw, int], None]) -> Image.Image:
    """Return a mask with soft edges. `draw` is given a pen, and how much larger to draw."""
    width, height = size
    zoom = min(max(isqrt(MOST_SAMPLES // (width * height)), 1), SUPERSAMPLING)
    mask = assembled("L", (width * zoom, height * zoom), lambda _: 0)
    draw(ImageDraw.Draw(mask), zoom)
    return mask.reduce(zoom) if zoom > 1 else mask


def paint(image: Image.Image, corner: Size, mask: Image.Image, ink: int) -> None:
    """Lay an ink on an image through a mask."""
    for box in boxes(mask.size):
        part, place = mask.crop(box), (corner[0] + box[0], corner[1] + box[1])
        if image.mode == "P":
            image.paste(ink, place, part.convert("1", dither=Image.Dither.NONE))
        else:
            image.paste(hex_of(ink), place, part)
