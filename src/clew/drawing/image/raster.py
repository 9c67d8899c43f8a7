"""A scene in pixels."""

from functools import cache, cached_property
from math import ceil

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from clew.cells import Array
from clew.drawing.image import pixels
from clew.drawing.image.honeycomb import LEAST_PITCH, Honeycomb
from clew.drawing.image.plan import Figure, Mark, Plan
from clew.drawing.scene import Scene
from clew.drawing.scene.bands import spans
from clew.drawing.scene.key import key
from clew.drawing.scene.palette import CURRENT, PAPER, RULE, SHADES, START, WALL, hex_of
from clew.drawing.scene.tiles import Tiles

# With fewer pixels a cell than this, the route is coloured in rather than drawn as a line.
FINE = 6
# In pixels. A tiny maze gains nothing from larger cells.
LARGEST_CELL = 56
# A solved picture keeps its size, unless it is smaller than this.
SMALL_PICTURE = 200
# How many times each fits across a cell: a thin wall, the outline of a maze of blocks, and the gap
# between a mark and the walls.
WALLS_A_CELL, EDGES_A_CELL, GAPS_A_CELL = 9, 14, 7
# How many times each fits across a mark: its white rim, the radius of a goal's corners, and the
# stroke that makes its letter bold.
RIMS_A_MARK, CORNERS_A_MARK, STROKES_A_MARK = 9, 7, 70
# The pixels across that a mark needs to be rounded, to have a rim on a heat map, and for a letter.
ROUNDED_MARK, RIMMED_MARK, LETTERED_MARK = 5, 12, 16
# As a share of its mark.
LETTER_SIZE = 0.68
# The points of a line that are drawn between two looks for Ctrl-C.
POINTS = 1024


class Raster:
    """Draws a scene about `side` pixels across, or larger if its tiles need more."""

    def __init__(self, scene: Scene, side: int, shrink: int = 1) -> None:
        self.scene, self.plan, self.tiles = scene, Plan(scene), Tiles(scene, shrink)
        thin, lattice = self.tiles.thin, self.tiles.lattice
        longest = ceil(max(lattice.width, lattice.height))
        self.original = None if thin else scene.picture
        least = LEAST_PITCH if lattice.hexagonal else 1 + thin
        self.pitch = max(min(ceil(side / longest), LARGEST_CELL), least)
        if self.original is not None and longest >= SMALL_PICTURE:
            # A map's cells are coarse, and a key needs some width.
            enlarged = scene.maze.frame is not None or key(scene)
            self.pitch = max(side // longest, 1) if enlarged else 1
        self.coarse = self.pitch < FINE and self.original is None
        self.wall = max(round(self.pitch / WALLS_A_CELL), 1) if thin else 0
        # A maze of blocks gets an outline, as its edge is a wall too.
        outlined = not thin and self.original is None and not self.coarse
        self.edge = max(self.pitch // EDGES_A_CELL, 2) * outlined
        self.scale = self.pitch / shrink
        self.honeycomb = Honeycomb(lattice, self.pitch, self.edge) if lattice.hexagonal else None
        rows, columns = (n * self.pitch + self.wall + 2 * self.edge for n in lattice.shape)
        self.size = self.honeycomb.size if self.honeycomb else (columns, rows)

    def image(self, moment: int | None = None) -> Image.Image:
        """Return the maze at a moment of its search, or with all of its result."""
        plan, tiles = self.plan, self.tiles
        if self.coarse:
            image = self.ground(tiles.painted(moment))
            figures = [plan.route(moment)] if plan.roomy else []
        else:
            inks = tiles.background(moment)
            for cells, ink in plan.unmarked():
                tiles.colour_in(inks, cells, ink)
            image = self._coloured(self.ground(inks))
            figures = [self._sharp(plan.route(moment)), plan.doors(tiles)]
        for figure in *figures, *plan.over(moment, self.scale):
            self._draw(image, figure)
        if (cell := self.scene.current(moment)) is not None:
            self._mark(image, Mark(CURRENT, "", cell))
        for mark in plan.marks:
            self._mark(image, mark)
        return image

    def xy(self, points: Array[np.float64]) -> Array[np.float64]:
        """Return the pixel at each point of the lattice."""
        return points * self.scale + (self.edge + self.wall / 2)

    def ground(self, inks: Array[np.uint8]) -> Image.Image:
        """Return the inks of the tiles as an image in mode P."""
        enlarged = self.honeycomb.inks if self.honeycomb else self._squares
        return pixels.assembled(
            "P", self.size, lambda box: pixels.wrapped(enlarged(inks, box), "P")
        )

    def _squares(self, inks: Array[np.uint8], box: pixels.Box) -> Array[np.uint8]:
        left, top, right, bottom = box
        if self.size == inks.shape[::-1]:
            return inks[top:bottom, left:right]
        (rows, beyond_rows), (columns, beyond_columns) = (
            self._tiles_along(np.arange(first, last), count)
            for first, last, count in [(top, bottom, len(inks)), (left, right, inks.shape[1])]
        )
        part: Array[np.uint8] = inks[rows[0] : rows[-1] + 1].take(columns, axis=1)[rows - rows[0]]
        # A joined edge has no outline.
        part[beyond_rows] = part[:, beyond_columns] = PAPER
        if not self.scene.maze.wrap[0]:
            part[beyond_rows] = WALL
        if not self.scene.maze.wrap[1]:
            part[:, beyond_columns] = WALL
        return part

    def _tiles_along(
        self, places: Array[np.intp], count: int
    ) -> tuple[Array[np.intp], Array[np.bool]]:
        """Return the nearest of `count` tiles to each pixel of a side, and if it is beyond them."""
        tiles, within = np.divmod(places - self.edge, self.pitch)
        if self.tiles.thin:
            tiles = 2 * tiles + (within >= self.wall)
        return tiles.clip(0, count - 1), (tiles < 0) | (tiles >= count)

    def _coloured(self, inks: Image.Image) -> Image.Image:
        """Return the ground in mode RGB, over the original or with the lines between hexagons."""

        def part(box: pixels.Box) -> Image.Image:
            indexed = inks.crop(box)
            if self.original is None:
                return indexed.convert("RGB")
            numbers = np.asarray(indexed)
            shown = Image.fromarray((numbers >= SHADES) & (numbers != WALL))
            return Image.composite(indexed.convert("RGB"), self._backdrop.crop(box), shown)

        image = pixels.assembled("RGB", self.size, part)
        if self.honeycomb:
            image.paste(RULE, mask=Image.fromarray(self.honeycomb.rules))
            pixels.paint(image, (0, 0), self._frame, WALL)
        return image

    @cached_property
    def _frame(self) -> Image.Image:
        return self._mask(self.plan.frame(self.edge / self.scale))

    @cached_property
    def _backdrop(self) -> Image.Image:
        assert self.original is not None
        shrink, pitch = self.tiles.shrink, self.pitch
        backdrop = Image.new("RGB", self.size, None)
        rows, columns = self.original.shape[:2]
        for band in spans(rows, shrink * (pixels.PIXEL_BAND // (columns * shrink) + 1)):
            part = Image.fromarray(self.original[band]).convert("RGB").reduce(shrink)
            part = part.resize((part.width * pitch, part.height * pitch), Image.Resampling.NEAREST)
            backdrop.paste(part, (0, band.start // shrink * pitch))
        return backdrop

    def _sharp(self, route: Figure) -> Figure:
        """Give the route a whole number of pixels."""
        width = max(round(route.width * self.scale), 2)
        # With as many pixels left on one side as on the other, a level line has sharp edges.
        width += (self.pitch - self.wall - width) % 2 * (self.pitch >= FINE)
        return route._replace(width=width / self.scale)

    def _draw(self, image: Image.Image, figure: Figure) -> None:
        if not len(figure.paths):
            return
        if self.coarse:
            self._trace(ImageDraw.Draw(image), figure, figure.ink, 1)
        else:
            pixels.paint(image, (0, 0), self._mask(figure), figure.ink)

    def _mask(self, figure: Figure) -> Image.Image:
        return pixels.soft(self.size, lambda pen, zoom: self._trace(pen, figure, 255, zoom))

    def _trace(self, pen: ImageDraw.ImageDraw, figure: Figure, colour: int, zoom: int) -> None:
        width = max(round(figure.width * self.scale * zoom), 1)
        for path in figure.paths:
            for band in spans(len(path) - 1, POINTS):
                # Pillow's coordinates are those of the middles of pixels.
                points = (self.xy(path[band.start : band.stop + 1]) * zoom - 0.5).tolist()
                if not figure.width:
                    pen.polygon(points, colour)
                    continue
                pen.line(points, colour, width)
                for point in points if width > 2 else ():
                    pen.circle(point, (width - 1) / 2, colour)

    def _mark(self, image: Image.Image, mark: Mark) -> None:
        across = 2 * self.plan.radius * self.scale
        room = self.pitch - self.wall
        if across < room + 1:
            # Inside its cell, it is centred to the pixel and leaves the walls whole.
            across = room - 2 * (room // GAPS_A_CELL)
        size = round(across)
        x, y = self.xy(self.scene.lattice.centres(np.array(mark.cell)))
        if size > room:
            x, y = np.clip((x, y), size / 2, np.subtract(image.size, size / 2))
        rimmed = size > room or (size >= RIMMED_MARK and self.scene.field is not None)
        rim = max(size // RIMS_A_MARK, 1)
        for ink, extent in [(PAPER, size + 2 * rim)] * rimmed + [(mark.ink, size)]:
            corner = round(x - extent / 2), round(y - extent / 2)
            pixels.paint(image, corner, _shape(extent, round_=mark.ink in (START, CURRENT)), ink)
        if size >= LETTERED_MARK and image.mode == "RGB":
            face, stroke = font(LETTER_SIZE * size), size / STROKES_A_MARK
            pen = ImageDraw.Draw(image)
            pen.text((x, y), mark.letter, hex_of(PAPER), face, anchor="mm", stroke_width=stroke)


@cache
def font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _shape(size: int, round_: bool) -> Image.Image:
    def outline(pen: ImageDraw.ImageDraw, zoom: int) -> None:
        extent = size * zoom
        radius = extent / (2 if round_ else CORNERS_A_MARK)
        pen.rounded_rectangle((0, 0, extent - 1, extent - 1), radius, 255)

    if size < ROUNDED_MARK:
        return Image.new("L", (size, size), 255)
    return pixels.soft((size, size), outline)
