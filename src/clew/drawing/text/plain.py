"""A scene in plain ASCII."""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from clew.cells import Array
from clew.drawing.scene import Scene
from clew.drawing.scene.bands import bands, spans
from clew.drawing.scene.doorways import ROOMS
from clew.drawing.scene.lattice import Lattice
from clew.drawing.scene.palette import ROUTE, SHADES, WALL
from clew.drawing.scene.tiles import Tiles
from clew.drawing.text.numerals import Letters, Numerals
from clew.drawing.text.signs import DOORS, Legend, letters

DIGITS = np.frombuffer(b" .23456789", "S1")
# The tiles that are spelt out at a time. Labels can be many times the size of the maze.
BAND = 2**16
# A character is twice as high as wide, so columns of hexagons look even this many apart.
COLUMN_PITCH = 3


def write(stream: BinaryIO, scene: Scene) -> None:
    stream.writelines(_bands(scene))


def text(scene: Scene) -> str:
    """Return the lines of the drawing, with no line end after the last."""
    *parts, last = (band.decode() for band in _bands(scene))
    return "".join([*parts, last[:-1]])


def _bands(scene: Scene) -> Iterator[bytes]:
    """Yield the lines, some at a time."""
    tiles, field, cost = Tiles(scene), scene.field, _digit_costs(scene)
    painted, thin, legend = tiles.painted(), tiles.thin, Legend(scene)
    # Translating bytes is six times as quick as indexing an array with them.
    table = letters().tobytes().ljust(256)
    rooms = ROOMS if thin else np.s_[:, :]
    numerals = field and Numerals(field.values, scene.heat.least, scene.heat.greatest)
    # An even number of rows keeps each band's rooms at the odd ones.
    for band in spans(len(painted), 2 * (BAND // (2 * painted.shape[1]) + 1)):
        inks, cells = painted[band], np.s_[band.start >> thin : band.stop >> thin]
        signs = np.frombuffer(bytearray(inks).translate(table), "S1").reshape(inks.shape)
        legend.write(signs[rooms], inks[rooms], (cells.start, 0))
        if thin:
            signs = _lined(signs, inks, tiles, band)
        if field and numerals:
            reached = (field.values[cells] < np.inf) & (inks[rooms] != WALL)
            signs = signs.astype(f"S{numerals.width}")
            signs[rooms][reached] = numerals(field.values[cells][reached])
        elif cost is not None:
            bare = inks[rooms] < SHADES
            signs[rooms][bare] = DIGITS[cost[cells][bare].astype(np.uint8)]
        if scene.lattice.hexagonal:
            yield b"".join(line + b"\n" for line in _staggered(signs, scene.lattice, band.start))
        else:
            rows = _between_walls(signs) if thin else _side_by_side(signs, field is not None)
            yield np.hstack([rows, np.full((len(rows), 1), ord("\n"), np.uint8)]).tobytes()
    for note in legend.notes():
        yield f"{note}\n".encode()


def _digit_costs(scene: Scene) -> Array[np.float64] | None:
    """Return the costs if a digit can show each of them."""
    cost, walls = scene.maze.cost, scene.maze.walls
    if cost is None or scene.prices is None or scene.prices[1] > len(DIGITS) - 1:
        return None
    whole = (((cost[band] == cost[band].round()) | walls[band]).all() for band in bands(cost.shape))
    return cost if all(whole) else None


def _lined(signs: Letters, inks: Array[np.uint8], tiles: Tiles, band: slice) -> Letters:
    """Redraw the tiles between the cells: walls as lines, and one-way doors as arrows."""
    lines = np.where(inks == ROUTE, signs, b" ")
    lines[ROOMS] = np.where(signs[ROOMS] == b".", b" ", signs[ROOMS])
    for part, sign in (np.s_[::2, ::2], b"+"), (np.s_[::2, 1::2], b"-"), (np.s_[1::2, ::2], b"|"):
        lines[part][tiles.walls[band][part]] = sign
    if tiles.doors is not None:
        lines = np.where(tiles.doors[band], DOORS[tiles.doors[band]], lines)
    return lines


def _side_by_side(signs: Letters, spaced: bool) -> Array[np.uint8]:
    if not spaced:
        return signs.view(np.uint8)
    return np.strings.rjust(signs, signs.itemsize + 1).view(np.uint8)[:, 1:]


def _between_walls(signs: Letters) -> Array[np.uint8]:
    """Widen the cells, so that they look square."""
    width = signs.itemsize + 2
    wide = np.strings.center(signs[:, 1::2], width)
    for solid in b"-", letters()[WALL]:
        wide[wide == solid.center(width)] = solid * width
    narrow = signs[:, ::2].astype("S1").view(np.uint8)
    pairs = np.dstack([narrow[:, :-1], wide.view(np.uint8).reshape(*wide.shape, width)])
    return np.hstack([pairs.reshape(len(signs), -1), narrow[:, -1:]])


def _staggered(signs: Letters, lattice: Lattice, top: int) -> Iterator[bytes]:
    """Yield rows of hexagons. A shifted row is indented, and a shifted column is a line lower."""
    width = signs.itemsize
    pitch = max(width + 1, COLUMN_PITCH) if lattice.axis else 2 * (width // 2 + 1)
    cells = np.strings.rjust(signs, pitch)
    if lattice.axis:
        lower = lattice.shifts(np.arange(cells.shape[1])) == 1
        halves = [np.where(half, cells, b" " * pitch) for half in (~lower, lower)]
        cells = np.stack(halves, axis=1).reshape(-1, cells.shape[1])
    rows = np.arange(top, top + len(cells))
    indents = lattice.shifts(rows) * (pitch // 2) * (lattice.axis == 0)
    for indent, row in zip(indents.tolist(), cells, strict=True):
        yield (b" " * indent + row.tobytes()[pitch - width :]).rstrip()
