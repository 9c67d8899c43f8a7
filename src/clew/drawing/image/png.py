"""A scene as one picture, with its key."""

from typing import BinaryIO

import numpy as np
from PIL import Image, ImageDraw

from clew.drawing.image import pixels
from clew.drawing.image.raster import Raster, font
from clew.drawing.scene import Scene
from clew.drawing.scene.key import Entry, key
from clew.drawing.scene.palette import PAPER, RULE, SHADES, WALL, hex_of, palette

# In pixels: the usual side of a picture, and the least height of the key's letters.
SIDE, LEAST_TEXT = 1000, 15
# Beside a large picture the letters grow, until so many would fit along its shorter side.
LINES_A_SIDE = 50
# In letter heights: the key's height, and the length of a scale of costs and of heat.
KEY_HEIGHT, COST_SCALE, HEAT_SCALE = 2.6, 6, 12
# In a picture made of inks, the soft edges of the key's letters get so many greys.
GREYS = 32
# On a large picture zlib's usual effort takes three times as long, to save a tenth of the size.
QUICK_EFFORT, USUAL_EFFORT, LARGE_PICTURE = 3, 6, 4096**2


def write(stream: BinaryIO, scene: Scene, side: int = SIDE) -> None:
    encode(stream, still(scene, side))


def encode(stream: BinaryIO, image: Image.Image) -> None:
    large = image.mode == "P" or image.width * image.height > LARGE_PICTURE
    image.save(stream, "PNG", compress_level=QUICK_EFFORT if large else USUAL_EFFORT)


def still(scene: Scene, side: int = SIDE) -> Image.Image:
    """Return the picture, with its key underneath if it needs one."""
    image = Raster(scene, side).image()
    if not (entries := key(scene)):
        return image
    strip = key_image(entries, max(LEAST_TEXT, min(image.size) // LINES_A_SIDE))
    size = max(image.width, strip.width), image.height + strip.height
    blank = PAPER if image.mode == "P" else hex_of(PAPER)
    page = pixels.assembled(image.mode, size, lambda _: blank)
    if image.mode == "P":
        greys = np.linspace(0, 255, GREYS).astype(np.uint8).repeat(3)
        page.putpalette(palette().tobytes() + greys.tobytes())
        strip = strip.quantize(palette=page, dither=Image.Dither.NONE)
    pixels.paste(page, image, (page.width - image.width) // 2, 0)
    pixels.paste(page, strip, (page.width - strip.width) // 2, image.height)
    return page


def key_image(entries: list[Entry], size: int) -> Image.Image:
    """Return a key in one line, with letters `size` pixels high."""
    face = font(size)
    # No letter is wider than it is high. What is not used is cut off.
    most = sum(len(before + after) + HEAT_SCALE + 2 for before, _, after in entries) + 1
    height = round(KEY_HEIGHT * size)
    image = pixels.assembled("RGB", (most * size, height), lambda _: hex_of(PAPER))
    pen = ImageDraw.Draw(image)
    x, y = size, height // 2
    for before, inks, after in entries:
        if before:
            pen.text((x, y), before, hex_of(WALL), face, anchor="lm")
            x += round(face.getlength(before)) + size // 2
        if inks:
            width = size * {1: 1, SHADES: COST_SCALE}.get(len(inks), HEAT_SCALE)
            swatch = Image.fromarray(palette()[None, inks])
            top = y - size // 2
            image.paste(swatch.resize((width, size), Image.Resampling.NEAREST), (x, top))
            pen.rectangle((x - 1, top - 1, x + width, top + size), outline=RULE)
            x += width + size // 2
        pen.text((x, y), after, hex_of(WALL), face, anchor="lm")
        x += round(face.getlength(after)) + size
    return image.crop((0, 0, x, height))
