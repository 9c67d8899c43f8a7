"""A scene as the coloured characters of a terminal, at the largest size that fits."""

from typing import NamedTuple

import numpy as np

from clew.cells import Array, Shape
from clew.drawing.numerals import Numerals
from clew.drawing.scene import Scene
from clew.drawing.scene.palette import CURRENT, FLOOR, GOAL, PAPER, ROUTE, START, WALL
from clew.drawing.scene.tiles import Tiles, spread
from clew.drawing.text.plain import ARROWS, letters

# The character that reaches out to each sum of UP, DOWN, LEFT and RIGHT.
WALL_LINES = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
ROUTE_LINES = "•╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"


class Glyphs(NamedTuple):
    """For each place on the screen, a character and the inks of it and behind it."""

    signs: Array[np.str_]
    front: Array[np.uint8]
    back: Array[np.uint8]


class View:
    """A way to show a scene in so many lines and columns.

    In order of preference: squares of several characters, with thin walls as lines; two tiles to a
    character; and, unless it may `scroll` after the search, an overview.
    """

    def __init__(self, scene: Scene, room: Shape, colour: bool, scroll: bool = False) -> None:
        self.scene, self.room, self.colour = scene, room, colour
        rows, columns = scene.maze.shape
        lines, width = room
        thin = scene.maze.passages is not None
        if thin:
            fits = 2 * rows < lines and 4 * columns < width
        else:
            fits = rows <= lines and 2 * columns <= width
        # Only a small maze is enlarged, and only to fill part of an ordinary window.
        self.zoom = max(min(min(lines - 2, 18) // rows, min(width - 4, 60) // (2 * columns), 3), 1)
        self.halves = colour and not fits and not scroll
        self.lined = thin and (fits or scroll)
        shrink = 1
        if not fits and not scroll:
            high, wide = (2 * lines, width) if colour else (lines, width // 2)
            shrink = max(-(-rows // high), -(-columns // wide))
            if thin and (2 * rows >= high or 2 * columns >= wide):
                shrink = max(shrink, 2)
        self.tiles = Tiles(scene, shrink)
        self.corner = np.zeros(2, int)

    @property
    def note(self) -> str:
        """What a reader must know about the size, if anything."""
        shrink = self.tiles.shrink
        return f"overview: a square is {shrink}×{shrink} cells" if shrink > 1 else ""

    def glyphs(self, moment: int | None = None) -> Glyphs:
        inks = self.tiles.painted(moment)
        if self.halves:
            paired = np.pad(inks, ((0, len(inks) % 2), (0, 0)), constant_values=WALL)
            return Glyphs(np.full(paired[::2].shape, "▀"), paired[::2], paired[1::2])
        window = self._window(moment)
        return self._lines(inks, moment, window) if self.lined else self._squares(inks[window])

    def _window(self, moment: int | None) -> tuple[slice, slice]:
        """Return the tiles that fit, moving on when the current cell nears the edge."""
        shape = np.array(self.tiles.walls.shape)
        size = np.array([self.room[0], (self.room[1] + self.lined) // 2])
        if self.lined:
            size -= 1 - size % 2
        playback = self.scene.playback
        if playback is not None and moment is not None:
            tile = self.tiles.at(playback.current(moment))[0]
            near = (tile < self.corner + 2) | (tile >= self.corner + size - 2)
            centred = (tile - size // 2).clip(0, np.maximum(shape - size, 0))
            self.corner = np.where(near, centred - centred % 2 * self.lined, self.corner)
        (top, left), (bottom, right) = self.corner, self.corner + size
        return slice(top, bottom), slice(left, right)

    def _squares(self, inks: Array[np.uint8]) -> Glyphs:
        zoom = 1 if self.tiles.thin or self.tiles.shrink > 1 else self.zoom
        labels = self._labels(inks, 2 * zoom)
        back = np.repeat(np.repeat(inks, zoom, axis=0), 2 * zoom, axis=1)
        signs = np.full(back.shape, " ")
        signs[(zoom - 1) // 2 :: zoom] = labels.view("U1")
        # The edge is a wall too, and is drawn as one if the maze has none and there is room.
        edge = np.concatenate([inks[0], inks[-1], inks[:, 0], inks[:, -1]])
        roomy = len(back) + 2 <= self.room[0] and back.shape[1] + 4 <= self.room[1]
        if roomy and inks.shape == self.scene.maze.shape and (edge == WALL).mean() < 0.8:
            back = np.pad(back, ((1, 1), (2, 2)), constant_values=WALL)
            signs = np.pad(signs, ((1, 1), (2, 2)), constant_values=" ")
        if not self.colour:
            signs[back == WALL] = "█"
        return Glyphs(signs, _lettering(back), back)

    def _lines(
        self, inks: Array[np.uint8], moment: int | None, window: tuple[slice, slice]
    ) -> Glyphs:
        doors = np.zeros(inks.shape, np.uint8)
        for side, doorways in self.tiles.one_way().items():
            doors[*doorways.T] = ord(ARROWS[side])
        cells = self.tiles.cells(moment)
        back = spread(np.where(cells == WALL, np.uint8(FLOOR), cells))[window]
        inks, doors, walls = inks[window], doors[window], self.tiles.walls[window]
        route = inks == ROUTE
        marks = np.isin(inks, (CURRENT, START, GOAL))
        back[marks] = inks[marks]
        # Each tile is three characters wide until those of the upright walls are dropped.
        signs = np.full((*inks.shape, 3), " ")
        signs[1::2, 1::2] = self._labels(inks[1::2, 1::2], 3)[..., None].view("U1")
        _join(signs, walls, walls, WALL_LINES)
        _join(signs, route, route | marks, ROUTE_LINES)
        signs[1::2, 1::2][walls[1::2, 1::2]] = "█"
        signs[doors > 0, 1] = doors[doors > 0].view("S1")
        keep = np.ones(signs.shape[1:], bool)
        keep[::2, ::2] = False
        front = np.where(route, np.uint8(ROUTE), _lettering(back))
        widths = keep.sum(axis=1)
        return Glyphs(signs[:, keep], front.repeat(widths, 1), back.repeat(widths, 1))

    def _labels(self, inks: Array[np.uint8], width: int) -> Array[np.str_]:
        """Return what is written in each cell: all that colour does not say, and small numbers."""
        labels = letters()[inks].astype(f"U{width}")
        labels[~np.isin(inks, (START, GOAL)) if self.colour else labels == "."] = " "
        field = self.scene.field
        if field is not None and field.values.shape == inks.shape:
            reached = (field.values < np.inf) & (field.values > 0)
            numerals = Numerals(field.values, self.scene.farthest)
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
    signs[drawn, 1] = table[(up + 2 * down + 4 * left + 8 * right)[drawn]]
    signs[drawn, 0], signs[drawn, 2] = (
        np.where(arm[drawn], lines[12], " ") for arm in (left, right)
    )
