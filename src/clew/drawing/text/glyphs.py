"""A scene as the coloured characters of a terminal, at the largest size that fits."""

from typing import NamedTuple

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array, Shape
from clew.drawing.scene import Scene
from clew.drawing.scene.doorways import ROOMS, spread
from clew.drawing.scene.palette import CURRENT, FLOOR, GOAL, LINK, PAPER, ROUTE, START, WALL
from clew.drawing.scene.tiles import Tiles
from clew.drawing.text.numerals import Numerals
from clew.drawing.text.signs import DOORS, Legend, letters

type Window = tuple[slice, slice]

# The character that reaches out to each sum of UP, DOWN, LEFT and RIGHT.
WALL_LINES = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
ROUTE_LINES = "•╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"
# Only a small maze is enlarged: at most so many times, and only to fill so much of a window.
LARGEST_ZOOM, ENLARGED_LINES, ENLARGED_WIDTH = 3, 18, 60
# The lines and characters of a border, which look alike: a character is twice as high as wide.
BORDER = 1, 2
# A maze with walls on this share of its edge needs no border.
WALLED = 0.8
# The window moves on when the current cell comes within so many tiles of its edge.
NEAR = 2
# The characters across a room between thin walls.
ROOM = 3


class Glyphs(NamedTuple):
    """For each place on the screen, a character and the inks of it and behind it."""

    signs: Array[np.str_]
    front: Array[np.uint8]
    back: Array[np.uint8]


class View:
    """A way to show a scene in so many lines and columns.

    In order of preference: squares of several characters, with thin walls as lines and hexagons
    staggered; two tiles to a character; and, unless it may `scroll` after the search, an overview.
    """

    def __init__(self, scene: Scene, room: Shape, colour: bool, scroll: bool = False) -> None:
        self.scene, self.room, self.colour = scene, room, colour
        rows, columns = scene.maze.shape
        lines, width = room
        thin, lattice = scene.maze.passages is not None, scene.lattice
        # The lines and characters that it takes at its smallest. A shift is half a cell.
        high, wide = rows, 2 * columns + lattice.greatest_shift
        if thin:
            high, wide = 2 * rows + 1, (ROOM + 1) * columns + 1
        elif lattice.axis:
            high, wide = 2 * rows + lattice.greatest_shift, 2 * columns
        fits = high <= lines and wide <= width
        down = min(lines - 2 * BORDER[0], ENLARGED_LINES) // high
        across = min(width - 2 * BORDER[1], ENLARGED_WIDTH) // wide
        zoom = max(min(down, across, LARGEST_ZOOM), 1)
        # The lines and characters of a cell. In shifted columns it needs two lines.
        self.cell = zoom, 2 * zoom
        if lattice.axis:
            self.cell = 2, 4 if 2 * wide <= width else 2
        self.halves = colour and not fits and not scroll
        self.lined = thin and (fits or scroll)
        self.staggered = lattice.hexagonal and (fits or scroll)
        shrink = 1
        if not fits and not scroll:
            self.cell = 1, 2
            high, wide = (2 * lines, width) if colour else (lines, width // 2)
            shrink = max(-(-rows // high), -(-columns // wide))
            if thin and (2 * rows >= high or 2 * columns >= wide):
                shrink = max(shrink, 2)
        self.tiles, self.legend = Tiles(scene, shrink), Legend(scene)
        self.corner = np.zeros(2, int)
        self.size = np.array(self.tiles.walls.shape if fits else self._fitting())

    def _fitting(self) -> Shape:
        """Return the rows and columns of tiles that the room holds."""
        (lines, width), lattice = self.room, self.scene.lattice
        if self.lined:
            # From wall to wall.
            return (lines - 1) | 1, ((width + 1) // 2 - 1) | 1
        if not self.staggered:
            return lines, width // 2
        if lattice.axis:
            return (lines - 1) // 2, width // self.cell[1]
        rows = min(lines, width // 2) if lattice.layout == "axial" else lines
        return rows, (width - int(np.ptp(lattice.shifts(np.arange(rows))))) // 2

    @property
    def note(self) -> str:
        """What a reader must know about the size, if anything."""
        shrink = self.tiles.shrink
        if shrink > 1:
            return f"overview: a square is {shrink}×{shrink} cells"
        return "too large to stagger" * (self.scene.lattice.hexagonal and not self.staggered)

    def glyphs(self, moment: int | None = None) -> Glyphs:
        inks = self.tiles.painted(moment)
        if self.halves:
            paired = np.pad(inks, ((0, len(inks) % 2), (0, 0)), constant_values=WALL)
            return Glyphs(np.full(paired[::2].shape, "▀"), paired[::2], paired[1::2])
        window = self._window(moment)
        return self._lines(inks, moment, window) if self.lined else self._squares(inks[window])

    def _window(self, moment: int | None) -> Window:
        """Return the tiles that fit, moving on when the current cell nears the edge."""
        shape, size = np.array(self.tiles.walls.shape), self.size
        playback = self.scene.playback
        if playback is not None and moment is not None:
            tile = self.tiles.at(playback.current(moment))[0]
            near = (tile < self.corner + NEAR) | (tile >= self.corner + size - NEAR)
            centred = (tile - size // 2).clip(0, np.maximum(shape - size, 0))
            self.corner = np.where(near, centred - centred % 2 * self.lined, self.corner)
        (top, left), (bottom, right) = self.corner, self.corner + size
        return slice(top, bottom), slice(left, right)

    def _squares(self, inks: Array[np.uint8]) -> Glyphs:
        high, wide = self.cell
        back = np.repeat(np.repeat(inks, high, axis=0), wide, axis=1)
        signs = np.full(back.shape, " ")
        signs[(high - 1) // 2 :: high] = self._labels(inks, wide).view("U1")
        if self.staggered:
            back, signs = self._shifted(back, WALL), self._shifted(signs, " ")
        # The edge is a wall too, and is drawn as one if the maze has none and there is room.
        edge = np.concatenate([inks[0], inks[-1], inks[:, 0], inks[:, -1]])
        border = np.where(self.scene.maze.wrap, 0, BORDER)
        roomy = (back.shape + 2 * border <= self.room).all()
        if roomy and inks.shape == self.scene.maze.shape and (edge == WALL).mean() < WALLED:
            widths = np.column_stack([border, border])
            back = np.pad(back, widths, constant_values=WALL)
            signs = np.pad(signs, widths, constant_values=" ")
        if not self.colour:
            signs[back == WALL] = "█"
        return Glyphs(signs, _lettering(back), back)

    def _shifted[T: np.generic](self, places: Array[T], blank: int | str) -> Array[T]:
        """Move each rank of hexagons along by its half cells."""
        lattice = self.scene.lattice
        axis = lattice.axis
        lines = np.moveaxis(places, axis, 0)
        shifts = lattice.shifts(self.corner[axis] + np.arange(len(lines)) // self.cell[axis])
        offsets = (shifts - shifts.min()) * (self.cell[1 - axis] // 2)
        moved = np.full((len(lines), lines.shape[1] + offsets.max()), blank, places.dtype)
        np.put_along_axis(moved, offsets[:, None] + np.arange(lines.shape[1]), lines, axis=1)
        return np.moveaxis(moved, 0, axis)

    def _lines(self, inks: Array[np.uint8], moment: int | None, window: Window) -> Glyphs:
        tiles = self.tiles
        cells = tiles.cells(moment)
        back = spread(np.where(cells == WALL, np.uint8(FLOOR), cells), self.scene.maze.wrap)[window]
        inks, walls = inks[window], tiles.walls[window]
        route = inks == ROUTE
        marks = np.isin(inks, (CURRENT, START, GOAL, LINK))
        back[marks] = inks[marks]
        # Each tile is as wide as a room until the sides of the upright walls are dropped.
        signs = np.full((*inks.shape, ROOM), " ")
        signs[ROOMS] = self._labels(inks[ROOMS], ROOM)[..., None].view("U1")
        _join(signs, walls, walls, WALL_LINES)
        _join(signs, route, route | marks, ROUTE_LINES)
        signs[ROOMS][walls[ROOMS]] = "█"
        if tiles.doors is not None:
            doors = tiles.doors[window]
            signs[doors > 0, 1] = DOORS[doors[doors > 0]]
        keep = np.ones(signs.shape[1:], bool)
        keep[::2, ::2] = False
        front = np.where(route, np.uint8(ROUTE), _lettering(back))
        widths = keep.sum(axis=1)
        return Glyphs(signs[:, keep], front.repeat(widths, 1), back.repeat(widths, 1))

    def _labels(self, inks: Array[np.uint8], width: int) -> Array[np.str_]:
        """Return what is written in each cell: all that colour does not say, and small numbers."""
        scene = self.scene
        labels = letters()[inks].astype(f"U{width}")
        unsaid = ~np.isin(inks, (START, GOAL, LINK)) if self.colour else labels == "."
        # Cells of one colour run together, and only a dot in each shows how they are staggered.
        labels[unsaid] = "·" if self.staggered else " "
        if self.tiles.shrink == 1:
            row, column = (self.corner >> self.lined).tolist()
            self.legend.write(labels, inks, (row, column))
        field = scene.field
        if field is not None and field.values.shape == inks.shape:
            reached = (field.values < np.inf) & (field.values != 0) & (inks != WALL)
            numerals = Numerals(field.values, scene.heat.least, scene.heat.greatest)
            if numerals.width < width + self.lined:
                labels[reached] = numerals(field.values[reached])
        return np.strings.center(labels, width)


def _lettering(back: Array[np.uint8]) -> Array[np.uint8]:
    return np.where(np.isin(back, (START, GOAL)), np.uint8(PAPER), np.uint8(WALL))


def _join(signs: Array[np.str_], drawn: Array[np.bool], ends: Array[np.bool], lines: str) -> None:
    """Draw some tiles as lines that reach for the `ends` beside them."""
    ring = np.pad(ends, 1).astype(np.uint8)
    up, down, left, right = ring[:-2, 1:-1], ring[2:, 1:-1], ring[1:-1, :-2], ring[1:-1, 2:]
    table = np.array(list(lines))
    signs[drawn, 1] = table[(UP * up + DOWN * down + LEFT * left + RIGHT * right)[drawn]]
    signs[drawn, 0], signs[drawn, 2] = (
        np.where(arm[drawn], lines[LEFT | RIGHT], " ") for arm in (left, right)
    )
