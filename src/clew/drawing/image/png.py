"""A scene in pixels."""

from collections.abc import Callable
from functools import cache, cached_property
from math import ceil, isqrt
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from clew.cells import Array
from clew.drawing.image.plan import Mark, Plan, arrows
from clew.drawing.scene import Scene
from clew.drawing.scene.key import Entry, key
from clew.drawing.scene.palette import CURRENT, PAPER, ROUTE, SHADES, START, WALL, hex_of, palette
from clew.drawing.scene.tiles import Tiles

# With fewer pixels a cell than this, the route is coloured in rather than drawn as a line.
FINE = 6
SIDE, LARGEST_CELL = 1000, 56
# A solved picture keeps its size, unless it is smaller than this.
SMALL_PICTURE = 200


def write(stream: BinaryIO, scene: Scene, side: int = SIDE) -> None:
    image = still(scene, side)
    # On a large maze the usual effort takes three times as long, to save a tenth of the size.
    image.save(stream, "PNG", compress_level=3 if image.mode == "P" else 6)


def still(scene: Scene, side: int = SIDE) -> Image.Image:
    """Return the picture, with its key underneath if it needs one."""
    image = Raster(scene, side).image()
    if not (entries := key(scene)):
        return image
    strip = key_image(entries, max(15, min(image.size) // 50))
    size = max(image.width, strip.width), image.height + strip.height
    page = Image.new(image.mode, size, PAPER if image.mode == "P" else hex_of(PAPER))
    if image.mode == "P":
        greys = np.linspace(0, 255, 32).astype(np.uint8).repeat(3)
        page.putpalette(palette().tobytes() + greys.tobytes())
        strip = strip.quantize(palette=page, dither=Image.Dither.NONE)
    page.paste(image, ((page.width - image.width) // 2, 0))
    page.paste(strip, ((page.width - strip.width) // 2, image.height))
    return page


class Raster:
    """Draws a scene about `side` pixels across, or larger if its tiles need more."""

    def __init__(self, scene: Scene, side: int, shrink: int = 1) -> None:
        self.scene, self.plan, self.tiles = scene, Plan(scene), Tiles(scene, shrink)
        thin, longest = self.tiles.thin, max(self.tiles.ground.shape)
        self.original = None if thin else self.plan.picture
        self.pitch = max(min(ceil(side / longest), LARGEST_CELL), 1 + thin)
        if self.original is not None and longest >= SMALL_PICTURE:
            # A map's cells are coarse, and a key needs some width.
            enlarged = scene.maze.frame is not None or key(scene)
            self.pitch = max(side // longest, 1) if enlarged else 1
        self.wall = max(round(self.pitch / 9), 1) if thin else 0
        # A maze of blocks gets an outline, as its edge is a wall too.
        outlined = not thin and self.original is None and self.pitch >= FINE
        self.edge = max(self.pitch // 14, 2) * outlined
        self.scale = self.pitch / shrink

    def image(self, moment: int | None = None) -> Image.Image:
        """Return the maze at a moment of its search, or with all of its result."""
        plan = self.plan
        coarse = self.pitch < FINE and self.original is None
        inks = self.tiles.painted(moment) if coarse else self.tiles.background(moment)
        if len(plan.marks) < len(self.scene.goals):
            self.tiles.mark_ends(inks)
        image = Image.fromarray(self._enlarged(inks))
        image.putpalette(palette().tobytes())
        if coarse and plan.roomy and len(line := self.xy(plan.line(moment))):
            ImageDraw.Draw(image).line(line.tolist(), ROUTE, round(plan.width * self.scale))
        if not coarse:
            image = image.convert("RGB") if self.original is None else self._over_original(image)
            self._route(image, moment)
        if (cell := self.scene.current(moment)) is not None:
            self._mark(image, Mark(CURRENT, "", *cell))
        for mark in plan.marks:
            self._mark(image, mark)
        return image

    def xy(self, cells: Array[np.float64]) -> Array[np.float64]:
        """Return the pixel at the middle of each cell."""
        return (cells[..., ::-1] + 0.5) * self.scale + (self.edge + self.wall / 2)

    def _enlarged(self, inks: Array[np.uint8]) -> Array[np.uint8]:
        if self.pitch > 1 + self.tiles.thin:
            widths = [self.wall, self.pitch - self.wall] if self.tiles.thin else [self.pitch]
            for axis in 1, 0:
                inks = np.repeat(inks, np.resize(widths, inks.shape[axis]), axis=axis)
        return np.pad(inks, self.edge, constant_values=WALL) if self.edge else inks

    @cached_property
    def _backdrop(self) -> Image.Image:
        assert self.original is not None
        image = Image.fromarray(self.original).convert("RGB").reduce(self.tiles.shrink)
        return image.resize(
            (image.width * self.pitch, image.height * self.pitch), Image.Resampling.NEAREST
        )

    def _over_original(self, image: Image.Image) -> Image.Image:
        inks = np.asarray(image)
        shown = Image.fromarray((inks >= SHADES) & (inks != WALL))
        return Image.composite(image.convert("RGB"), self._backdrop, shown)

    def _route(self, image: Image.Image, moment: int | None) -> None:
        triangles = self.xy(arrows(self.tiles))
        line = self.xy(self.plan.line(moment))
        width = max(round(self.plan.width * self.scale), 2)
        # With as many pixels left on one side as on the other, a level line has sharp edges.
        width += (self.pitch - self.wall - width) % 2 * (self.pitch >= FINE)

        def doors(pen: ImageDraw.ImageDraw, zoom: int) -> None:
            for triangle in (triangles * zoom).reshape(-1, 6).tolist():
                pen.polygon(triangle, 255)

        def thread(pen: ImageDraw.ImageDraw, zoom: int) -> None:
            points = line * zoom - 0.5
            pen.line(points.tolist(), 255, round(width * zoom))
            for point in points.tolist():
                pen.circle(point, (width * zoom - 1) / 2, 255)

        if len(line) > 1:
            _paint(image, (0, 0), _smooth(image.size, thread), ROUTE)
        if len(triangles):
            _paint(image, (0, 0), _smooth(image.size, doors), WALL)

    def _mark(self, image: Image.Image, mark: Mark) -> None:
        across = 2 * self.plan.radius * self.scale
        room = self.pitch - self.wall
        if across < room + 1:
            # Inside its cell, it is centred to the pixel and leaves the walls whole.
            across = room - 2 * (room // 7)
        size = round(across)
        x, y = self.xy(np.array(mark[2:], float))
        if size > room:
            x, y = np.clip((x, y), size / 2, np.subtract(image.size, size / 2))
        rim = max(size // 9, 1) * (size > room or (size >= 12 and self.scene.field is not None))
        for ink, extent in [(PAPER, size + 2 * rim)] * (rim > 0) + [(mark.ink, size)]:
            corner = round(x - extent / 2), round(y - extent / 2)
            _paint(image, corner, _shape(extent, round_=mark.ink in (START, CURRENT)), ink)
        if size >= 16 and image.mode == "RGB":
            pen = ImageDraw.Draw(image)
            pen.text(
                (x, y),
                mark.letter,
                hex_of(PAPER),
                font(0.68 * size),
                anchor="mm",
                stroke_width=size / 70,
            )


def key_image(entries: list[Entry], size: int) -> Image.Image:
    """Return a key in one line, with letters `size` pixels high."""
    face = font(size)
    # Wide enough for any key. What is not used is cut off.
    image = Image.new("RGB", (80 * size, round(2.6 * size)), hex_of(PAPER))
    pen = ImageDraw.Draw(image)
    x, y = size, image.height // 2
    for before, inks, after in entries:
        if before:
            pen.text((x, y), before, hex_of(WALL), face, anchor="lm")
            x += round(face.getlength(before)) + size // 2
        width = size if len(inks) == 1 else size * (12 if len(inks) > SHADES else 6)
        swatch = Image.fromarray(palette()[None, inks]).resize(
            (width, size), Image.Resampling.NEAREST
        )
        image.paste(swatch, (x, y - size // 2))
        pen.rectangle((x - 1, y - size // 2 - 1, x + width, y - size // 2 + size), outline="#999")
        x += width + size // 2
        pen.text((x, y), after, hex_of(WALL), face, anchor="lm")
        x += round(face.getlength(after)) + size
    return image.crop((0, 0, x, image.height))


@cache
def font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _shape(size: int, round_: bool) -> Image.Image:
    def outline(pen: ImageDraw.ImageDraw, zoom: int) -> None:
        extent = size * zoom
        pen.rounded_rectangle((0, 0, extent - 1, extent - 1), extent / (2 if round_ else 7), 255)

    return _smooth((size, size), outline) if size > 4 else Image.new("L", (size, size), 255)


def _smooth(size: tuple[int, int], draw: Callable[[ImageDraw.ImageDraw, int], None]) -> Image.Image:
    """Return a mask with soft edges, by drawing it larger and shrinking it."""
    width, height = size
    zoom = min(max(isqrt(12_000_000 // (width * height)), 1), 4)
    mask = Image.new("L", (width * zoom, height * zoom))
    draw(ImageDraw.Draw(mask), zoom)
    return mask.reduce(zoom)


def _paint(image: Image.Image, corner: tuple[int, int], mask: Image.Image, ink: int) -> None:
    if image.mode == "P":
        image.paste(ink, corner, mask.convert("1", dither=Image.Dither.NONE))
    else:
        image.paste(hex_of(ink), corner, mask)
